#include "engine/solver/comparison/pairing.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tfconfig::comparison {
namespace {

// Who wins a conflict depends on the order too.
bool HasSameConflicts(const Pairing& pairing, const Atom& old, const Atom& now,
                      const std::vector<bool>& unchanged) {
  const auto is_kept = [&](const Conflict& conflict) {
    const std::optional<AtomId> rival = pairing.successor[conflict.rival];
    if (!rival || !Contains(now.conflicts, *rival, &Conflict::rival)) return false;
    const bool is_earlier = pairing.after.atom(*rival).rank < now.rank;
    return is_earlier == (pairing.before.atom(conflict.rival).rank < old.rank) &&
           (!is_earlier || unchanged[*rival]);
  };
  return old.conflicts.size() == now.conflicts.size() &&
         std::ranges::all_of(old.conflicts, is_kept);
}

bool IsTold(const Catalogue& catalogue, AtomId id) {
  return id < catalogue.size() || catalogue.IsChoice(id);
}

}  // namespace

Pairing::Pairing(const Catalogue& old_catalogue, const Catalogue& new_catalogue)
    : before(old_catalogue),
      after(new_catalogue),
      successor(old_catalogue.atom_count()),
      predecessor(new_catalogue.atom_count()) {
  const auto join = [&](std::optional<AtomId> old, std::optional<AtomId> now) {
    if (!old || !now || successor[*old] || predecessor[*now]) return;
    successor[*old] = now;
    predecessor[*now] = old;
  };
  for (AtomId id = 0; id < before.size(); ++id) join(id, after.Find(before.atom(id).name));
  for (AtomId id = 0; id < before.size(); ++id) join(id, after.FindByAnyName(before.atom(id).name));
  for (AtomId id = 0; id < after.size(); ++id) join(before.FindByAnyName(after.atom(id).name), id);

  absl::flat_hash_map<std::pair<Atom::Kind, string_view>, AtomId> others;
  for (AtomId id = before.size(); id < before.atom_count(); ++id)
    others[{before.atom(id).kind, before.atom(id).name}] = id;
  for (AtomId id = after.size(); id < after.atom_count(); ++id) {
    const auto old = others.find({after.atom(id).kind, after.atom(id).name});
    const Selection* selection = after.SelectionOf(id);
    if (old != others.end() && (selection == nullptr || OldSelection(*selection) != nullptr))
      join(old->second, id);
  }
}

const Selection* Pairing::OldSelection(const Selection& now) const {
  const auto old = std::ranges::find(before.selections, now.name, &Selection::name);
  return old != before.selections.end() && old->type == now.type ? &*old : nullptr;
}

std::optional<PlatformPair> Pairing::PairOf(Platform old_platform) const {
  const auto found = after.platforms.FindPair(before.platforms.NameOf(old_platform));
  if (!found) return std::nullopt;
  return PlatformPair{old_platform, *found};
}

bool Pairing::IsSame(Formula old_condition, Formula new_condition, PlatformPair platform) const {
  const std::vector<AtomId> old_names = AtomsIn(old_condition);
  const std::vector<AtomId> new_names = AtomsIn(new_condition);
  if (old_names.empty() && new_names.empty()) {
    return Holds(before, old_condition, {platform.before}) ==
           Holds(after, new_condition, {platform.after});
  }
  if (old_condition.kind() != new_condition.kind()) return false;
  if (old_condition.operands().empty())
    return old_names.size() == new_names.size() && successor[old_names[0]] == new_names[0];
  return std::ranges::equal(old_condition.operands(), new_condition.operands(),
                            [&](Formula old, Formula now) { return IsSame(old, now, platform); });
}

bool Pairing::HasSameRules(PlatformPair platform) const {
  return std::ranges::equal(before.rules, after.rules, [&](const Rule& old, const Rule& now) {
    return IsSame(old.condition, now.condition, platform);
  });
}

std::vector<bool> Pairing::Unchanged(PlatformPair platform) const {
  std::vector<bool> unchanged(after.atom_count());
  const auto is_kept = [&](Formula old, Formula now) {
    return IsSame(old, now, platform) &&
           std::ranges::all_of(AtomsIn(now), [&](AtomId id) { return unchanged[id]; });
  };
  const auto is_atom_kept = [&](AtomId id) {
    if (!predecessor[id]) return false;
    const Atom& old = before.atom(*predecessor[id]);
    const Atom& now = after.atom(id);
    return old.is_soft == now.is_soft &&
           is_kept(old.default_on.condition, now.default_on.condition) &&
           is_kept(old.meaning.fits_platform, now.meaning.fits_platform) &&
           is_kept(old.meaning.has_requirements, now.meaning.has_requirements) &&
           HasSameConflicts(*this, old, now, unchanged);
  };
  for (const AtomId id : after.order) {
    const Selection* selection = after.SelectionOf(id);
    if (after.IsAssumed(id)) {
      // What a build finds does not depend on the catalogue.
      unchanged[id] = predecessor[id] && after.atom(id).name != kOtherCompiler;
    } else if (!after.atom(id).is_value()) {
      unchanged[id] = is_atom_kept(id);
    } else if (const Selection* old = OldSelection(*selection)) {
      unchanged[id] =
          is_atom_kept(id) && is_kept(old->applies.condition, selection->applies.condition);
    }
  }
  return unchanged;
}

std::string GainsAndLosses(const Pairing& pairing, const std::vector<bool>& before,
                           const std::vector<bool>& after) {
  std::vector<std::string> gains;
  std::vector<std::string> losses;
  for (AtomId id = 0; id < pairing.after.atom_count(); ++id) {
    const std::optional<AtomId> old = pairing.predecessor[id];
    if (after[id] && !(old && before[*old]) && IsTold(pairing.after, id))
      gains.push_back(pairing.after.atom(id).name);
  }
  for (AtomId id = 0; id < pairing.before.atom_count(); ++id) {
    const std::optional<AtomId> now = pairing.successor[id];
    if (before[id] && !(now && after[*now]) && IsTold(pairing.before, id))
      losses.push_back(pairing.before.atom(id).name);
  }
  return absl::StrCat(gains.empty() ? "" : "gains ", ListInWords(gains),
                      gains.empty() || losses.empty() ? "" : ", and ",
                      losses.empty() ? "" : "loses ", ListInWords(losses));
}

}  // namespace tfconfig::comparison
