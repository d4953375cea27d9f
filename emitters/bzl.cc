// The if_* macros, the C macros, and the rules behind the flag style and the notices.
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "emitters/bazel_switch_targets.h"
#include "emitters/bazel_targets.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

constexpr char kSwitchRuleText[] = R"bzl(
def _$0_impl(ctx):
    if ctx.build_setting_value not in ("auto", "on", "off"):
        fail("--%s takes auto, on or off, not '%s'" % (ctx.label, ctx.build_setting_value))
    return []

$0 = rule(
    implementation = _$0_impl,
    build_setting = config.string(flag = True),
    doc = "The switch of one feature: auto, on or off.",
)
)bzl";

constexpr char kNoticeRuleText[] = R"bzl(
def _$0_impl(ctx):
    for message in ctx.attr.messages:
        print(message)  # buildifier: disable=print
    return []

$0 = rule(
    implementation = _$0_impl,
    attrs = {"messages": attr.string_list()},
    doc = "Tells the user of an old name that the command line uses.",
)
)bzl";

constexpr char kOldMacroText[] = R"bzl(
def $0(if_true, if_false = []):$1
    """$2"""
    print($3)  # buildifier: disable=print
    return $4
)bzl";

// Label() makes a key mean this repository, even where another one calls the macro.
std::string SelectEntry(const EmitContext& context, const std::string& key, string_view value) {
  const std::string label = absl::StrCat(
      "Label(", StringLiteral(key[0] == ':' ? context.catalogue.LabelOf(key.substr(1)) : key), ")");
  const bool takes_label_keys = context.bazel_version >= BazelVersion{5, 4};
  return absl::StrCat("        ", takes_label_keys ? label : "str(" + label + ")", ": ", value,
                      ",\n");
}

std::string Macro(const EmitContext& context, const Feature& feature,
                  const std::vector<std::string>& reasons_to_be_off) {
  const bool is_folded = !context.bazel_version.AllowsEqualMatches();
  std::string entries;
  if (is_folded) {
    entries = SelectEntry(context, ":" + feature.names.condition, "if_true");
  } else {
    for (const std::string& key : reasons_to_be_off) {
      entries += SelectEntry(context, key, "if_false");
    }
  }
  return absl::StrCat(
      "\n", FeatureComment(feature), "def ", feature.names.macro,
      "(if_true, if_false = []):\n    \"\"\"Selects if_true in a build with ", feature.name,
      ", and otherwise if_false.\"\"\"\n    return select({\n", entries,
      "        \"//conditions:default\": ", is_folded ? "if_false" : "if_true", ",\n    })\n");
}

std::string OldMacros(const Catalogue& catalogue) {
  std::string text;
  for (const Feature& feature : catalogue.features) {
    const std::string& macro = feature.names.macro;
    for (const std::string& old : OldSpellings(feature, &FeatureNames::macro)) {
      absl::SubstituteAndAppend(&text, kOldMacroText, old, "", "A former name of " + macro + ".",
                                StringLiteral(RenamedText(old, macro)),
                                macro + "(if_true, if_false)");
    }
  }
  for (const Retired& retired : catalogue.retired) {
    absl::SubstituteAndAppend(
        &text, kOldMacroText, retired.names.macro, "  # buildifier: disable=unused-variable",
        "Selects if_false, as " + retired.name + " is retired.",
        StringLiteral(RetiredText(retired)), "select({\"//conditions:default\": if_false})");
  }
  return text;
}

std::string DefinesMacro(const Catalogue& catalogue) {
  std::string text = absl::StrCat("\ndef ", kDefinesMacro, R"bzl(():
    """The C macro of each feature, for `defines` or `local_defines`.

    Returns:
      NAME=1 or NAME=0 for each: the same as TFCONFIG_DEFINES in CMake.
    """
    defines = []
)bzl");
  const auto add = [&](const Feature& feature, const std::string& c_macro) {
    absl::SubstituteAndAppend(&text, "    defines += $0([\"$1=1\"], [\"$1=0\"])\n",
                              feature.names.macro, c_macro);
  };
  for (const Feature& feature : catalogue.features) add(feature, feature.names.c_macro);
  for (const Feature& feature : catalogue.features) {
    for (const std::string& old : OldSpellings(feature, &FeatureNames::c_macro)) add(feature, old);
  }
  return text + "    return defines\n";
}

}  // namespace

std::string EmitBzl(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  const BazelTargets targets = MakeBazelTargets(context);
  std::string text;
  if (!context.is_region) text = "\"\"\"Macros that depend on the optional features.\"\"\"\n";
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    text += Macro(context, catalogue.features[id], targets.reasons_to_be_off[id]);
  }
  text += OldMacros(catalogue) + DefinesMacro(catalogue);
  if (GivesNotices(catalogue)) text += absl::Substitute(kNoticeRuleText, kNoticeRule);
  if (catalogue.style == SwitchStyle::kFlag) text += absl::Substitute(kSwitchRuleText, kSwitchRule);
  return context.is_region ? text + "\n" : text;
}

}  // namespace tfconfig
