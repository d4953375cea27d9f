#include "engine/solver/comparison/pairing.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tfconfig::comparison {
namespace {

// Who wins a conflict depends on the order too.
bool HasSameConflicts(const Pairing& pairing, const Feature& old, const Feature& now,
                      const std::vector<bool>& unchanged) {
  const auto is_kept = [&](const Conflict& conflict) {
    const std::optional<FeatureId> rival = pairing.successor[conflict.rival];
    if (!rival || !Contains(now.conflicts, *rival, &Conflict::rival)) return false;
    const bool is_earlier = pairing.after.features[*rival].rank < now.rank;
    return is_earlier == (pairing.before.features[conflict.rival].rank < old.rank) &&
           (!is_earlier || unchanged[*rival]);
  };
  return old.conflicts.size() == now.conflicts.size() &&
         std::ranges::all_of(old.conflicts, is_kept);
}

}  // namespace

Pairing::Pairing(const Catalogue& old_catalogue, const Catalogue& new_catalogue)
    : before(old_catalogue),
      after(new_catalogue),
      successor(old_catalogue.size()),
      predecessor(new_catalogue.size()) {
  const auto join = [&](std::optional<FeatureId> old, std::optional<FeatureId> now) {
    if (!old || !now || successor[*old] || predecessor[*now]) return;
    successor[*old] = now;
    predecessor[*now] = old;
  };
  for (FeatureId id = 0; id < before.size(); ++id) join(id, after.Find(before.features[id].name));
  for (FeatureId id = 0; id < before.size(); ++id) {
    join(id, after.FindByAnyName(before.features[id].name));
  }
  for (FeatureId id = 0; id < after.size(); ++id) {
    join(before.FindByAnyName(after.features[id].name), id);
  }
}

std::optional<PlatformPair> Pairing::PairOf(Platform old_platform) const {
  const auto found = after.platforms.FindPair(before.platforms.NameOf(old_platform));
  if (!found) return std::nullopt;
  return PlatformPair{old_platform, *found};
}

bool Pairing::IsSame(Formula old_condition, Formula new_condition, PlatformPair platform) const {
  const std::vector<FeatureId> old_names = FeaturesIn(old_condition);
  const std::vector<FeatureId> new_names = FeaturesIn(new_condition);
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
  std::vector<bool> unchanged(after.size());
  const auto is_kept = [&](Formula old, Formula now) {
    return IsSame(old, now, platform) &&
           std::ranges::all_of(FeaturesIn(now), [&](FeatureId id) { return unchanged[id]; });
  };
  for (const FeatureId id : after.order) {
    if (!predecessor[id]) continue;
    const Feature& old = before.features[*predecessor[id]];
    const Feature& now = after.features[id];
    unchanged[id] = is_kept(old.default_on.condition, now.default_on.condition) &&
                    is_kept(old.meaning.fits_platform, now.meaning.fits_platform) &&
                    is_kept(old.meaning.has_requirements, now.meaning.has_requirements) &&
                    HasSameConflicts(*this, old, now, unchanged);
  }
  return unchanged;
}

std::string GainsAndLosses(const Pairing& pairing, const std::vector<bool>& before,
                           const std::vector<bool>& after) {
  std::vector<std::string> gains;
  std::vector<std::string> losses;
  for (FeatureId id = 0; id < pairing.after.size(); ++id) {
    const std::optional<FeatureId> old = pairing.predecessor[id];
    if (after[id] && !(old && before[*old])) gains.push_back(pairing.after.features[id].name);
  }
  for (FeatureId id = 0; id < pairing.before.size(); ++id) {
    const std::optional<FeatureId> now = pairing.successor[id];
    if (before[id] && !(now && after[*now])) losses.push_back(pairing.before.features[id].name);
  }
  return absl::StrCat(gains.empty() ? "" : "gains ", ListInWords(gains),
                      gains.empty() || losses.empty() ? "" : ", and ",
                      losses.empty() ? "" : "loses ", ListInWords(losses));
}

}  // namespace tfconfig::comparison
