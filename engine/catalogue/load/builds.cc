// Which builds have each thing, and how they read it. A build cannot ask about what it does not
// have.
#include "absl/strings/str_cat.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

void CheckClause(Loader& loader, const std::string& owner, BuildSet builds, const Clause& clause) {
  const Catalogue& catalogue = loader.catalogue;
  for (const AtomId id : AtomsIn(clause.condition)) {
    for (const BuildSystem build : kBuildSystems) {
      if (!builds[build] || catalogue.atom(id).builds[build]) continue;
      const std::string& named = catalogue.SubjectOf(id);
      loader.diagnostics
          .Error("one-build", clause.location,
                 absl::StrCat(owner, " depends on ", named, ", which ", NameOf(build),
                              " does not have"),
                 absl::StrCat("give ", owner, " the same 'builds', or put ", named, " in both"))
          .related.push_back({catalogue.atom(id).location, named + " is here"});
    }
  }
}

void CheckAtom(Loader& loader, AtomId id) {
  const Catalogue& catalogue = loader.catalogue;
  const Atom& atom = catalogue.atom(id);
  CheckClause(loader, atom.name, atom.builds, atom.default_on);
  for (const Clause& clause : atom.requirements)
    CheckClause(loader, catalogue.SubjectOf(id), atom.builds, clause);
  for (const Conflict& conflict : atom.conflicts) {
    CheckClause(loader, atom.name, atom.builds, {loader.Named(conflict.rival), conflict.location});
  }
}

}  // namespace

std::optional<BuildSet> ReadBuilds(Loader& loader, const YamlNode& node) {
  const YamlNode& list = node["builds"];
  if (!list.is_scalar() && list.kind != YamlNode::Kind::kList) return std::nullopt;
  BuildSet builds = kNoBuild;
  for (const YamlNode* item : list.Scalars()) {
    YamlNode named = *item;
    named.key = list.key;
    const std::optional<int> index = loader.ReadWord(named, {"bazel", "cmake"});
    if (!index) return std::nullopt;
    builds[kBuildSystems[*index]] = true;
  }
  return builds;
}

Manner ReadManner(Loader& loader, const YamlNode& strict, const YamlNode& policy) {
  Manner manner = loader.catalogue.manner;
  if (strict.is_scalar()) manner.is_strict = ParseBoolean(strict.text) != false;
  if (!policy.is_scalar()) return manner;
  constexpr string_view kPolicies[] = {"", kPolicyOfOption, kPolicyOfSet};
  const std::vector<std::string> words = {"none", std::string(kPolicyOfOption),
                                          std::string(kPolicyOfSet)};
  manner.policy = kPolicies[loader.ReadWord(policy, words).value_or(0)];
  return manner;
}

void CheckBuilds(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  const auto is_in_both = [](const Atom& atom) { return atom.builds == kBothBuilds; };
  if (std::ranges::all_of(catalogue.features, is_in_both) &&
      std::ranges::all_of(catalogue.other_atoms, is_in_both)) {
    return;
  }
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) CheckAtom(loader, id);
  for (const Selection& selection : catalogue.selections) {
    CheckClause(loader, selection.name, selection.builds, selection.applies);
    for (const Selection::Default& one : selection.defaults)
      CheckClause(loader, selection.name, selection.builds, one.when);
  }
  for (Rule& rule : catalogue.rules) {
    for (const AtomId id : AtomsIn(rule.condition))
      rule.builds = rule.builds & catalogue.atom(id).builds;
    if (rule.builds != kNoBuild) continue;
    loader.diagnostics.Error("one-build", rule.location, "no build has all that this rule names",
                             "write a rule for each build");
  }
}

}  // namespace tfconfig
