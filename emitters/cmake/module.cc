// The CMake module: the fixed runtime, and then the catalogue as calls of its functions.
#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "emitters/cmake/conditions.h"
#include "emitters/cmake/parts.h"
#include "emitters/emitters.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

std::string WhenBroken(const Catalogue& catalogue, const Demand& demand) {
  return CmakeCondition(catalogue, Logic().Not(ConditionOf(catalogue, demand).plain()));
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
  const NamedPlatforms named = PlatformsNamedIn(catalogue, BuildSystem::kCmake);
  const std::string uses = absl::StrCat(named.systems.empty() && named.rows.empty() ? "" : " os",
                                        named.cpus.empty() && named.rows.empty() ? "" : " cpu");
  return absl::StrCat("_tfconfig_platform(", uses.empty() ? "" : "USES", uses, "\n  SYSTEMS",
                      PatternsOf(catalogue.platforms.systems), "\n  CPUS",
                      PatternsOf(catalogue.platforms.cpus), ")\n");
}

std::string Declaration(const Catalogue& catalogue, const Feature& feature) {
  const std::string& option = feature.names.cmake;
  std::vector<std::string> options = OldSpellings(feature, &FeatureNames::cmake);
  options.insert(options.begin(), option);
  std::string text =
      absl::StrCat("_tfconfig_feature(", feature.name, " \"", absl::StrJoin(options, ";"), "\" ",
                   CmakeString(feature.help.empty() ? feature.name : feature.help), " ",
                   CmakeCondition(catalogue, feature.default_on.condition), ")\n");
  if (feature.is_soft) absl::StrAppend(&text, "set(_tfconfig_is_soft_", option, " TRUE)\n");
  if (feature.is_advanced) absl::StrAppend(&text, "set(_tfconfig_is_advanced_", option, " TRUE)\n");
  return text;
}

// What costs nothing to know comes first, as it can make a search needless.
std::string Resolution(const Catalogue& catalogue, FeatureId id) {
  const Feature& feature = catalogue.features[id];
  const std::string weigh = absl::StrCat("_tfconfig_weigh(", feature.names.cmake, ")\n");
  std::string for_default =
      CmakeLookUps(catalogue, feature.default_on.condition, "_tfconfig_is_open");
  if (!for_default.empty()) for_default.insert(0, weigh);
  std::string text;
  for (const Demand& limit : LimitsOf(catalogue, id)) {
    const bool is_the_reason = !feature.default_on.condition.is_false() || feature.is_soft ||
                               limit.kind == Demand::Kind::kPlatform;
    const std::string call = absl::StrCat(
        "_tfconfig_limit(", feature.names.cmake, " ",
        CmakeString(is_the_reason ? LimitText(catalogue, limit, std::nullopt) : "off by default"),
        "\n  ", CmakeString(BuildErrorText(catalogue, limit)), "\n  ", WhenBroken(catalogue, limit),
        ")");
    const std::string look_ups = CmakeLookUps(catalogue, ConditionOf(catalogue, limit), "");
    if (look_ups.empty()) {
      absl::StrAppend(&text, call, "\n");
    } else {
      absl::StrAppend(&text, std::exchange(for_default, ""), weigh, "if(_tfconfig_is_wanted)\n  ",
                      absl::StrReplaceAll(look_ups + call, {{"\n", "\n  "}}), "\nendif()\n");
    }
  }
  return absl::StrCat(text, for_default, "_tfconfig_resolve(", feature.names.cmake, ")\n");
}

std::string Declarations(const Catalogue& catalogue) {
  std::string text;
  Manner current;
  const auto add = [&](const Manner& manner, const std::string& declaration) {
    if (std::exchange(current, manner) != manner) {
      absl::StrAppend(&text, "set(_tfconfig_manner", manner.is_strict ? " strict" : " lenient",
                      manner.policy.empty() ? "" : " ", manner.policy, ")\n");
    }
    text += declaration;
  };
  for (const Feature& feature : catalogue.features) {
    if (feature.builds.cmake) add(feature.manner, Declaration(catalogue, feature));
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (selection->builds.cmake) add(selection->manner, CmakeDeclaration(catalogue, *selection));
  }
  text += "_tfconfig_drop_old_entries()\n";
  for (const Retired& retired : catalogue.retired) {
    absl::StrAppend(&text, "_tfconfig_retired(", retired.name, " ", retired.names.cmake, " ",
                    CmakeString(RetiredText(retired)), ")\n");
  }
  return text;
}

