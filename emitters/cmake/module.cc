// The CMake module: the fixed runtime, and then the catalogue as calls of its functions.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "emitters/emitters.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

std::string VariablesOf(const Catalogue& catalogue, Formula condition) {
  const Term term = Term::Of(condition.test());
  const PlatformTable& table = catalogue.platforms;
  if (term.kind == Term::Kind::kRow) {
    const Platform platform = table.rows[term.id].platform;
    return absl::StrCat("_tfconfig_on_", table.OsName(platform), " AND _tfconfig_on_",
                        table.cpus[platform.cpu].name);
  }
  if (term.is_platform()) return "_tfconfig_on_" + catalogue.TextOf(condition);
  return (term.kind == Term::Kind::kSwitch ? "_tfconfig_asked_" : "") +
         catalogue.features[term.id].names.cmake;
}

// AND does not bind tighter than OR in CMake, so all is bracketed.
std::string Expression(const Catalogue& catalogue, Formula condition) {
  using Kind = Formula::Kind;
  const Formula plain = condition.plain();
  const auto operands = [&](string_view separator) {
    return absl::StrJoin(plain.operands(), separator, [&](std::string* out, Formula part) {
      const bool is_compound = part.operands().size() > 1 || IsTerm(part, Term::Kind::kRow);
      absl::StrAppend(out, is_compound ? "(" : "", Expression(catalogue, part),
                      is_compound ? ")" : "");
    });
  };
  switch (plain.kind()) {
    case Kind::kIs: return VariablesOf(catalogue, plain);
    case Kind::kNot: return absl::StrCat("NOT ", operands(""));
    case Kind::kAnd: return operands(" AND ");
    case Kind::kOr: return operands(" OR ");
    default: return plain.is_true() ? "TRUE" : "FALSE";
  }
}

std::string WhenBroken(const Catalogue& catalogue, const Demand& demand) {
  return Expression(catalogue, Logic().Not(ConditionOf(catalogue, demand).plain()));
}

std::string PatternsOf(const std::vector<PlatformPart>& parts) {
  std::string text;
  for (const PlatformPart& part : parts) {
    // No name holds a '/', so a part without names never matches.
    const std::string names = part.cmake_names.empty() ? "/" : absl::StrJoin(part.cmake_names, "|");
    absl::StrAppend(&text, "\n    \"", part.name, "=", absl::StrReplaceAll(names, {{".", "[.]"}}),
                    "\"");
  }
  return text;
}

std::string PlatformCall(const Catalogue& catalogue) {
  const NamedPlatforms named = PlatformsNamedIn(catalogue);
  const std::string uses = absl::StrCat(named.systems.empty() && named.rows.empty() ? "" : " os",
                                        named.cpus.empty() && named.rows.empty() ? "" : " cpu");
  return absl::StrCat("_tfconfig_platform(", uses.empty() ? "" : "USES", uses, "\n  SYSTEMS",
                      PatternsOf(catalogue.platforms.systems), "\n  CPUS",
                      PatternsOf(catalogue.platforms.cpus), ")\n");
}

std::string Declaration(const Catalogue& catalogue, const Feature& feature) {
  std::vector<std::string> options = OldSpellings(feature, &FeatureNames::cmake);
  options.insert(options.begin(), feature.names.cmake);
  return absl::StrCat("_tfconfig_feature(", feature.name, " \"", absl::StrJoin(options, ";"), "\" ",
                      CmakeString(feature.help.empty() ? feature.name : feature.help), " ",
                      Expression(catalogue, feature.default_on.condition), ")\n");
}

std::string Resolution(const Catalogue& catalogue, FeatureId id) {
  const Feature& feature = catalogue.features[id];
  std::string text;
  for (const Demand& limit : LimitsOf(catalogue, id)) {
    const bool is_the_reason =
        !feature.default_on.condition.is_false() || limit.kind == Demand::Kind::kPlatform;
    absl::StrAppend(
        &text, "_tfconfig_limit(", feature.names.cmake, " ",
        CmakeString(is_the_reason ? LimitText(catalogue, limit, std::nullopt) : "off by default"),
        "\n  ", CmakeString(BuildErrorText(catalogue, limit)), "\n  ", WhenBroken(catalogue, limit),
        ")\n");
  }
  return absl::StrCat(text, "_tfconfig_resolve(", feature.names.cmake, ")\n");
}

std::string FinishCall(const Catalogue& catalogue) {
  size_t width = 1;
  for (const Feature& feature : catalogue.features) width = std::max(width, feature.name.size());
  std::string text = absl::StrCat(
      "_tfconfig_finish(",
      CmakeString(catalogue.project.empty() ? "Features" : "Features of " + catalogue.project), " ",
      width);
  for (const auto& [feature, c_macro] : CMacrosOf(catalogue)) {
    absl::StrAppend(&text, "\n  ", feature->names.cmake, "=", c_macro);
  }
  return text + ")\n";
}

}  // namespace

std::string EmitCmake(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  std::string text;
  // A second run would take the first one's results for a parent project's variables.
  if (!context.is_region) text = "# Include this file after project().\ninclude_guard()\n";
  const std::string way_to_saved =
      RelativePath(JoinPath("/", kLocalCmakeFile), JoinPath("/", ParentPath(context.path)));
  absl::StrAppend(&text, "cmake_policy(PUSH)\ncmake_policy(VERSION 3.16)\n\n",
                  *ReadEmbedded("emitters/cmake/module.cmake"),
                  "\n# The table of features.\n_tfconfig_begin(", way_to_saved, ")\n",
                  PlatformCall(catalogue), "\n");
  for (const Feature& feature : catalogue.features) text += Declaration(catalogue, feature);
  text += "_tfconfig_drop_old_entries()\n";
  for (const Retired& retired : catalogue.retired) {
    absl::StrAppend(&text, "_tfconfig_retired(", retired.name, " ", retired.names.cmake, " ",
                    CmakeString(RetiredText(retired)), ")\n");
  }
  text += "\n";
  for (const FeatureId id : catalogue.order) text += Resolution(catalogue, id);
  for (const Demand& rule : RulesOf(catalogue)) {
    absl::StrAppend(&text, "_tfconfig_rule(", CmakeString(BuildErrorText(catalogue, rule)), "\n  ",
                    WhenBroken(catalogue, rule), ")\n");
  }
  return absl::StrCat(text, "\n", FinishCall(catalogue), "cmake_policy(POP)\n");
}

extern const Emitter kCmakeEmitter{"cmake", OutputKind::kCmake, EmitCmake,
                                   "The CMake module. Default: tfconfig/features.cmake."};

}  // namespace tfconfig
