#include "engine/solver/explain.h"

#include "absl/strings/str_cat.h"
#include "engine/base/quoting.h"
#include "engine/solver/wording.h"

namespace tfconfig {

Explainer::Explainer(const Catalogue& catalogue, const Requests& requests,
                     const Configuration& configuration, Survey* survey)
    : catalogue_(catalogue),
      requests_(requests),
      configuration_(configuration),
      survey_(survey),
      in_effect_(RequestsInEffect(catalogue, requests)),
      has_error_(catalogue.atom_count()) {
  for (const Demand& error : configuration.errors) {
    if (error.kind != Demand::Kind::kRule) has_error_[error.atom] = true;
  }
}

bool Explainer::IsOn(AtomId feature) const {
  if (!configuration_.enabled[feature] || has_error_[feature]) return false;
  // A default can follow a feature that is itself impossible.
  return configuration_.errors.empty() || survey_ == nullptr ||
         survey_->IsAvailable(feature, configuration_.platform);
}

std::string Explainer::Summary(AtomId id) const { return CauseOf(Representative(id)).text; }

std::string Explainer::SummaryOfChoice(AtomId id) const {
  const Selection& selection = *catalogue_.SelectionOf(id);
  if (id == Representative(id) || !Holds(catalogue_, selection.applies.condition, configuration_))
    return Summary(id);
  const std::optional<Demand> limit = FirstBrokenLimit(id);
  const AtomId other = Representative(id);
  const std::string cause = limit               ? CauseFromLimit(*limit).text
                            : has_error_[other] ? selection.ValueOf(other).text + " is wanted"
                                                : StateOf(other);
  const bool is_told = limit && limit->kind == Demand::Kind::kPlatform;
  const bool is_available = survey_ == nullptr || survey_->IsAvailable(id, configuration_.platform);
  return is_available || is_told ? cause : cause + ", and cannot be chosen here";
}

AtomId Explainer::Representative(AtomId id) const {
  const Selection* selection = catalogue_.SelectionOf(id);
  if (selection == nullptr) return id;
  const Selection::Value* switched = SwitchedValue(*selection, configuration_);
  return switched != nullptr ? switched->atom
                             : DefaultOf(catalogue_, *selection, configuration_).atom;
}

std::string Explainer::StateOf(AtomId id) const {
  if (catalogue_.IsAssumed(id)) return AssumptionText(catalogue_, id, configuration_.enabled[id]);
  const Selection* selection = catalogue_.SelectionOf(id);
  if (selection == nullptr) return catalogue_.atom(id).name + (IsOn(id) ? " is on" : " is off");
  const std::optional<std::string> value = ValueOf(catalogue_, *selection, configuration_);
  if (!value) return selection->name + " has no value";
  return absl::StrCat(selection->name, has_error_[id] ? " cannot be " : " is ", ShellWord(*value));
}

std::vector<Step> Explainer::Chain(AtomId start) const {
  std::vector<Step> steps;
  std::vector<bool> is_told(catalogue_.atom_count());
  std::vector<std::pair<AtomId, int>> pending = {{Representative(start), 0}};
  while (!pending.empty()) {
    const auto [id, depth] = pending.back();
    pending.pop_back();
    if (is_told[id]) continue;
    is_told[id] = true;
    const Cause cause = CauseOf(id);
    steps.push_back({depth, absl::StrCat(StateOf(id), ": ", cause.text), cause.location});
    for (auto next = cause.involved.rbegin(); next != cause.involved.rend(); ++next) {
      pending.emplace_back(Representative(*next), depth + 1);
    }
  }
  return steps;
}

Explainer::Cause Explainer::CauseOf(AtomId id) const {
  if (has_error_[id]) return CauseFromLimit(*FirstBrokenLimit(id));
  if (catalogue_.IsAssumed(id)) return CauseOfAssumption(id);
  const Selection* selection = catalogue_.SelectionOf(id);
  return selection != nullptr ? CauseOfValue(*selection, id) : CauseOfFeature(id);
}

Explainer::Cause Explainer::CauseOfAssumption(AtomId id) const {
  if (in_effect_[id] == kNoRequest)
    return {"assumed, as only a build can tell", catalogue_.atom(id).location};
  const Request& request = requests_[in_effect_[id]];
  return {AuthorOf(request) + " assumed it", request.location};
}

Explainer::Cause Explainer::CauseOfValue(const Selection& selection, AtomId id) const {
  const auto& [applies, applies_at] = selection.applies;
  if (!Holds(catalogue_, applies, configuration_))
    return {"applies only when " + catalogue_.TextOf(applies), applies_at, AtomsIn(applies)};
  if (in_effect_[id] != kNoRequest) {
    const Request& request = requests_[in_effect_[id]];
    return {AuthorOf(request) + " set it", request.location};
  }
  if (configuration_.switches[id] != Switch::kAuto) return CauseOfSolvedSwitch(id);
  const Selection::Default& chosen = DefaultOf(catalogue_, selection, configuration_);
  Cause cause{chosen.text.empty() ? "not set" : "the default", chosen.when.location,
              AtomsIn(chosen.when.condition)};
  if (!chosen.when.condition.is_true())
    absl::StrAppend(&cause.text, " if ", catalogue_.TextOf(chosen.when.condition));
  for (const Selection::Default* earlier = selection.defaults.data(); earlier != &chosen;
       ++earlier) {
    if (!Holds(catalogue_, earlier->when.condition, configuration_)) {
      Append(cause.involved, AtomsIn(earlier->when.condition));
      continue;
    }
    const Demand limit = *FirstBrokenLimit(earlier->atom);
    absl::StrAppend(&cause.text, ", since ",
                    DemandText(catalogue_, limit, configuration_.platform));
    Append(cause.involved, AtomsIn(catalogue_, limit));
  }
  return cause;
}

Explainer::Cause Explainer::CauseOfFeature(AtomId id) const {
  const Atom& feature = catalogue_.atom(id);
  if (configuration_.switches[id] == Switch::kOn && !configuration_.enabled[id]) {
    Cause cause = CauseFromLimit(*FirstBrokenLimit(id));
    absl::StrAppend(&cause.text, ", so the request is ignored");
    return cause;
  }
  if (configuration_.enabled[id] && !IsOn(id)) return {"cannot be enabled here", feature.location};
  if (in_effect_[id] != kNoRequest) {
    const Request& request = requests_[in_effect_[id]];
    return {absl::StrCat(AuthorOf(request), request.enable ? " asked for it" : " turned it off"),
            request.location};
  }
  if (configuration_.switches[id] != Switch::kAuto) return CauseOfSolvedSwitch(id);
  if (!configuration_.enabled[id]) return CauseOfBeingOff(id);

  Cause cause{DefaultText(catalogue_, id), feature.default_on.location,
              AtomsIn(feature.default_on.condition)};
  std::vector<std::string> names;
  for (const AtomId needed : AtomsIn(feature.meaning.has_requirements)) {
    if (!configuration_.enabled[needed] || Contains(cause.involved, needed)) continue;
    cause.involved.push_back(needed);
    names.push_back(catalogue_.atom(needed).name);
  }
  if (!names.empty()) absl::StrAppend(&cause.text, ", given ", ListInWords(names));
  return cause;
}

// The solver's switches are minimal, so taking one away breaks the demand that it is there for.
Explainer::Cause Explainer::CauseOfSolvedSwitch(AtomId id) const {
  if (!needs_) needs_.emplace(catalogue_, configuration_);
  const std::optional<Demand> need = needs_->NeedFor(id);
  if (!need) return {"it was asked for", catalogue_.atom(id).location};
  const Demand& demand = *need;
  const bool is_rule = demand.kind == Demand::Kind::kRule;
  const std::string deed = catalogue_.atom(id).is_value()
                               ? "chosen"
                               : absl::StrCat("switched ", NameOf(configuration_.switches[id]));
  return {absl::StrCat(deed, " because ", DemandText(catalogue_, demand, configuration_.platform)),
          LocationOf(catalogue_, demand),
          is_rule ? AtomsIn(catalogue_, demand) : std::vector{demand.atom}};
}

Explainer::Cause Explainer::CauseOfBeingOff(AtomId id) const {
  const Atom& feature = catalogue_.atom(id);
  Formula wanted = feature.default_on.condition;
  const bool is_available = survey_ == nullptr || survey_->IsAvailable(id, configuration_.platform);
  const std::optional<Demand> limit = FirstBrokenLimit(id);
  if (limit && limit->kind == Demand::Kind::kPlatform) return CauseFromLimit(*limit);

  Cause cause{"off by default", feature.default_on.location, AtomsIn(wanted)};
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
          AtomsIn(catalogue_, limit)};
}

std::optional<Demand> Explainer::FirstBrokenLimit(AtomId id) const {
  for (const Demand& limit : LimitsOf(catalogue_, id)) {
    if (IsBroken(catalogue_, limit, configuration_)) return limit;
  }
  return std::nullopt;
}

}  // namespace tfconfig
