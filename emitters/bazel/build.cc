// The BUILD file: the catalogue as one table, of which tfconfig_runtime.bzl makes targets.
// The layout is buildifier's, with each call's arguments in the order of the alphabet.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel/cc_targets.h"
#include "emitters/bazel/starlark_text.h"
#include "emitters/bazel/switches.h"
#include "emitters/emitters.h"
#include "engine/base/embedded.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

std::string LimitTuple(string_view condition, string_view error) {
  return Tuple({StringLiteral(condition), StringLiteral(error)});
}

Items DemandTuples(const Catalogue& catalogue, const std::vector<Demand>& demands) {
  Items tuples;
  for (const Demand& demand : demands) {
    if (demand.kind == Demand::Kind::kRule && !catalogue.rules[demand.index].builds.bazel) continue;
    tuples.push_back(LimitTuple(catalogue.WordsOf(ConditionOf(catalogue, demand)),
                                BuildErrorText(catalogue, demand)));
  }
  return tuples;
}

std::string FlagKey(const std::string& flag) { return IsAbsoluteLabel(flag) ? flag : ":" + flag; }

void AddSides(const FeatureNames& names, Items& arguments) {
  for (const bool on : {false, true}) {
    const BazelSide& side = names.Side(on);
    const string_view key = on ? "enable" : "disable";
    const std::string test = names.flag.empty()
                                 ? absl::StrCat(side.define, "=", side.value)
                                 : absl::StrCat(FlagKey(names.flag), "=", side.flag_value);
    arguments.push_back(absl::StrCat(key, " = (", StringLiteral(side.config), ", ",
                                     StringLiteral(test), ", ", StringLiteral(side.config_setting),
                                     ")"));
    if (!side.options.empty())
      arguments.push_back(absl::StrCat(key, "_options = ", StringList(side.options)));
  }
}

std::string FeatureRow(const Catalogue& catalogue, const Feature& feature, const Items& limits,
                       string_view retired_text = "") {
  Items arguments = {"name = " + StringLiteral(feature.name)};
  if (feature.names.condition != feature.name)
    arguments.push_back("condition = " + StringLiteral(feature.names.condition));
  if (!feature.names.condition_off.empty())
    arguments.push_back("condition_off = " + StringLiteral(feature.names.condition_off));
  if (!feature.default_on.condition.is_false())
    arguments.push_back("default = " +
                        StringLiteral(catalogue.WordsOf(feature.default_on.condition)));
  AddSides(feature.names, arguments);
  Items former;
  for (const FormerName& old : feature.former_names) {
    Items names = {"condition = " + StringLiteral(old.names.condition)};
    AddSides(old.names, names);
    former.push_back(Bracketed("dict(", names, ")"));
  }
  AddArgument(arguments, "former", "[]", former);
  if (!feature.manner.is_strict) arguments.emplace_back("lenient = True");
  AddArgument(arguments, "limits", "[]", limits);
  if (!retired_text.empty()) arguments.push_back("retired = " + StringLiteral(retired_text));
  if (feature.is_soft) arguments.emplace_back("soft = True");
  return (feature.help.empty() ? "" : FeatureComment(feature)) + Bracketed("dict(", arguments, ")");
}

