#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/cmake/conditions.h"
#include "emitters/cmake/parts.h"
#include "emitters/cmake/variables.h"
#include "engine/base/quoting.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

std::string DefaultValue(const Selection& selection, const Selection::Default& one) {
  return CmakeString(one.text.empty() ? "" : CmakeValue(selection, one.text));
}

std::string DerivedText(const Selection& selection, const Template& value) {
  std::string text;
  for (const auto& [literal, reference] : value.parts) {
    const std::string quoted = CmakeString(literal);
    absl::StrAppend(&text, quoted.substr(1, quoted.size() - 2),
                    reference ? "${" + selection.cmake + "}" : "");
  }
  return absl::StrCat("\"", text, "\"");
}

}  // namespace

std::string CmakeDeclaration(const Catalogue& catalogue, const Selection& selection) {
  const Setting& setting = catalogue.settings.all[*selection.setting];
  std::string text = absl::StrCat(
      "_tfconfig_declare(", selection.name, " ", selection.cmake, " ", NameOf(selection.type), " ",
      CmakeString(setting.help.empty() ? setting.name : setting.help), "\n  ",
      CmakeString(ValuesInWords(catalogue, selection, BuildSystem::kCmake)), " ",
      DefaultValue(selection, selection.defaults.back()), selection.is_advanced ? " ADVANCED" : "");
  if (setting.range)
    absl::StrAppend(&text, " MIN ", setting.range->low, " MAX ", setting.range->high);
  if (!selection.is_choice()) return text + ")\n";
  text += "\n  CHOICES";
  for (const Selection::Value& value : selection.values)
    absl::StrAppend(&text, " \"", value.text, "|", absl::StrJoin(value.spellings.cmake, "|"), "\"");
  return text + ")\n";
}

std::string CmakeResolution(const Catalogue& catalogue, const Selection& selection) {
  const std::string& variable = selection.cmake;
  std::string text;
  if (const Formula applies = selection.applies.condition; !applies.is_true()) {
    absl::StrAppend(&text, CmakeLookUps(catalogue, applies, ""), "_tfconfig_when(", variable, " ",
                    CmakeString("applies only when " + catalogue.TextOf(applies)), "\n  ",
                    CmakeString(IgnoredValueText(catalogue, selection)), "\n  ",
                    CmakeCondition(catalogue, applies), ")\n");
  }
  for (const Selection::Default& one : selection.defaults) {
    const Formula when = one.when.condition;
    absl::StrAppend(&text, CmakeLookUps(catalogue, one.holds, "_tfconfig_is_open_" + variable),
                    "_tfconfig_default(", variable, " ", DefaultValue(selection, one), " ",
                    CmakeString(one.text.empty() ? "not set"
                                : when.is_true() ? "the default"
                                                 : "the default if " + catalogue.TextOf(when)),
                    " ", CmakeCondition(catalogue, one.holds), ")\n");
  }
  absl::StrAppend(&text, "_tfconfig_settle(", variable, ")\n");
  for (const Selection::Value& value : selection.values) {
    for (const Demand& limit : LimitsOf(catalogue, value.atom)) {
      const std::string is_chosen = CmakeVariableOf(catalogue, value.atom);
      const Formula condition = ConditionOf(catalogue, limit);
      absl::StrAppend(&text, CmakeLookUps(catalogue, condition, is_chosen),
                      "_tfconfig_choice_limit(", variable, " ",
                      CmakeString(BuildErrorText(catalogue, limit)), "\n  ", is_chosen,
                      " AND NOT (", CmakeCondition(catalogue, condition), "))\n");
    }
  }
  for (const auto& [name, value] : selection.derived_in_cmake)
    absl::StrAppend(&text, "_tfconfig_derive(", variable, " ", name, " ",
                    DerivedText(selection, value), ")\n");
  return text;
}

}  // namespace tfconfig
