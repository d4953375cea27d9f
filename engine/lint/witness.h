// Finds the simplest build in which a formula holds.
#pragma once

#include "absl/container/node_hash_map.h"
#include "engine/base/diagnostic.h"
#include "engine/builds/bazel/builds.h"
#include "engine/builds/bazel/catalogue_logic.h"
#include "engine/builds/bazel/target_graph.h"
#include "engine/lint/habits.h"

namespace tfconfig::lint {

struct Witness {
  // An error needs at most one named config, or is a valid configuration of the catalogue.
  Severity severity = Severity::kWarning;
  std::string platform;
  Platform row;
  std::vector<std::string> flags;  // For `bazel build` on x86-64 Linux, unless...
  bool needs_platform = false;     // ...no flag that the workspace offers gives the platform.
  size_t cost = 0;                 // The flags beyond those that choose the platform.
  Assignment values;

  std::vector<std::string> circumstances;  // What else it takes, such as "as a tool".

  bool is_behind_transition = false;
  std::vector<std::pair<const bazel::Target*, std::string>>
      users;  // As TargetGraph::Inner has them.

  // Puts the configuration of one target in place of that of the command line.
  void Enter(const bazel::Package& package, bazel::TargetGraph::Inner inner);

  // "on windows_x86_64 with --config=nonccl".
  std::string Describe() const;
  bool IsSimplerThan(const Witness& other) const;
};

// The kind of fault that is looked for, which decides what counts as evidence.
enum class Quest {
  kClash,  // Two keys of one select match. Their switches may be meant as alternatives.
  kSum,    // Selects that are added together go wrong. Their switches are meant to combine.
  kGap,    // No key matches. A select need not cover what its project does not build.
};

class WitnessFinder {
 public:
  WitnessFinder(bazel::Flags& options, const bazel::Builds& builds, const Habits& habits,
                bazel::CatalogueLogic catalogue);

  // Null if it holds in no build. The catalogue's objections rule a build out.
  const Witness* Find(Formula formula, Quest quest);

  // With no flags but those of a platform.
  std::optional<Witness> FindWithoutFlags(Formula formula);

  const bazel::CatalogueLogic& catalogue() const { return catalogue_; }
  size_t catalogue_size() const { return is_valid_.size(); }

 private:
  static constexpr size_t kStepsPerChange = 8;  // Copying it from one map to another.

  // A build in the making.
  struct Candidate {
    const bazel::BuildPlatform* platform = nullptr;
    std::vector<const bazel::NamedConfig*> configs;
    Assignment changes;  // Made after the configs.

    Assignment AllChanges() const;
    size_t cost() const { return configs.size() + changes.size(); }
  };
  struct Question {
    Formula formula;
    Circuit circuit;
    std::vector<const bazel::BuildPlatform*> platforms;
    std::vector<const bazel::NamedConfig*> configs;  // Those that can make a difference.
  };

  // In witness_evidence.cc.
  Formula WhateverIsComputed(Formula formula, bool only_internal);
  std::optional<Witness> SearchByEvidence(Formula formula, Quest quest);
  size_t SwitchCount(const Question& question, const Candidate& candidate) const;
  Severity SeverityOfTyping(const Question& question, const Candidate& candidate,
                            Quest quest) const;

  Question Ask(Formula formula, Quest quest) const;
  std::optional<Witness> Search(const Question& question, Quest quest);
  bool Answers(const Question& question, const Candidate& candidate) const;
  std::optional<Candidate> WithOneConfig(const Question& question) const;
  std::optional<Candidate> WithFlags(const Question& question, bool only_switches);
  Candidate PreferConfigs(const Question& question, Candidate candidate) const;
  std::optional<Witness> WithHalfAPlatform(const Question& question) const;
  Witness Present(const Circuit& circuit, const Candidate& candidate, Severity severity) const;

  bazel::Flags& options_;
  bazel::FlagLogic& logic_;
  const bazel::Builds& builds_;
  Habits habits_;
  bazel::CatalogueLogic catalogue_;
  Circuit is_valid_;
  absl::flat_hash_set<VariableId> switches_;
  absl::node_hash_map<std::pair<Formula, Quest>, std::optional<Witness>> known_;
};

// The most that a fault on the platform can be. Nothing if it does not count.
std::optional<Severity> WeightOf(const bazel::BuildPlatform& platform, Quest quest);

// The platforms that the workspace has, and the others as far as the formula singles them out: a
// select that names Windows is for Windows, but one with a default is not therefore for FreeBSD.
// One of `configs` that is named for a platform singles that out too.
std::vector<const bazel::BuildPlatform*> PlatformsInPlay(
    const std::vector<bazel::BuildPlatform>& platforms,
    const std::vector<const bazel::NamedConfig*>& configs, const bazel::FlagLogic& logic,
    const Circuit& circuit);

}  // namespace tfconfig::lint
