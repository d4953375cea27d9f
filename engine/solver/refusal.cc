#include <algorithm>
#include <deque>
#include <tuple>

#include "engine/solver/encoding.h"
#include "engine/solver/solve.h"

namespace tfconfig {
namespace {

// The features that a demand is about, its own first.
std::vector<FeatureId> FeaturesOf(const Catalogue& catalogue, const Demand& demand) {
  std::vector<FeatureId> features = FeaturesIn(catalogue, demand);
  if (demand.kind != Demand::Kind::kRule) features.insert(features.begin(), demand.feature);
  return features;
}

// Orders demands by their distance from the first `start_count`, along the features that they
// share. `depth_first` follows each thread to its end, as a story does.
std::vector<Demand> Linked(const Catalogue& catalogue, const std::vector<Demand>& demands,
                           size_t start_count, bool depth_first) {
  std::vector<std::vector<size_t>> about(catalogue.size());
  for (size_t i = 0; i < demands.size(); ++i) {
    for (const FeatureId id : FeaturesOf(catalogue, demands[i])) about[id].push_back(i);
  }
  std::vector<Demand> linked;
  std::vector<bool> is_taken(demands.size());
  std::deque<size_t> pending;
  for (size_t next = 0; next < demands.size() || !pending.empty();) {
    while (next < start_count || pending.empty()) pending.push_back(next++);
    const size_t index = pending.front();
    pending.pop_front();
    if (is_taken[index]) continue;
    is_taken[index] = true;
    linked.push_back(demands[index]);
    std::vector<size_t> neighbours;
    for (const FeatureId id : FeaturesOf(catalogue, demands[index])) {
      Append(neighbours, about[id]);
      about[id].clear();
    }
    pending.insert(depth_first ? pending.begin() : pending.end(), neighbours.begin(),
                   neighbours.end());
  }
  return linked;
}

// Moves the requests to the front, and returns how many there are.
size_t PutRequestsFirst(std::vector<Demand>& demands, const Requests& requests) {
  const auto rest = std::stable_partition(demands.begin(), demands.end(), [](const Demand& demand) {
    return demand.kind == Demand::Kind::kRequest;
  });
  // What the user just asked for is the subject, and to enable is more of a subject than to
  // disable.
  std::ranges::stable_sort(demands.begin(), rest, {}, [&](const Demand& demand) {
    const Request& request = requests[demand.index];
    return std::tuple(request.origin != Request::Origin::kCommandLine, !request.enable,
                      demand.index);
  });
  return rest - demands.begin();
}

// Says "a conflicts with b" from the side that the chain reached first.
void TurnConflicts(const Catalogue& catalogue, std::vector<Demand>& chain) {
  std::vector<bool> is_named(catalogue.size());
  for (Demand& demand : chain) {
    const std::vector<FeatureId> features = FeaturesOf(catalogue, demand);
    if (demand.kind == Demand::Kind::kConflict && !is_named[features[0]]) {
      const std::vector<Conflict>& back = catalogue.features[features[1]].conflicts;
      demand.feature = features[1];
      demand.index = std::ranges::find(back, features[0], &Conflict::rival) - back.begin();
    }
    for (const FeatureId id : features) is_named[id] = true;
  }
}

}  // namespace

std::vector<Demand> ExplainRefusal(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests) {
  // The core avoids the end of this list. So it is short, and blames a manual feature only if
  // nothing else is in the way.
  std::vector<Demand> demands = AllDemands(catalogue, requests);
  const size_t request_count = PutRequestsFirst(demands, requests);
  demands = Linked(catalogue, demands, request_count, /*depth_first=*/false);
  std::stable_partition(demands.begin(), demands.end(),
                        [](const Demand& demand) { return demand.kind != Demand::Kind::kManual; });

  Encoding encoding(catalogue, platform);
  encoding.AddSwitches();
  std::vector<Literal> literals = Mapped(demands, [&](const Demand& demand) {
    return encoding.sat().Or(encoding.ClauseOf(demand, requests));
  });
  std::vector<Demand> core = Mapped(encoding.sat().MinimalCore(literals),
                                    [&](const size_t index) { return demands[index]; });

  // Within a thread, other requests come last: they are where it ends.
  if (core.size() > 1) {
    std::stable_partition(core.begin() + 1, core.end(), [](const Demand& demand) {
      return demand.kind != Demand::Kind::kRequest;
    });
  }
  std::vector<Demand> chain = Linked(catalogue, core, 0, /*depth_first=*/true);
  TurnConflicts(catalogue, chain);
  return chain;
}

}  // namespace tfconfig
