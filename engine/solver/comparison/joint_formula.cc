#include "engine/solver/comparison/joint_formula.h"

#include <algorithm>
#include <utility>

namespace tfconfig::comparison {

JointFormula::JointFormula(const Pairing& pairing, PlatformPair platform,
                           const std::vector<bool>& unchanged)
    : pairing_(pairing),
      before_(pairing.before, platform.before, &sat_),
      after_(pairing.after, platform.after, &sat_) {
  before_.AddSwitches();
  after_.AddSwitches();
  before_.Require(CatalogueDemands(pairing.before));
  const auto equate_unless = [&](Literal exception, Literal a, Literal b) {
    sat_.Add({exception, a, !b});
    sat_.Add({exception, !a, b});
  };
  for (FeatureId id = 0; id < pairing.after.size(); ++id) {
    const std::optional<FeatureId> old = pairing.predecessor[id];
    if (!old) {
      sat_.Add({after_.IsAuto(id)});
      continue;
    }
    const Literal never = Literal::Constant(false);
    equate_unless(never, before_.IsAuto(*old), after_.IsAuto(id));
    // For an unchanged feature this follows anyway, but the solver would have to find it out.
    equate_unless(unchanged[id] ? never : after_.IsAuto(id), before_.Enabled(*old),
                  after_.Enabled(id));
  }
  for (FeatureId id = 0; id < pairing.before.size(); ++id) {
    if (!pairing.successor[id]) sat_.Add({before_.IsAuto(id), !before_.Enabled(id)});
  }
}

std::optional<Requests> JointFormula::SwitchesThatBreak(const Demand& new_demand) {
  std::vector<Literal> goals = {!after_.LiteralOf(ConditionOf(pairing_.after, new_demand))};
  if (new_demand.kind != Demand::Kind::kRule) {
    goals.push_back(after_.LiteralOf({Term::Kind::kSwitch, new_demand.feature}));
  }
  return FewestSwitches(std::move(goals));
}

std::optional<Requests> JointFormula::SwitchesThatTurn(FeatureId new_feature, bool to_on) {
  if (!std::exchange(is_valid_in_both_, true)) after_.Require(CatalogueDemands(pairing_.after));
  return FewestSwitches({after_.Enabled(new_feature).Is(to_on),
                         before_.Enabled(*pairing_.predecessor[new_feature]).Is(!to_on)});
}

std::optional<Requests> JointFormula::FewestSwitches(std::vector<Literal> goals) {
  if (!sat_.Solve(goals)) return std::nullopt;
  // The earlier a wish, the surer it is met. So switches go to the features that others follow.
  std::vector<Literal> stays_auto;
  for (FeatureId id = 0; id < pairing_.before.size(); ++id) {
    if (!pairing_.successor[id]) stays_auto.push_back(before_.IsAuto(id));
  }
  const size_t gone_count = stays_auto.size();
  const std::vector<FeatureId> ids(pairing_.after.order.rbegin(), pairing_.after.order.rend());
  for (const FeatureId id : ids) stays_auto.push_back(after_.IsAuto(id));
  const std::vector<size_t> switched = sat_.UnmetWishes(stays_auto, goals);

  Requests requests;
  std::vector<Literal> is_on;
  for (size_t i = 0; i < stays_auto.size(); ++i) {
    const bool is_switched = std::ranges::binary_search(switched, i);
    goals.push_back(stays_auto[i].Is(!is_switched));
    if (!is_switched || i < gone_count) continue;
    requests.push_back({ids[i - gone_count], true});
    is_on.push_back(after_.Enabled(ids[i - gone_count]));
  }
  for (const size_t i : sat_.UnmetWishes(is_on, goals)) requests[i].enable = false;
  std::ranges::reverse(requests);
  return requests;
}

}  // namespace tfconfig::comparison