std::string SettingRow(const Catalogue& catalogue, const Selection& selection) {
  const Setting& setting = catalogue.settings.all[*selection.setting];
  Items arguments = {"name = " + StringLiteral(selection.name)};
  const auto add = [&](string_view name, string_view text) {
    arguments.push_back(absl::StrCat(name, " = ", StringLiteral(text)));
  };
  Items choices;
  Items limits;
  for (const Selection::Value& value : selection.values) {
    if (selection.is_choice())
      choices.push_back(DictEntry(value.text, StringList(value.spellings.bazel)));
    const Items own = DemandTuples(catalogue, LimitsOf(catalogue, value.atom));
    if (!own.empty()) limits.push_back(DictEntry(value.text, Bracketed("[", own, "]")));
  }
  const Formula applies = selection.applies.condition;
  AddArgument(arguments, "choices", "{}", choices);
  AddArgument(arguments, "defaults", "[]",
              Mapped(selection.defaults, [&](const Selection::Default& one) {
                return LimitTuple(catalogue.WordsOf(one.holds), one.text);
              }));
  if (!applies.is_true()) add("ignored", IgnoredValueText(catalogue, selection));
  if (!selection.manner.is_strict) arguments.emplace_back("lenient = True");
  AddArgument(arguments, "limits", "{}", limits);
  if (setting.range)
    arguments.push_back(
        absl::StrCat("range = (", setting.range->low, ", ", setting.range->high, ")"));
  add("switch", selection.flag.empty() ? selection.define : FlagKey(selection.flag));
  if (selection.type != SettingType::kLabel)
    add("takes", ValuesInWords(catalogue, selection, BuildSystem::kBazel));
  add("target", selection.value_target);
  AddArgument(arguments, "thresholds", "[]",
              Mapped(selection.thresholds, [](const Selection::Threshold& one) {
                return Tuple({StringLiteral(SymbolOf(one.relation)), absl::StrCat(one.number)});
              }));
  add("type", NameOf(selection.type));
  if (!applies.is_true()) add("when", catalogue.WordsOf(applies));
  return (setting.help.empty() ? ""
                               : FeatureComment({.name = setting.name, .help = setting.help})) +
         Bracketed("dict(", arguments, ")");
}

Items ProbeEntries(const Catalogue& catalogue) {
  Items entries;
  for (const Probe& probe : catalogue.probes) {
    entries.push_back(DictEntry(
        catalogue.atom(probe.atom).name,
        StringLiteral(probe.is_top_level ? kTopLevelProbe : probe.TestsIn(BuildSystem::kBazel))));
  }
  return entries;
}

Items CompilerEntries(const Catalogue& catalogue) {
  const std::set<AtomId> needed = PlatformsNamedIn(catalogue, BuildSystem::kBazel).compilers;
  Items entries;
  for (const string_view family : kCompilerFamilies) {
    const auto named = catalogue.probe_ids.find(family);
    if (named == catalogue.probe_ids.end() || !needed.contains(named->second)) continue;
    Items spellings;
    for (const auto& [spelling, owner] : kCompilersInBazel) {
      if (owner == family) spellings.emplace_back(spelling);
    }
    entries.push_back(DictEntry(family, StringList(spellings)));
  }
  return entries;
}

Items FeatureRows(const Catalogue& catalogue) {
  Items rows;
  for (const AtomId id : catalogue.order) {
    if (!catalogue.atom(id).builds.bazel || catalogue.IsAssumed(id)) continue;
    const Selection* selection = catalogue.SelectionOf(id);
    if (selection == nullptr) {
      rows.push_back(FeatureRow(catalogue, catalogue.features[id],
                                DemandTuples(catalogue, LimitsOf(catalogue, id))));
    } else if (selection->values[0].atom == id) {
      rows.push_back(SettingRow(catalogue, *selection));
    }
  }
  for (const Retired& retired : catalogue.retired) {
    const std::string error =
        absl::StrCat(RetiredText(retired), " (leave out --config=", retired.names.on.config,
                     ", or run `tfconfig reset ", retired.name, "` if it is saved)");
    rows.push_back(FeatureRow(catalogue, AsFeature(retired), {LimitTuple("false", error)},
                              RetiredText(retired)));
  }
  return rows;
}

// Only what the conditions need, so that no other label has to exist.
struct PlatformArguments {
  explicit PlatformArguments(const EmitContext& context) {
    const PlatformTable& table = context.catalogue.platforms;
    NamedPlatforms named = PlatformsNamedIn(context.catalogue, BuildSystem::kBazel);
    for (const int index : named.rows) {
      const PlatformRow& row = table.rows[index];
      if (!row.config_setting.empty()) {
        settings.push_back(DictEntry(row.name, StringLiteral(row.config_setting)));
        rows.push_back(DictEntry(row.name, "\"\""));
        continue;
      }
      named.systems.insert(row.platform.os);
      named.cpus.insert(row.platform.cpu);
      rows.push_back(
          DictEntry(row.name, StringLiteral(absl::StrCat(table.OsName(row.platform), " and ",
                                                         table.cpus[row.platform.cpu].name))));
    }
    systems = Parts(table.systems, named.systems, context.bazel_version);
    cpus = Parts(table.cpus, named.cpus, context.bazel_version);
    is_lenient = !named.by_strict_option && !(systems.empty() && cpus.empty());
    if (!uses_constraints || is_lenient) return;
    for (const PlatformRow& row : table.rows) {
      const std::string parts = StringLiteral(
          absl::StrCat(table.OsName(row.platform), " ", table.cpus[row.platform.cpu].name));
      for (const std::string& value : row.CpuFlagValues()) {
        if (seen_cpu_flags.insert(value).second) cpu_flags.push_back(DictEntry(value, parts));
      }
    }
  }

