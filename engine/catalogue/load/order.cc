// Puts features in dependency order, and reports cycles.
#include <algorithm>
#include <functional>
#include <queue>

#include "absl/strings/str_cat.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

struct Dependency {
  FeatureId on;
  const Clause* clause;
};

std::vector<Dependency> DependenciesOf(const Feature& feature) {
  std::vector<Dependency> dependencies;
  const auto add = [&](const Clause& clause) {
    for (const FeatureId id : FeaturesIn(clause.condition)) dependencies.push_back({id, &clause});
  };
  std::ranges::for_each(feature.requirements, add);
  add(feature.default_on);
  return dependencies;
}

void ReportCycle(Loader& loader, const std::vector<Dependency>& steps) {
  const std::vector<Feature>& features = loader.catalogue.features;
  std::string chain = features[steps.back().on].name;
  for (const Dependency& step : steps) absl::StrAppend(&chain, " -> ", features[step.on].name);
  Diagnostic& diagnostic = loader.diagnostics.Error(
      "cycle", steps[0].clause->location, absl::StrCat("dependency cycle: ", chain),
      "'requires' and 'default' cannot lead back; a rule can tie features both ways");
  for (size_t i = 1; i < steps.size(); ++i) {
    diagnostic.related.push_back(
        {steps[i].clause->location,
         absl::StrCat(features[steps[i - 1].on].name, " depends on ", features[steps[i].on].name)});
  }
}

// Every feature that still waits depends on another that waits, so each walk ends in a cycle.
void ReportCycles(Loader& loader, const std::vector<int>& waiting) {
  std::vector<FeatureId> visited_from(waiting.size(), -1);
  for (FeatureId start = 0; start < std::ssize(waiting); ++start) {
    if (waiting[start] == 0) continue;
    std::vector<Dependency> steps;
    FeatureId at = start;
    while (visited_from[at] < 0) {
      visited_from[at] = start;
      const std::vector<Dependency> next = DependenciesOf(loader.catalogue.features[at]);
      steps.push_back(*std::ranges::find_if(next, [&](auto step) { return waiting[step.on] > 0; }));
      at = steps.back().on;
    }
    if (visited_from[at] != start || steps.empty()) continue;
    if (at != start) steps.erase(steps.begin(), std::ranges::find(steps, at, &Dependency::on) + 1);
    ReportCycle(loader, steps);
  }
}

}  // namespace

void OrderFeatures(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  std::vector<int> waiting(catalogue.size());
  std::vector<std::vector<FeatureId>> dependents(catalogue.size());
  std::priority_queue<FeatureId, std::vector<FeatureId>, std::greater<>> ready;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    for (const Dependency& dependency : DependenciesOf(catalogue.features[id])) {
      ++waiting[id];
      dependents[dependency.on].push_back(id);
    }
    if (waiting[id] == 0) ready.push(id);
  }
  while (!ready.empty()) {
    const FeatureId id = ready.top();
    ready.pop();
    catalogue.features[id].rank = static_cast<int>(catalogue.order.size());
    catalogue.order.push_back(id);
    for (const FeatureId dependent : dependents[id]) {
      if (--waiting[dependent] == 0) ready.push(dependent);
    }
  }
  ReportCycles(loader, waiting);
}

}  // namespace tfconfig
