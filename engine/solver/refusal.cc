#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "engine/solver/encoding.h"
#include "engine/solver/solve.h"

namespace tfconfig {
namespace {

// The atoms that a demand is about, its own first. The first value stands for a whole selection.
std::vector<AtomId> AtomsOf(const Catalogue& catalogue, const Demand& demand) {
  std::vector<AtomId> atoms = AtomsIn(catalogue, demand);
  if (demand.kind != Demand::Kind::kRule) atoms.insert(atoms.begin(), demand.atom);
  for (AtomId& id : atoms) {
    if (const Selection* selection = catalogue.SelectionOf(id)) id = selection->values[0].atom;
  }
  return atoms;
}

// The limits of a soft feature are part of what it means, and so in no core. A reader needs those
// that lead to something else in the core, or that the platform breaks.
void AddSoftLimits(const Catalogue& catalogue, Platform platform, std::vector<Demand>& core) {
  std::set<AtomId> named;
  for (const Demand& demand : core) {
    for (const AtomId id : AtomsOf(catalogue, demand)) named.insert(id);
  }
  for (const AtomId id : named) {
    if (!catalogue.atom(id).is_soft) continue;
    for (const Demand& limit : LimitsOf(catalogue, id)) {
      const std::vector<AtomId> atoms = AtomsOf(catalogue, limit);
      const bool matters = atoms.size() == 1
                               ? IsBroken(catalogue, limit, {platform})
                               : std::any_of(atoms.begin() + 1, atoms.end(),
                                             [&](AtomId other) { return named.contains(other); });
      if (matters) core.push_back(limit);
    }
  }
}

// Orders demands by their distance from the first `start_count`, along the atoms that they
// share. `depth_first` follows each thread to its end, as a story does.
std::vector<Demand> Linked(const Catalogue& catalogue, const std::vector<Demand>& demands,
                           size_t start_count, bool depth_first) {
  std::vector<std::vector<size_t>> about(catalogue.atom_count());
  for (size_t i = 0; i < demands.size(); ++i) {
    for (const AtomId id : AtomsOf(catalogue, demands[i])) about[id].push_back(i);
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
    for (const AtomId id : AtomsOf(catalogue, demands[index])) {
      Append(neighbours, about[id]);
      about[id].clear();
    }
    pending.insert(depth_first ? pending.begin() : pending.end(), neighbours.begin(),
                   neighbours.end());
  }
  return linked;
}

// Moves the requests to the front, and returns how many there are.
size_t PutRequestsFirst(const Catalogue& catalogue, std::vector<Demand>& demands,
                        const Requests& requests) {
  const auto rest = std::stable_partition(demands.begin(), demands.end(), [](const Demand& demand) {
    return demand.kind == Demand::Kind::kRequest;
  });
  // What the user just asked for is the subject, and to enable is more of a subject than to
  // disable.
  std::ranges::stable_sort(demands.begin(), rest, {}, [&](const Demand& demand) {
    const Request& request = requests[demand.index];
    return std::tuple(catalogue.IsAssumed(request.atom),
                      request.origin != Request::Origin::kCommandLine, !request.enable,
                      demand.index);
  });
  return rest - demands.begin();
}

// Says "a conflicts with b" from the side that the chain reached first.
void TurnConflicts(const Catalogue& catalogue, std::vector<Demand>& chain) {
  std::vector<bool> is_named(catalogue.atom_count());
  for (Demand& demand : chain) {
    const std::vector<AtomId> atoms = AtomsOf(catalogue, demand);
    if (demand.kind == Demand::Kind::kConflict && !is_named[atoms[0]]) {
      const std::vector<Conflict>& back = catalogue.atom(atoms[1]).conflicts;
      demand.atom = atoms[1];
      demand.index = std::ranges::find(back, atoms[0], &Conflict::rival) - back.begin();
    }
    for (const AtomId id : atoms) is_named[id] = true;
  }
}

}  // namespace

std::vector<Demand> ExplainRefusal(const Catalogue& catalogue, Platform platform,
                                   const Requests& requests) {
  // The core avoids the end of this list. So it is short, and blames a manual feature only if
  // nothing else is in the way.
  std::vector<Demand> demands = AllDemands(catalogue, requests);
  std::erase_if(demands, [&](const Demand& demand) {
    const bool is_limit =
        demand.kind == Demand::Kind::kPlatform || demand.kind == Demand::Kind::kRequirement;
    return is_limit && catalogue.atom(demand.atom).is_soft;
  });
  const size_t request_count = PutRequestsFirst(catalogue, demands, requests);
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

  AddSoftLimits(catalogue, platform, core);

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
