// How WitnessFinder weighs a build: by its platform, its flags, and what reading cannot tell.
#include "engine/lint/flag_search.h"
#include "engine/lint/witness.h"

namespace tfconfig::lint {

// That it holds for every value of each computed variable.
Formula WitnessFinder::WhateverIsComputed(Formula formula, bool only_internal) {
  constexpr size_t kMostParts = 20'000;
  const Circuit circuit(logic_.budget(), formula);
  for (const VariableId id : circuit.variables()) {
    const bazel::Variable& variable = logic_.variable(id);
    if (variable.kind != bazel::Variable::Kind::kComputed ||
        (only_internal && !variable.is_internal))
      continue;
    std::vector<int> values = {0};
    for (const Binding test : circuit.tests()) {
      if (test.variable == id) AddOnce(values, test.value);
    }
    const size_t parts = values.size() * Circuit(logic_.budget(), formula).size();
    if (parts > kMostParts) return Logic::kFalse;
    logic_.budget().Spend(kStepsPerChange * parts);
    formula = logic_.And(Mapped(values, [&](int value) {
      return Translation<Logic, Formula>(logic_, [&](Formula part) -> std::optional<Formula> {
        if (part.kind() != Formula::Kind::kIs) return std::nullopt;
        return part.test().variable == id ? Constant(part.test().value == value) : part;
      })(formula);
    }));
  }
  return formula;
}

const Witness* WitnessFinder::Find(Formula formula, Quest quest) {
  if (formula.is_false()) return nullptr;
  const std::pair key(formula, quest);
  auto known = known_.find(key);
  // A search may be stopped, so nothing is entered before it ends.
  if (known == known_.end()) {
    const Formula certain = WhateverIsComputed(formula, false);
    std::optional<Witness> found = SearchByEvidence(certain, quest);
    if (!found && certain != formula && quest != Quest::kGap) {
      found = SearchByEvidence(WhateverIsComputed(formula, true), quest);
      // A rule may never compute that value there, so this ranks with two typed switches.
      if (found) {
        found->severity = std::max(found->severity, habits_.has_configs() || found->flags.empty()
                                                        ? Severity::kNote
                                                        : Severity::kWarning);
      }
    }
    known = known_.emplace(key, std::move(found)).first;
  }
  return known->second ? &*known->second : nullptr;
}

std::optional<Witness> WitnessFinder::SearchByEvidence(Formula formula, Quest quest) {
  if (formula.is_false()) return std::nullopt;
  Question question = Ask(formula, quest);
  if (!FlagSearch(logic_, question.circuit).CanEverHold()) return std::nullopt;
  const std::vector<const bazel::BuildPlatform*> all = question.platforms;
  std::optional<Witness> best;
  for (const Severity weight : {Severity::kError, Severity::kWarning, Severity::kNote}) {
    // A fault on another platform, with no further flag, is a better witness than typed flags.
    if (best && (best->severity < weight || (best->severity == weight && best->cost == 0))) break;
    question.platforms = all;
    std::erase_if(question.platforms,
                  [&](const bazel::BuildPlatform* one) { return WeightOf(*one, quest) != weight; });
    if (question.platforms.empty()) continue;
    std::optional<Witness> found;
    if (!best || best->severity > weight) {
      found = Search(question, quest);
    } else if (const std::optional<Candidate> named = WithOneConfig(question)) {
      found = Present(question.circuit, *named, weight);
    }
    if (found) found->severity = std::max(found->severity, weight);
    if (found && (!best || found->IsSimplerThan(*best))) best = std::move(found);
  }
  return best;
}

// Those that it takes beyond a plain build, whether they are typed or come with a config.
size_t WitnessFinder::SwitchCount(const Question& question, const Candidate& candidate) const {
  const Assignment changes = candidate.AllChanges();
  const bazel::BuildPlatform& platform = *candidate.platform;
  return std::ranges::count_if(question.circuit.variables(), [&](VariableId variable) {
    if (!logic_.variable(variable).is_free()) return false;
    Assignment without = changes;
    logic_.budget().Spend(kStepsPerChange * changes.size());
    without[variable] =
        ValueIn((platform.is_chosen ? builds_.platforms()[0] : platform).values, variable);
    return !question.circuit.Holds(platform.values, without);
  });
}

// How likely it is that anyone types the candidate's flags.
Severity WitnessFinder::SeverityOfTyping(const Question& question, const Candidate& candidate,
                                         Quest quest) const {
  const auto has_flag = [&](const auto& change) {
    return logic_.variable(change.first).has_flag();
  };
  const auto reproduces = [&](const Assignment& habit) {
    return Answers(question, {candidate.platform, candidate.configs, habit});
  };
  if (std::ranges::none_of(candidate.changes, has_flag))
    return candidate.cost() > 1 && !candidate.changes.empty() ? Severity::kNote
                                                              : Severity::kWarning;
  const std::vector<Assignment> habits = habits_.ThatSet(candidate.changes);
  if (std::ranges::any_of(habits, reproduces)) return Severity::kWarning;
  // The project sets that flag only together with others, which avoid the fault.
  if (candidate.changes.size() == 1 && !habits.empty()) return Severity::kNote;
  const bool may_be_alternatives = quest != Quest::kSum && habits_.has_configs();
  return may_be_alternatives && SwitchCount(question, candidate) > 1 ? Severity::kNote
                                                                     : Severity::kWarning;
}

}  // namespace tfconfig::lint