  // While a setting of the project's matches, the constraints of the other parts do not count.
  Items Parts(const std::vector<PlatformPart>& parts, const std::set<int>& named,
              BazelVersion version) {
    const bool has_constraints =
        std::ranges::any_of(named, [&](int index) { return parts[index].config_setting.empty(); });
    uses_constraints |= has_constraints;
    Items entries;
    for (int index = 0; index < std::ssize(parts); ++index) {
      const PlatformPart& part = parts[index];
      if (part.config_setting.empty() && named.contains(index)) {
        entries.push_back(DictEntry(part.name, StringList(part.ConstraintsIn(version))));
      } else if (!part.config_setting.empty() && (has_constraints || named.contains(index))) {
        entries.push_back(DictEntry(part.name, "[]"));
        settings.push_back(DictEntry(part.name, StringLiteral(part.config_setting)));
      }
    }
    return entries;
  }

  Items cpu_flags, cpus, rows, settings, systems;
  std::set<std::string> seen_cpu_flags;
  bool uses_constraints = false;
  bool is_lenient = false;  // Nothing checks that the compiler fits the platform.
};

}  // namespace

bool NamesConstraints(const EmitContext& context) {
  return PlatformArguments(context).uses_constraints;
}

std::string EmitBuild(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  const PlatformArguments platforms(context);
  Items arguments = {"name = " + StringLiteral(kCheckTarget)};
  AddArgument(arguments, "compilers", "{}", CompilerEntries(catalogue));
  AddArgument(arguments, "cpu_flags", "{}", platforms.cpu_flags);
  AddArgument(arguments, "cpus", "{}", platforms.cpus);
  AddArgument(arguments, "features", "[]", FeatureRows(catalogue));
  if (platforms.is_lenient) arguments.emplace_back("lenient = True");
  if (!catalogue.define_prefix.empty())
    arguments.push_back("prefix = " + StringLiteral(catalogue.define_prefix));
  AddArgument(arguments, "probes", "{}", ProbeEntries(catalogue));
  AddArgument(arguments, "rows", "{}", platforms.rows);
  AddArgument(arguments, "rules", "[]", DemandTuples(catalogue, RulesOf(catalogue)));
  AddArgument(arguments, "settings", "{}", platforms.settings);
  AddArgument(arguments, "systems", "{}", platforms.systems);

  const std::string text = absl::StrCat(
      CcLibraryLoad(context), context.is_region ? "# buildifier: disable=load-on-top\n" : "",
      "load(\":", kRuntimeFile, "\", \"tfconfig_features\"",
      catalogue.header ? ", \"tfconfig_header\"" : "", ")\n\n",
      arguments.size() == 1 ? absl::StrCat("tfconfig_features(", arguments[0], ")")
                            : Bracketed("tfconfig_features(", arguments, ")"),
      "\n", CcTargets(context));
  // buildifier wants an empty line between a statement and the comment that ends the region.
  return context.is_region ? absl::StrCat("\n", text, "\n") : text;
}

std::string EmitRuntime(const EmitContext& context) {
  std::string text = absl::StrCat(*ReadEmbedded("emitters/bazel/tfconfig_runtime.bzl"), "\n",
                                  *ReadEmbedded("emitters/bazel/settings.bzl"));
  if (context.catalogue.header)
    absl::StrAppend(&text, "\n", *ReadEmbedded("emitters/bazel/header.bzl"));
  return text;
}

extern const Emitter kBuildEmitter{
    "build", OutputKind::kBuild, EmitBuild,
    "The conditions, with tfconfig_runtime.bzl beside them. Default: BUILD.bazel in the package."};

extern const Emitter kRuntimeEmitter{"runtime", OutputKind::kRuntime, EmitRuntime};

}  // namespace tfconfig
