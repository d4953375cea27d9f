#include "engine/builds/bazel/rule_class.h"

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace tfconfig::bazel {
namespace {

absl::flat_hash_set<string_view> Words(string_view text) { return absl::StrSplit(text, ' '); }

AttributeType UsualTypeOf(string_view attribute) {
  static const auto types = [] {
    absl::flat_hash_map<string_view, AttributeType> table;
    const auto add = [&](AttributeType type, string_view names) {
      for (const string_view name : Words(names)) table[name] = type;
    };
    add(AttributeType::kLabelList,
        "srcs hdrs deps data tools exec_tools textual_hdrs implementation_deps exports "
        "runtime_deps resources plugins non_arc_srcs additional_linker_inputs dynamic_deps "
        "additional_compiler_inputs toolchains tests target_compatible_with");
    add(AttributeType::kLabel, "actual main malloc win_def_file src tool toolchain");
    add(AttributeType::kText,
        "copts cxxopts conlyopts linkopts defines local_defines includes cmd cmd_bash cmd_bat "
        "cmd_ps args env features javacopts jvm_flags imports output_group");
    return table;
  }();
  const auto found = types.find(attribute);
  return found == types.end() ? AttributeType::kUnknown : found->second;
}

}  // namespace

AttributeClass AttributeClass::Of(starlark::Value tuple) {
  if (!tuple.is(starlark::Type::kTuple) || tuple.items().size() != 4 || !tuple.items()[0].is_text())
    return {};
  const std::span<const starlark::Value> fields = tuple.items();
  return {fields[0].text(), fields[1], fields[2], TruthOf(fields[3]) != starlark::Truth::kFalse};
}

std::span<const starlark::Entry> RuleClass::DeclaredAttributes() const {
  if (!attributes.Settled().is(starlark::Type::kDict)) return {};
  return attributes.as<starlark::Dict>().entries();
}

AttributeClass RuleClass::Declared(string_view attribute) const {
  for (const starlark::Entry& entry : DeclaredAttributes()) {
    if (entry.key.is_text() && entry.key.text() == attribute)
      return AttributeClass::Of(entry.value);
  }
  return {};
}

AttributeType RuleClass::TypeOf(string_view attribute) const {
  if (origin != Origin::kStarlark || attribute == "target_compatible_with") {
    return UsualTypeOf(attribute);
  }
  const string_view type = Declared(attribute).type;
  if (type == "label_list") return AttributeType::kLabelList;
  if (type == "label") return AttributeType::kLabel;
  return type.empty() || absl::StrContains(type, "label") ? AttributeType::kUnknown
                                                          : AttributeType::kText;
}

bool RuleClass::AllowsSelect(string_view attribute) const {
  if (origin == Origin::kUnknown) return true;
  if (name == "config_setting" || (name == "genrule" && attribute == "outs")) return false;
  return attribute != "tags" && attribute != "visibility" && attribute != "testonly" &&
         attribute != "name";
}

string_view RuleSetOf(string_view rule) {
  if (absl::StrContains(rule, "proto_") && IsBuiltInRule(rule)) return "protobuf";
  if (rule == "android_binary" || rule == "android_library" || rule == "aar_import")
    return "rules_android";
  if (rule == "xcode_config" || rule == "xcode_version") return "apple_support";
  if (!IsBuiltInRule(rule) || rule == "cc_toolchain_alias") return "";
  constexpr std::pair<string_view, string_view> kByPrefix[] = {{"cc_", "rules_cc"},
                                                               {"objc_", "rules_cc"},
                                                               {"java_", "rules_java"},
                                                               {"py_", "rules_python"},
                                                               {"sh_", "rules_shell"}};
  for (const auto& [prefix, rule_set] : kByPrefix) {
    if (absl::StartsWith(rule, prefix)) return rule_set;
  }
  return "";
}

bool IsBuiltInRule(string_view name) {
  static const auto rules = Words(
      "alias config_setting constraint_setting constraint_value platform toolchain toolchain_type "
      "filegroup genrule genquery test_suite package_group environment environment_group "
      "label_flag label_setting config_feature_flag action_listener extra_action "
      "starlark_doc_extract cc_binary cc_import cc_library cc_proto_library cc_shared_library "
      "cc_static_library cc_test cc_toolchain cc_toolchain_alias cc_toolchain_suite objc_import "
      "objc_library java_binary java_import java_library java_lite_proto_library java_plugin "
      "java_proto_library java_runtime java_test java_toolchain py_binary py_library py_runtime "
      "py_test sh_binary sh_library sh_test proto_library proto_lang_toolchain bzl_library "
      "license build_test write_file copy_file expand_template run_binary diff_test");
  return rules.contains(name);
}

bool MayBePredeclared(string_view name) {
  static const auto names = Words(
      "aspect configuration_field exec_group exec_transition macro subrule module_extension "
      "tag_class provider transition analysis_test_transition materializer_rule visibility json "
      "proto testing cmd_helper distribs bind label_flag memprof_profile propeller_optimize "
      "aar_import available_xcodes fileset host_jdk_launcher to_json to_proto flag_alias "
      "module_name module_version repo_name py_internal cc_internal");
  constexpr string_view kFamilies[] = {"cc_",    "java_",  "py_",  "android_", "objc_",  "j2objc_",
                                       "apple_", "xcode_", "fdo_", "proto_",   "ninja_", "ios_"};
  // Providers have names such as CcInfo. Constants, with names such as COPTS, are the user's.
  const bool is_provider =
      absl::ascii_isupper(name[0]) && std::ranges::any_of(name, absl::ascii_islower);
  return is_provider || names.contains(name) || absl::EndsWith(name, "_common") ||
         name == "PACKAGE_NAME" || name == "REPOSITORY_NAME" ||
         std::ranges::any_of(kFamilies,
                             [&](string_view family) { return absl::StartsWith(name, family); });
}

}  // namespace tfconfig::bazel
