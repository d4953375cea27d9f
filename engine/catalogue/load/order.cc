// Puts atoms in dependency order, and reports cycles. A selection counts as one, by its first
// value.
#include <algorithm>
#include <functional>
#include <queue>

#include "absl/strings/str_cat.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

struct Dependency {
  AtomId on;
  const Clause* clause;
};

AtomId LeaderOf(const Catalogue& catalogue, AtomId id) {
  const Selection* selection = catalogue.SelectionOf(id);
  return selection != nullptr ? selection->values[0].atom : id;
}

std::vector<Dependency> DependenciesOf(const Catalogue& catalogue, AtomId leader) {
  std::vector<Dependency> dependencies;
  const auto add = [&](const Clause& clause) {
    for (const AtomId id : AtomsIn(clause.condition))
      dependencies.push_back({LeaderOf(catalogue, id), &clause});
  };
  if (const Selection* selection = catalogue.SelectionOf(leader)) {
    add(selection->applies);
    for (const Selection::Default& one : selection->defaults) add(one.when);
    for (const Selection::Value& value : selection->values)
      std::ranges::for_each(catalogue.atom(value.atom).requirements, add);
  } else {
    std::ranges::for_each(catalogue.atom(leader).requirements, add);
    add(catalogue.atom(leader).default_on);
  }
  return dependencies;
}

void ReportCycle(Loader& loader, const std::vector<Dependency>& steps) {
  const auto name_of = [&](const Dependency& step) { return loader.catalogue.SubjectOf(step.on); };
  std::string chain = name_of(steps.back());
  for (const Dependency& step : steps) absl::StrAppend(&chain, " -> ", name_of(step));
  Diagnostic& diagnostic = loader.diagnostics.Error(
      "cycle", steps[0].clause->location, absl::StrCat("dependency cycle: ", chain),
      "'requires', 'default' and 'when' cannot lead back; a rule can tie things both ways");
  for (size_t i = 1; i < steps.size(); ++i) {
    diagnostic.related.push_back(
        {steps[i].clause->location,
         absl::StrCat(name_of(steps[i - 1]), " depends on ", name_of(steps[i]))});
  }
}

// Every atom that still waits depends on another that waits, so each walk ends in a cycle.
void ReportCycles(Loader& loader, const std::vector<int>& waiting) {
  std::vector<AtomId> visited_from(waiting.size(), -1);
  for (AtomId start = 0; start < std::ssize(waiting); ++start) {
    if (waiting[start] == 0) continue;
    std::vector<Dependency> steps;
    AtomId at = start;
    while (visited_from[at] < 0) {
      visited_from[at] = start;
      const std::vector<Dependency> next = DependenciesOf(loader.catalogue, at);
      steps.push_back(*std::ranges::find_if(next, [&](auto step) { return waiting[step.on] > 0; }));
      at = steps.back().on;
    }
    if (visited_from[at] != start || steps.empty()) continue;
    if (at != start) steps.erase(steps.begin(), std::ranges::find(steps, at, &Dependency::on) + 1);
    ReportCycle(loader, steps);
  }
}

void AppendToOrder(Catalogue& catalogue, AtomId leader) {
  const auto append = [&](AtomId id) {
    catalogue.atom(id).rank = static_cast<int>(catalogue.order.size());
    catalogue.order.push_back(id);
  };
  const Selection* selection = catalogue.SelectionOf(leader);
  if (selection == nullptr) return append(leader);
  for (const Selection::Value& value : selection->values) append(value.atom);
  for (const Selection::Threshold& threshold : selection->thresholds) append(threshold.atom);
}

}  // namespace

void OrderAtoms(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  const int count = catalogue.atom_count();
  std::vector<int> waiting(count);
  std::vector<std::vector<AtomId>> dependents(count);
  // Other atoms go before the features that are ready, so as not to change the order of those.
  std::priority_queue<int, std::vector<int>, std::greater<>> ready;
  const auto add_ready = [&](AtomId id) { ready.push(id < catalogue.size() ? id : id - count); };
  for (AtomId id = 0; id < count; ++id) {
    if (LeaderOf(catalogue, id) != id) continue;
    for (const Dependency& dependency : DependenciesOf(catalogue, id)) {
      ++waiting[id];
      dependents[dependency.on].push_back(id);
    }
    if (waiting[id] == 0) add_ready(id);
  }
  while (!ready.empty()) {
    const AtomId id = (ready.top() + count) % count;
    ready.pop();
    AppendToOrder(catalogue, id);
    for (const AtomId dependent : dependents[id]) {
      if (--waiting[dependent] == 0) add_ready(dependent);
    }
  }
  ReportCycles(loader, waiting);
}

}  // namespace tfconfig
