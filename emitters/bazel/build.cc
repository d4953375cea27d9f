// The BUILD file: the catalogue as one table, of which runtime/tfconfig_runtime.bzl makes targets.
// The layout is buildifier's, with each call's arguments in the order of the alphabet.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "emitters/bazel/switches.h"
#include "emitters/emitters.h"
#include "engine/base/embedded.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

using Items = std::vector<std::string>;

// One item on each line. An item may have several lines.
std::string Bracketed(string_view opening, const Items& items, string_view closing) {
  std::string text(opening);
  for (const std::string& item : items) {
    absl::StrAppend(&text, "\n    ", absl::StrReplaceAll(item, {{"\n", "\n    "}}), ",");
  }
  return absl::StrCat(text, "\n", closing);
}

std::string StringList(Items texts) {
  for (std::string& text : texts) text = StringLiteral(text);
  if (texts.size() > 1) return Bracketed("[", texts, "]");
  return absl::StrCat("[", absl::StrJoin(texts, ""), "]");
}

void AddArgument(Items& arguments, string_view name, string_view brackets, const Items& items) {
  if (items.empty()) return;
  arguments.push_back(
      absl::StrCat(name, " = ", Bracketed(brackets.substr(0, 1), items, brackets.substr(1))));
}

std::string DictEntry(string_view key, string_view value) {
  return absl::StrCat(StringLiteral(key), ": ", value);
}

std::string LimitTuple(string_view condition, string_view error) {
  return absl::StrCat("(", StringLiteral(condition), ", ", StringLiteral(error), ")");
}

Items DemandTuples(const Catalogue& catalogue, const std::vector<Demand>& demands) {
  Items tuples;
  for (const Demand& demand : demands) {
    tuples.push_back(LimitTuple(catalogue.TextOf(ConditionOf(catalogue, demand)),
                                BuildErrorText(catalogue, demand)));
  }
  return tuples;
}

void AddSides(const Catalogue& catalogue, const FeatureNames& names, Items& arguments) {
  for (const bool on : {false, true}) {
    const BazelSide& side = names.Side(on);
    const string_view key = on ? "enable" : "disable";
    const std::string test = catalogue.style == SwitchStyle::kFlag
                                 ? absl::StrCat(":", names.flag, on ? "=on" : "=off")
                                 : absl::StrCat(side.define, "=", side.value);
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
  if (!feature.default_on.condition.is_false())
    arguments.push_back("default = " +
                        StringLiteral(catalogue.TextOf(feature.default_on.condition)));
  AddSides(catalogue, feature.names, arguments);
  Items former;
  for (const FormerName& old : feature.former_names) {
    Items names = {"condition = " + StringLiteral(old.names.condition)};
    AddSides(catalogue, old.names, names);
    former.push_back(Bracketed("dict(", names, ")"));
  }
  AddArgument(arguments, "former", "[]", former);
  AddArgument(arguments, "limits", "[]", limits);
  if (!retired_text.empty()) arguments.push_back("retired = " + StringLiteral(retired_text));
  return (feature.help.empty() ? "" : FeatureComment(feature)) + Bracketed("dict(", arguments, ")");
}

Items FeatureRows(const Catalogue& catalogue) {
  Items rows;
  for (const FeatureId id : catalogue.order) {
    rows.push_back(FeatureRow(catalogue, catalogue.features[id],
                              DemandTuples(catalogue, LimitsOf(catalogue, id))));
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
    NamedPlatforms named = PlatformsNamedIn(context.catalogue);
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
    if (!uses_constraints) return;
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
};

}  // namespace

bool NamesConstraints(const EmitContext& context) {
  return PlatformArguments(context).uses_constraints;
}

std::string EmitBuild(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  const PlatformArguments platforms(context);
  Items arguments = {"name = " + StringLiteral(kCheckTarget)};
  AddArgument(arguments, "cpu_flags", "{}", platforms.cpu_flags);
  AddArgument(arguments, "cpus", "{}", platforms.cpus);
  AddArgument(arguments, "features", "[]", FeatureRows(catalogue));
  AddArgument(arguments, "rows", "{}", platforms.rows);
  AddArgument(arguments, "rules", "[]", DemandTuples(catalogue, RulesOf(catalogue)));
  AddArgument(arguments, "settings", "{}", platforms.settings);
  AddArgument(arguments, "systems", "{}", platforms.systems);

  const std::string text =
      absl::StrCat(context.is_region ? "# buildifier: disable=load-on-top\n" : "",
                   "load(\":", kRuntimeFile, "\", \"tfconfig_features\")\n\n",
                   arguments.size() == 1 ? absl::StrCat("tfconfig_features(", arguments[0], ")")
                                         : Bracketed("tfconfig_features(", arguments, ")"),
                   "\n");
  // buildifier wants an empty line between a statement and the comment that ends the region.
  return context.is_region ? absl::StrCat("\n", text, "\n") : text;
}

std::string EmitRuntime(const EmitContext& /*context*/) {
  return std::string(*ReadEmbedded("emitters/bazel/tfconfig_runtime.bzl"));
}

extern const Emitter kBuildEmitter{
    "build", OutputKind::kBuild, EmitBuild,
    "The conditions, with tfconfig_runtime.bzl beside them. Default: BUILD.bazel in the package."};

extern const Emitter kRuntimeEmitter{"runtime", OutputKind::kRuntime, EmitRuntime};

}  // namespace tfconfig
