// The limits of a feature or of a choice.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

// Adds clauses that together mean the whole: the parts of `a and b`, or of `not (a or b)`.
void Split(Logic& logic, const Clause& whole, std::vector<Clause>& clauses) {
  const auto& [condition, location] = whole;
  if (condition.kind() == Formula::Kind::kAnd) {
    for (const Formula part : condition.operands()) Split(logic, {part, location}, clauses);
  } else if (condition.kind() == Formula::Kind::kNot &&
             condition.operands()[0].kind() == Formula::Kind::kOr) {
    for (const Formula part : condition.operands()[0].operands())
      Split(logic, {logic.Not(part), location}, clauses);
  } else if (!condition.is_true()) {
    clauses.push_back(whole);
  }
}

}  // namespace

// Elsewhere a list means any of, but half of all readers take a list of requirements as all of.
Clause ReadRequirement(Loader& loader, const YamlNode& node) {
  if (node.kind == YamlNode::Kind::kList && node.children.empty())
    return {Constant(true), node.location};
  if (node.children.size() > 1) {
    loader.diagnostics.Error(
        "condition", node.location,
        absl::StrCat("a list under '", node.key, "' could mean all of these or any of them"),
        "join them with 'and' or with 'or'");
  }
  return ParseCondition(node, NamesAllowed::kAll, loader);
}

void ReadLimits(Loader& loader, const YamlNode& node, AtomId id) {
  Catalogue& catalogue = loader.catalogue;
  Atom& atom = catalogue.atom(id);
  if (const YamlNode& value = node["platforms"]; IsCondition(value)) {
    Split(catalogue.logic, ParseCondition(value, NamesAllowed::kPlatforms, loader), atom.platforms);
  }
  if (const YamlNode& value = node["requires"]; IsCondition(value)) {
    Split(catalogue.logic, ReadRequirement(loader, value), atom.requirements);
  }
  if (catalogue.probes.empty()) return;
  // CMake tries them in this order, and so looks for nothing that another limit makes useless.
  std::stable_partition(
      atom.requirements.begin(), atom.requirements.end(),
      [&](const Clause& clause) { return catalogue.CostlyProbesIn(clause.condition).empty(); });
}

}  // namespace tfconfig
