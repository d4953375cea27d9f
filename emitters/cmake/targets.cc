#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/cmake/conditions.h"
#include "emitters/cmake/parts.h"
#include "emitters/emitters.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

std::string TargetName(const Catalogue& catalogue, string_view name) {
  return absl::StrCat(catalogue.cmake_namespace, "_", name);
}

std::string MacroCall(const Catalogue& catalogue, const MacroRule& rule) {
  const auto text_of = [](const std::optional<std::string>& text) {
    return CmakeString(text ? "=" + *text : "");
  };
  if (rule.selection && catalogue.selections[*rule.selection].builds.cmake) {
    return absl::StrCat("_tfconfig_value_macro(", rule.name, " ",
                        catalogue.selections[*rule.selection].cmake,
                        rule.is_quoted ? " QUOTED)\n" : " BARE)\n");
  }
  std::string condition = rule.selection ? "FALSE" : "TRUE";
  if (rule.atom != MacroRule::kAlways)
    condition =
        catalogue.atom(rule.atom).builds.cmake ? CmakeVariableOf(catalogue, rule.atom) : "FALSE";
  return absl::StrCat("_tfconfig_macro(", rule.name, " ", condition, " ", text_of(rule.if_on), " ",
                      text_of(rule.if_off), ")\n");
}

std::string HeaderCalls(const Catalogue& catalogue, const ConfigHeader& header) {
  std::string text;
  for (const MacroRule& rule : header.rules) text += MacroCall(catalogue, rule);
  return absl::StrCat(
      text, "_tfconfig_header(", TargetName(catalogue, kHeaderTarget), " ", header.path,
      header.template_path.empty() ? " GUARD " + IncludeGuardOf(catalogue)
                                   : absl::StrCat(" TEMPLATE ", CmakeString(header.template_path),
                                                  header.is_at_only ? " AT_ONLY" : ""),
      ")\n");
}

// CMake drops an option that it has seen before, and so would part -framework from its argument.
std::vector<std::string> WithArgumentsJoined(const std::vector<std::string>& options) {
  std::vector<std::string> joined;
  for (size_t i = 0; i < options.size(); ++i) {
    const std::string& option = options[i];
    const bool takes_next =
        i + 1 < options.size() && option[0] == '-' && options[i + 1][0] != '$' &&
        (options[i + 1][0] != '-' || absl::StartsWith(option, "-X") || option == "-mllvm");
    joined.push_back(takes_next
                         ? absl::StrCat("SHELL:", ShellWord(option), " ", ShellWord(options[++i]))
                         : option);
  }
  return joined;
}

std::string UsageCalls(const std::string& target, const Usage& usage) {
  std::string text;
  const auto add = [&](string_view command, string_view word,
                       const std::vector<std::string>& items) {
    if (items.empty()) return;
    const auto quoted = [](const std::string& item) {
      return VariableIn(item) ? item : CmakeString(item);
    };
    absl::StrAppend(&text, "  ", command, "(", target, " ", word, " ",
                    absl::StrJoin(Mapped(items, quoted), " "), ")\n");
  };
  add("target_link_libraries", "INTERFACE", usage.libraries);
  add("target_compile_definitions", "INTERFACE", usage.defines);
  add("target_include_directories", "SYSTEM INTERFACE", usage.includes);
  add("_tfconfig_options", "compile", WithArgumentsJoined(usage.compile_options));
  add("_tfconfig_options", "link", WithArgumentsJoined(usage.link_options));
  return text;
}

}  // namespace

std::string CmakeTargets(const Catalogue& catalogue) {
  std::vector<std::string> names;
  std::string calls;
  if (catalogue.header) {
    names.emplace_back(kHeaderTarget);
    calls = HeaderCalls(catalogue, *catalogue.header);
  }
  const auto add_if = [&](const std::string& condition, const std::string& body) {
    if (!body.empty())
      absl::StrAppend(&calls, "if(_tfconfig_owns_targets", condition, ")\n", body, "endif()\n");
  };
  for (const Bundle& bundle : catalogue.bundles) {
    if (!bundle.builds.cmake) continue;
    names.push_back(bundle.target);
    const std::string target = TargetName(catalogue, bundle.target);
    if (catalogue.header)
      add_if("", UsageCalls(target, {.libraries = {TargetName(catalogue, kHeaderTarget)}}));
    for (const Bundle::Part& part : bundle.parts)
      add_if(" AND " + CmakeVariableOf(catalogue, part.atom), UsageCalls(target, part.usage.cmake));
  }
  if (names.empty()) return "";
  return absl::StrCat("\n_tfconfig_targets(", catalogue.cmake_namespace, " ",
                      absl::StrJoin(names, " "), ")\n", calls);
}

}  // namespace tfconfig