// They ask about the project's policies, and so come before the module sets its own.
std::string PolicyQuestions(const Catalogue& catalogue) {
  std::set<string_view> policies;
  for (const Feature& feature : catalogue.features) policies.insert(feature.manner.policy);
  for (const Selection* selection : catalogue.CommittedSettings())
    policies.insert(selection->manner.policy);
  policies.erase("");
  std::string text;
  for (const string_view policy : policies) {
    absl::SubstituteAndAppend(&text,
                              "set(_tfconfig_$0 OLD)\nif(POLICY $0)\n"
                              "  cmake_policy(GET $0 _tfconfig_$0)\nendif()\n",
                              policy);
  }
  return text;
}

std::string Resolutions(const Catalogue& catalogue) {
  std::string text;
  for (const AtomId id : catalogue.order) {
    if (!catalogue.atom(id).builds.cmake || catalogue.IsAssumed(id)) continue;
    const Selection* selection = catalogue.SelectionOf(id);
    if (selection == nullptr) {
      text += Resolution(catalogue, id);
    } else if (selection->values[0].atom == id) {
      text += CmakeResolution(catalogue, *selection);
    }
  }
  for (const Demand& rule : RulesOf(catalogue)) {
    if (!catalogue.rules[rule.index].builds.cmake) continue;
    absl::StrAppend(&text, CmakeLookUps(catalogue, ConditionOf(catalogue, rule), ""),
                    "_tfconfig_rule(", CmakeString(BuildErrorText(catalogue, rule)), "\n  ",
                    WhenBroken(catalogue, rule), ")\n");
  }
  for (const Probe& probe : catalogue.probes) {
    if (probe.is_costly() && Contains(catalogue.macros, probe.atom, &MacroRule::atom))
      absl::StrAppend(&text, "_tfconfig_look_for(", catalogue.atom(probe.atom).name, ")\n");
  }
  return text;
}

std::string FinishCall(const Catalogue& catalogue) {
  size_t width = 1;
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    if (catalogue.atom(id).builds.cmake && catalogue.atom(id).name != kOtherCompiler)
      width = std::max(width, catalogue.SubjectOf(id).size());
  }
  std::string text = absl::StrCat(
      "_tfconfig_finish(",
      CmakeString(catalogue.project.empty() ? "Features" : "Features of " + catalogue.project),
      " \"", std::string(width, ' '), "\"");
  for (const MacroRule& rule : catalogue.macros) {
    if (rule.is_value) continue;
    const std::string values =
        absl::StrCat(":", rule.if_on.value_or("-"), ":", rule.if_off.value_or("-"));
    absl::StrAppend(
        &text, "\n  ",
        catalogue.atom(rule.atom).builds.cmake ? CmakeVariableOf(catalogue, rule.atom) : "FALSE",
        "=", rule.name, values == ":1:0" ? "" : values);
  }
  return text + ")\n";
}

}  // namespace

std::string EmitCmake(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  std::string variables;
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (!selection->builds.cmake) continue;
    absl::StrAppend(&variables, " ", selection->cmake);
    for (const NamedTemplate& one : selection->derived_in_cmake)
      absl::StrAppend(&variables, " ", one.name);
  }
  const std::string probes = CmakeProbes(catalogue);
  const std::string targets = CmakeTargets(catalogue);

  std::string text;
  // A second run would take the first one's results for a parent project's variables.
  if (!context.is_region) text = "# Include this file after project().\ninclude_guard()\n";
  text += PolicyQuestions(catalogue);
  text += "cmake_policy(PUSH)\ncmake_policy(VERSION 3.10...3.16)\n";
  const auto add_functions = [&](string_view name, bool is_needed) {
    if (is_needed)
      absl::StrAppend(&text, "\n", *ReadEmbedded(absl::StrCat("emitters/cmake/", name, ".cmake")));
  };
  add_functions("module", true);
  add_functions("settings", !variables.empty());
  add_functions("probes", !probes.empty());
  add_functions("targets", !targets.empty());
  const std::string way_to_saved =
      RelativePath(JoinPath("/", kLocalCmakeFile), JoinPath("/", ParentPath(context.path)));
  return absl::StrCat(text, "\n# The table of features.\n_tfconfig_begin(", way_to_saved, variables,
                      ")\n", PlatformCall(catalogue), probes, "\n", Declarations(catalogue), "\n",
                      Resolutions(catalogue), "\n", FinishCall(catalogue), targets,
                      "cmake_policy(POP)\n");
}

extern const Emitter kCmakeEmitter{"cmake", OutputKind::kCmake, EmitCmake,
                                   "The CMake module. Default: tfconfig/features.cmake."};

}  // namespace tfconfig
