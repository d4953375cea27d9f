// A hand-written select on a feature's switch that takes the feature's branch on a platform where
// the catalogue rules the feature out.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"
#include "engine/solver/configuration.h"

namespace tfconfig::lint {
namespace {

// The branches that the switch brings in: chosen with it on, where with it off another value is.
std::set<size_t> BranchesOfFeature(Context& context, const ResolvedSelect& use,
                                   const bazel::CatalogueLogic::SwitchFlags& feature) {
  const auto circuit_of = [&](Formula formula) { return Circuit(context.logic.budget(), formula); };
  const std::vector<Circuit> chosen = Mapped(use.matching.chosen, circuit_of);
  const Circuit fits = circuit_of(feature.fits_platform);
  std::set<size_t> when_on;
  for (const bazel::BuildPlatform& platform : context.builds.platforms()) {
    if (!fits.Holds(platform.values)) continue;
    const auto branch_with = [&](const Binding& set, const Binding& cleared) -> size_t {
      Assignment changes = {{cleared.variable, 0}};
      changes[set.variable] = set.value;
      const auto holds = [&](const Circuit& circuit) {
        return circuit.Holds(platform.values, changes);
      };
      return std::ranges::find_if(chosen, holds) - chosen.begin();
    };
    const size_t on = branch_with(feature.on, feature.off);
    const size_t off = branch_with(feature.off, feature.on);
    if (on == off || on == chosen.size() || off == chosen.size()) continue;
    const int value = use.select.branches[on].value_class;
    if (value == bazel::Branch::kUnknownValue || value != use.select.branches[off].value_class)
      when_on.insert(on);
  }
  return when_on;
}

void ReportDrift(Context& context, const ResolvedSelect& use, const Feature& feature, size_t branch,
                 const Witness& witness) {
  Finding& finding = context.Report(
      context.input.owns_catalogue ? Severity::kError : Severity::kWarning, use.select.site,
      absl::StrCat("this select builds ", feature.name, " ", witness.Describe(),
                   ", where the catalogue rules it out"),
      context.input.owns_catalogue
          ? absl::StrCat("use the generated ", feature.names.macro, "(), or change the catalogue")
          : "add a branch for that platform");
  finding.subject = absl::StrCat(use.select.macro, " ", feature.name);
  AddNote(finding, use.select.branches[branch].at, "this branch is chosen");
  for (const Clause& limit : feature.platforms) {
    if (Holds(*context.input.catalogue, limit.condition, {witness.row})) continue;
    finding.diagnostic.related.push_back({limit.location, "the catalogue's limit"});
  }
  AddWitness(finding, witness);
  AddOrigin(finding, use.select, use.owner);
}

void Check(Context& context, const ResolvedSelect& use, FeatureId id) {
  bazel::FlagLogic& logic = context.logic;
  const bazel::CatalogueLogic::SwitchFlags& feature = context.witnesses.catalogue().switches[id];
  for (const size_t branch : BranchesOfFeature(context, use, feature)) {
    const Formula drifts =
        logic.And({use.matching.chosen[branch], logic.Not(feature.fits_platform)});
    if (const std::optional<Witness> witness = context.FindFaultWithoutFlags(use, drifts)) {
      return ReportDrift(context, use, context.input.catalogue->features[id], branch, *witness);
    }
  }
}

std::set<FeatureId> FeaturesTestedBy(Context& context, const bazel::Select& select,
                                     const absl::flat_hash_map<VariableId, FeatureId>& by_switch) {
  std::set<FeatureId> features;
  for (const bazel::Branch& branch : select.branches) {
    if (branch.key == bazel::kDefaultCondition) continue;
    // A generated condition follows the catalogue. A generated config_setting is only the switch.
    const bazel::Key& key = context.conditions.Resolve(branch.key);
    if (key.has_select && context.IsGenerated(context.loaded.Find(branch.key).target->at)) continue;
    const Circuit circuit(context.logic.budget(), key.matches);
    for (const VariableId variable : circuit.variables()) {
      if (by_switch.contains(variable)) features.insert(by_switch.at(variable));
    }
  }
  return features;
}

void CheckFeatureDrift(Context& context) {
  const std::vector<bazel::CatalogueLogic::SwitchFlags>& switches =
      context.witnesses.catalogue().switches;
  absl::flat_hash_map<VariableId, FeatureId> limited;
  for (FeatureId id = 0; id < std::ssize(switches); ++id) {
    if (switches[id].fits_platform == Logic::kTrue) continue;
    limited[switches[id].on.variable] = limited[switches[id].off.variable] = id;
  }
  if (limited.empty()) return;
  absl::flat_hash_set<std::pair<Span, const bazel::Matching*>>
      settled;  // By a use that is always built.
  for (const ResolvedSelect& use : context.selects) {
    const bool is_always_built =
        use.owner.IsOrdinary() && use.owner.targets[0]->compatible_with.empty();
    const std::pair key(use.select.site, &use.matching);
    if (settled.contains(key) || context.IsGenerated(use.select.site)) continue;
    if (is_always_built) settled.insert(key);
    context.Ask(use.select.site, [&] {
      for (const FeatureId id : FeaturesTestedBy(context, use.select, limited))
        Check(context, use, id);
    });
  }
}

}  // namespace

extern const LintRule kFeatureDrift{
    "feature-drift", "A select builds a feature where the catalogue rules it out",
    "Use the generated macro of the feature, or change the catalogue.", CheckFeatureDrift};

}  // namespace tfconfig::lint
