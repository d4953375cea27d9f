#include "engine/lint/witness.h"

#include <array>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "engine/lint/flag_search.h"

namespace tfconfig::lint {

std::string Witness::Describe() const {
  return absl::StrCat("on ", platform, flags.empty() ? "" : " with ", absl::StrJoin(flags, " "),
                      circumstances.empty() ? "" : ", ", absl::StrJoin(circumstances, ", "));
}

void Witness::Enter(const bazel::Package& package, bazel::TargetGraph::Inner inner) {
  if (!package.filled.empty()) {
    // It counts as one more switch.
    severity = std::max(severity, cost++ == 0 ? Severity::kWarning : Severity::kNote);
    AddOnce(circumstances, absl::StrCat("if ", package.filled, " is True"));
  }
  values = std::move(inner.values);
  is_behind_transition = inner.is_changed && !inner.is_for_host;
  users = std::move(inner.users);
  if (inner.is_for_host) {
    circumstances.emplace_back("when it is built as a tool for the host");
  } else if (inner.is_changed) {
    circumstances.push_back(
        absl::StrCat("behind a transition", inner.changes.empty() ? "" : " to ", inner.changes));
  }
  if (inner.start == bazel::Start::kToolchain)
    circumstances.emplace_back("if its toolchain is chosen");
  if (inner.start == bazel::Start::kName)
    circumstances.emplace_back("if a manual target is built by name");
}

bool Witness::IsSimplerThan(const Witness& other) const {
  return std::tuple(severity, cost, needs_platform, flags.size()) <
         std::tuple(other.severity, other.cost, other.needs_platform, other.flags.size());
}

Assignment WitnessFinder::Candidate::AllChanges() const {
  Assignment all;
  for (const bazel::NamedConfig* config : configs) bazel::Overlay(all, config->changes);
  bazel::Overlay(all, changes);
  return all;
}

WitnessFinder::WitnessFinder(bazel::Flags& options, const bazel::Builds& builds,
                             const Habits& habits, bazel::CatalogueLogic catalogue)
    : options_(options),
      logic_(options.logic()),
      builds_(builds),
      habits_(habits),
      catalogue_(std::move(catalogue)),
      is_valid_(logic_.budget(), catalogue_.is_valid) {
  for (const bazel::CatalogueLogic::SwitchFlags& feature : catalogue_.switches) {
    switches_.insert({feature.on.variable, feature.off.variable});
  }
  switches_.insert(catalogue_.other_inputs.begin(), catalogue_.other_inputs.end());
}

std::optional<Witness> WitnessFinder::FindWithoutFlags(Formula formula) {
  const Question question = Ask(WhateverIsComputed(formula, false), Quest::kClash);
  for (const bazel::BuildPlatform* platform : question.platforms) {
    if (WeightOf(*platform, Quest::kClash) != Severity::kNote && Answers(question, {platform}))
      return Present(question.circuit, {platform}, Severity::kError);
  }
  return std::nullopt;
}

WitnessFinder::Question WitnessFinder::Ask(Formula formula, Quest quest) const {
  Question question{formula, Circuit(logic_.budget(), formula)};
  const Circuit& circuit = question.circuit;
  question.configs = builds_.ConfigsThatSet(circuit.variables());
  logic_.budget().Spend(builds_.platforms().size() * (circuit.size() + question.configs.size()));
  // Of platforms that are alike in all that matters here, the first will do.
  std::set<std::array<std::vector<int>, 5>> seen;
  for (const bazel::BuildPlatform* platform :
       PlatformsInPlay(builds_.platforms(), question.configs, logic_, circuit)) {
    const std::vector<int> inputs = circuit.Inputs(platform->values);
    const std::vector<int> literal_inputs = circuit.Inputs(platform->literal_values);
    // Where the flags give only half of a platform, the other half is no promise of the project's.
    const std::optional<Severity> weight = WeightOf(*platform, quest);
    if (!weight || (quest == Quest::kGap && inputs != literal_inputs)) continue;
    if (seen.insert({inputs,
                     literal_inputs,
                     is_valid_.Inputs(platform->values),
                     platform->pinned,
                     {platform->row.os, platform->row.cpu, static_cast<int>(*weight)}})
            .second) {
      question.platforms.push_back(platform);
    }
  }
  return question;
}

bool WitnessFinder::Answers(const Question& question, const Candidate& candidate) const {
  const auto suits = [&](const bazel::NamedConfig* config) {
    return config->Suits(*candidate.platform);
  };
  if (!std::ranges::all_of(candidate.configs, suits)) return false;
  const Assignment changes = candidate.AllChanges();
  logic_.budget().Spend(kStepsPerChange * changes.size());
  return question.circuit.Holds(candidate.platform->values, changes) &&
         is_valid_.Holds(candidate.platform->values, changes);
}

std::optional<Witness> WitnessFinder::Search(const Question& question, Quest quest) {
  const Circuit& circuit = question.circuit;
  if (const auto named = WithOneConfig(question)) return Present(circuit, *named, Severity::kError);
  if (!switches_.empty()) {
    if (const auto valid = WithFlags(question, true))
      return Present(circuit, *valid, Severity::kError);
  }
  if (const auto any = WithFlags(question, false))
    return Present(circuit, *any, SeverityOfTyping(question, *any, quest));
  return quest != Quest::kGap ? WithHalfAPlatform(question) : std::nullopt;
}

std::optional<WitnessFinder::Candidate> WitnessFinder::WithOneConfig(
    const Question& question) const {
  for (const bazel::BuildPlatform* platform : question.platforms) {
    if (Answers(question, {platform})) return Candidate{platform};
  }
  // A config that does little says more about the cause than a release config that includes it.
  std::vector<const bazel::NamedConfig*> configs = question.configs;
  std::ranges::stable_sort(configs, {},
                           [](const bazel::NamedConfig* config) { return config->changes.size(); });
  // Most configs were written with a host in mind.
  std::vector<const bazel::BuildPlatform*> platforms = question.platforms;
  std::stable_partition(
      platforms.begin(), platforms.end(),
      [&](const bazel::BuildPlatform* platform) { return builds_.IsHost(platform->row); });
  for (const bazel::BuildPlatform* platform : platforms) {
    for (const bazel::NamedConfig* config : configs) {
      if (Answers(question, {platform, {config}})) return Candidate{platform, {config}};
    }
  }
  return std::nullopt;
}

std::optional<WitnessFinder::Candidate> WitnessFinder::WithFlags(const Question& question,
                                                                 bool only_switches) {
  const auto is_free = [&](VariableId variable) { return logic_.variable(variable).is_free(); };
  if (switches_.empty() && std::ranges::none_of(question.circuit.variables(), is_free))
    return std::nullopt;
  const Circuit circuit(logic_.budget(), logic_.And({question.formula, catalogue_.is_valid}));
  FlagSearch search(logic_, circuit);
  // The catalogue makes the circuit far larger, and most starts fail without it.
  std::optional<FlagSearch> quick;
  if (!catalogue_.is_valid.is_true()) quick.emplace(logic_, question.circuit);

  std::optional<Candidate> best;
  absl::flat_hash_set<std::vector<int>> tried;
  const auto try_from = [&](Candidate start) {
    if (best && best->cost() <= start.cost() + 1) return;
    const Assignment by_config = start.AllChanges();
    logic_.budget().Spend(kStepsPerChange * by_config.size());
    const std::vector<int> inputs = circuit.Inputs(start.platform->values, by_config);
    // No flag undoes a config: it reads badly, and Bazel 5 lets the config win for a build setting.
    const auto may_change = [&](VariableId variable) {
      return !by_config.contains(variable) && !Contains(start.platform->pinned, variable) &&
             (!only_switches || switches_.contains(variable));
    };
    if (!tried.insert(inputs).second) return;
    const size_t to_beat = best ? best->cost() - start.cost() : SIZE_MAX;
    if (quick && !quick->FewestChanges(question.circuit.Inputs(start.platform->values, by_config),
                                       may_change, to_beat))
      return;
    std::optional<Assignment> changes = search.FewestChanges(inputs, may_change, to_beat);
    if (!changes) return;
    start.changes = *std::move(changes);
    best = std::move(start);
  };
  for (const bazel::BuildPlatform* platform : question.platforms) try_from({platform});
  // A config may set several flags at once, or one that no other flag can, such as a crosstool.
  for (const bazel::BuildPlatform* platform : question.platforms) {
    for (const bazel::NamedConfig* config : question.configs) {
      if (!only_switches && config->Suits(*platform)) try_from({platform, {config}});
    }
  }
  if (!best) return std::nullopt;
  return PreferConfigs(question, *std::move(best));
}

// Uses a config in place of the flags that it sets, as people know it by name.
WitnessFinder::Candidate WitnessFinder::PreferConfigs(const Question& question,
                                                      Candidate candidate) const {
  std::vector<VariableId> changed =
      Mapped(candidate.changes, [&](const auto& change) { return change.first; });
  const std::vector<const bazel::NamedConfig*> configs = builds_.ConfigsThatSet(changed);
  std::vector<Candidate> better;
  do {
    better.clear();
    logic_.budget().Spend(kStepsPerChange * configs.size() * candidate.changes.size());
    for (const bazel::NamedConfig* setting : configs) {
      const bazel::NamedConfig& config = *setting;
      Candidate other = candidate;
      other.configs.push_back(&config);
      const size_t covered = std::erase_if(other.changes, [&](const auto& change) {
        return config.changes.contains(change.first) &&
               config.changes.at(change.first) == change.second;
      });
      const auto undoes = [&](const auto& change) { return config.changes.contains(change.first); };
      if (covered > 0 && std::ranges::none_of(other.changes, undoes) && Answers(question, other))
        better.push_back(std::move(other));
    }
    if (!better.empty()) {
      candidate = *std::ranges::min_element(better, {}, [](const Candidate& other) {
        return std::pair(other.cost(), other.configs.back()->changes.size());
      });
    }
  } while (!better.empty());
  return candidate;
}

// Such as a config that sets --cpu and leaves the constraints those of the Linux host.
std::optional<Witness> WitnessFinder::WithHalfAPlatform(const Question& question) const {
  for (const bazel::BuildPlatform* platform : question.platforms) {
    if (!question.circuit.Holds(platform->literal_values) ||
        !is_valid_.Holds(platform->literal_values))
      continue;
    return Witness{Severity::kWarning,
                   builds_.platforms()[0].name,
                   builds_.platforms()[0].row,
                   platform->flags,
                   false,
                   1,
                   platform->literal_values};
  }
  return std::nullopt;
}

Witness WitnessFinder::Present(const Circuit& circuit, const Candidate& candidate,
                               Severity severity) const {
  const bazel::BuildPlatform& platform = *candidate.platform;
  Witness witness{severity, platform.name,    platform.row,          {},
                  false,    candidate.cost(), candidate.AllChanges()};
  witness.values.insert(platform.values.begin(), platform.values.end());
  for (const bazel::NamedConfig* config : candidate.configs) {
    witness.flags.push_back(absl::StrCat("--config=", config->name));
  }
  Assignment without_flags;
  for (const auto& [variable, value] : candidate.changes) {
    const bazel::Variable& changed = logic_.variable(variable);
    if (changed.has_flag()) {
      witness.flags.push_back(options_.FlagFor({variable, value}));
      continue;
    }
    witness.circumstances.push_back(absl::StrCat(
        "if ", absl::StripSuffix(changed.name, kWordSuffix), " is ", changed.values[value]));
    without_flags[variable] = value;
  }
  const auto reproduces = [&](std::vector<std::string> flags) {
    Append(flags, witness.flags);
    return circuit.Holds(builds_.OnLinux(flags), without_flags);
  };
  // If the platform's own flags are not enough, complete them, and keep those that the fault needs.
  std::vector<std::string> choosing = platform.flags;
  if (!reproduces(choosing)) {
    std::vector<std::string> all = builds_.Completion(platform);
    Append(all, choosing);
    witness.needs_platform = !reproduces(all);
    for (size_t i = all.size(); !witness.needs_platform && i-- > 0;) {
      std::vector<std::string> fewer = all;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (reproduces(fewer)) all = std::move(fewer);
    }
    if (!witness.needs_platform) choosing = std::move(all);
  }
  witness.flags.insert(witness.flags.begin(), choosing.begin(), choosing.end());
  return witness;
}

}  // namespace tfconfig::lint
