// In which builds Bazel analyses a target, and in what configuration it then finds itself.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/builds/bazel/conditions.h"
#include "engine/logic/translation.h"

namespace tfconfig::bazel {

// What a build starts from. Each includes those before it.
enum class Start {
  kWildcard,   // `//...`
  kToolchain,  // A toolchain that fits the platform, which Bazel may or may not choose.
  kName,       // A manual target that nothing else names.
};

// A flag that a transition computes becomes a computed variable. What a transition to an unknown
// platform leads to counts as never analysed, as does what a select with an unknown key leads to.
class TargetGraph {
 public:
  TargetGraph(PackageSet& loaded, Flags& options, Conditions& conditions, const Builds& builds,
              BazelVersion version);

  // The flags and platforms with which Bazel resolves the owner's attribute in a configuration in
  // which `inside` holds. It is `inside` itself if the owner has no target.
  Formula When(const Owner& owner, Formula inside, Start start);

  // Whether it is ever in another configuration than that of the command line.
  bool IsShifted(const Owner& owner);

  // One such configuration, for a build in which When holds.
  struct Inner {
    Assignment values;
    bool is_for_host = false;
    std::string changes;  // What the last transition sets, as flags. May be empty even then.
    bool is_changed = false;
    Start start = Start::kWildcard;
    // The users that lead there, nearest first, each with its attribute.
    std::vector<std::pair<const Target*, std::string>> users;
  };
  Inner Inside(const Owner& owner, Formula inside, const Assignment& build);

 private:
  // How a configuration differs from that of the command line.
  struct Shift {
    bool is_for_host = false;
    bool is_final = false;          // No further transition applies.
    bool has_own_platform = false;  // So the constraints that `values` lacks are not set.
    Assignment values;
    std::string changes;
    std::set<std::string> computed;  // Options and flags whose values are not known.

    auto operator<=>(const Shift&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  struct Way {
    const Shift* shift = nullptr;
    Start start = Start::kWildcard;
    Formula when;
  };
  using Ways = std::vector<Way>;
  struct Use {
    const Package* package = nullptr;
    const Target* source = nullptr;
    const Edge* edge = nullptr;  // Null for a label flag, which leads here if it has this value.
    Binding value;
  };
  struct Node {
    enum class State { kNew, kOpen, kClosed };

    std::vector<Use> uses;
    State state = State::kNew;
    Ways entered;  // Before Bazel asks whether it is compatible.
    Ways analysed;
  };

  // In target_uses.cc.
  void FindUses();
  void AddUsesByLabelFlags(const absl::flat_hash_map<size_t, const Target*>& index);
  Formula IsInWildcard(const Target& target);

  void Visit(const Target& target);
  void Settle(const Target& target, Node& node);
  const Ways& WaysOf(const Owner& owner, const Target& target);
  Ways Through(const Use& use, const Way& of_user);
  Ways Entering(const Target& target, const Ways& asked);
  void Trace(const Target* target, Way way, const Assignment& build, Inner& inner);
  Formula IsFollowed(const Use& use);
  Formula IsLoaded(const Package& package);
  void AddWays(Ways& ways, Way from, const Transition& transition);

  // In target_shifts.cc.
  const Shift* ForHost(const Shift& outer, bool is_final);
  const Shift* After(const Shift& outer, const Pairs& settings,
                     const std::vector<std::string>& computed);
  Formula Shifted(const Shift* shift, Formula formula);
  Formula ShiftedTest(const Shift& shift, Binding test);

  PackageSet& loaded_;
  Flags& options_;
  FlagLogic& logic_;
  Conditions& conditions_;
  const Builds& builds_;
  BazelVersion version_;
  std::set<Shift> shifts_;
  const Shift* unshifted_;
  absl::node_hash_map<const Shift*, Translation<Logic, Formula>> translations_;
  absl::flat_hash_map<size_t, Formula> in_wildcard_;  // By a hash of the tags.
  bool has_uses_ = false;
  absl::node_hash_map<const Target*, Node> nodes_;
};

}  // namespace tfconfig::bazel
