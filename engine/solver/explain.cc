#include "engine/solver/explain.h"

#include "absl/strings/str_cat.h"
#include "engine/solver/wording.h"

namespace tfconfig {

Explainer::Explainer(const Catalogue& catalogue, const Requests& requests,
                     const Configuration& configuration, Survey* survey)
    : catalogue_(catalogue),
      requests_(requests),
      configuration_(configuration),
      survey_(survey),
      in_effect_(RequestsInEffect(catalogue, requests)),
      has_error_(catalogue.size()) {
  for (const Demand& error : configuration.errors) {
    if (error.kind != Demand::Kind::kRule) has_error_[error.feature] = true;
  }
}

bool Explainer::IsOn(FeatureId feature) const {
  if (!configuration_.enabled[feature] || has_error_[feature]) return false;
  // A default can follow a feature that is itself impossible.
  return configuration_.errors.empty() || survey_ == nullptr ||
         survey_->IsAvailable(feature, configuration_.platform);
}

std::string Explainer::Summary(FeatureId feature) const { return CauseOf(feature).text; }

std::vector<Step> Explainer::Chain(FeatureId feature) const {
  std::vector<Step> steps;
  std::vector<bool> is_told(catalogue_.size());
  std::vector<std::pair<FeatureId, int>> pending = {{feature, 0}};
  while (!pending.empty()) {
    const auto [id, depth] = pending.back();
    pending.pop_back();
    if (is_told[id]) continue;
    is_told[id] = true;
    const Cause cause = CauseOf(id);
    steps.push_back({depth,
                     absl::StrCat(catalogue_.features[id].name,
                                  IsOn(id) ? " is on: " : " is off: ", cause.text),
                     cause.location});
    for (auto next = cause.involved.rbegin(); next != cause.involved.rend(); ++next) {
      pending.emplace_back(*next, depth + 1);
    }
  }
  return steps;
}

Explainer::Cause Explainer::CauseOf(FeatureId id) const {
  const Feature& feature = catalogue_.features[id];
  if (has_error_[id]) return CauseFromLimit(*FirstBrokenLimit(id));
  if (configuration_.enabled[id] && !IsOn(id)) return {"cannot be enabled here", feature.location};
  if (in_effect_[id] != kNoRequest) {
    const Request& request = requests_[in_effect_[id]];
    return {absl::StrCat(AuthorOf(request), request.enable ? " asked for it" : " turned it off"),
            request.location};
  }
  if (configuration_.switches[id] != Switch::kAuto) return CauseOfSolvedSwitch(id);
  if (!configuration_.enabled[id]) return CauseOfBeingOff(id);

  Cause cause{DefaultText(catalogue_, id), feature.default_on.location,
              FeaturesIn(feature.default_on.condition)};
  std::vector<std::string> names;
  for (const FeatureId needed : FeaturesIn(feature.meaning.has_requirements)) {
    if (!configuration_.enabled[needed] || Contains(cause.involved, needed)) continue;
    cause.involved.push_back(needed);
    names.push_back(catalogue_.features[needed].name);
  }
  if (!names.empty()) absl::StrAppend(&cause.text, ", given ", ListInWords(names));
  return cause;
}

// The solver's switches are minimal, so taking one away breaks the demand that it is there for.
Explainer::Cause Explainer::CauseOfSolvedSwitch(FeatureId id) const {
  if (!needs_) needs_.emplace(catalogue_, configuration_);
  const Demand demand = needs_->NeedFor(id).value();
  const bool is_rule = demand.kind == Demand::Kind::kRule;
  return {absl::StrCat("switched ", NameOf(configuration_.switches[id]), " because ",
                       DemandText(catalogue_, demand, configuration_.platform)),
          LocationOf(catalogue_, demand),
          is_rule ? FeaturesIn(catalogue_, demand) : std::vector{demand.feature}};
}

Explainer::Cause Explainer::CauseOfBeingOff(FeatureId id) const {
  const Feature& feature = catalogue_.features[id];
  Formula wanted = feature.default_on.condition;
  const bool is_available = survey_ == nullptr || survey_->IsAvailable(id, configuration_.platform);
  const std::optional<Demand> limit = FirstBrokenLimit(id);
  if (limit && limit->kind == Demand::Kind::kPlatform) return CauseFromLimit(*limit);

  Cause cause{"off by default", feature.default_on.location, FeaturesIn(wanted)};
  if (limit && (!is_available || Holds(catalogue_, wanted, configuration_))) {
    cause = CauseFromLimit(*limit);
  } else if (!wanted.is_false()) {
    absl::StrAppend(&cause.text, " unless ", catalogue_.TextOf(wanted));
  }
  if (!is_available) absl::StrAppend(&cause.text, ", and cannot be enabled here");
  return cause;
}

Explainer::Cause Explainer::CauseFromLimit(const Demand& limit) const {
  return {LimitText(catalogue_, limit, configuration_.platform), LocationOf(catalogue_, limit),
          FeaturesIn(catalogue_, limit)};
}

std::optional<Demand> Explainer::FirstBrokenLimit(FeatureId id) const {
  for (const Demand& limit : LimitsOf(catalogue_, id)) {
    if (IsBroken(catalogue_, limit, configuration_)) return limit;
  }
  return std::nullopt;
}

}  // namespace tfconfig
