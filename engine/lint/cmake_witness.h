// Finds the platform and the fewest -D flags with which something goes wrong in a CMake project.
#pragma once

#include "engine/builds/cmake/project.h"
#include "engine/lint/mention_index.h"
#include "engine/lint/witness.h"

namespace tfconfig::lint {

class CmakeWitnessFinder {
 public:
  // All must outlive this. The texts are those of the CMake files that ran, and of the others.
  CmakeWitnessFinder(const cmake::Project& project, Diagram& diagram, const PlatformTable& table,
                     const MentionIndex& text, const MentionIndex& other_text,
                     const std::vector<Platform>& offered);

  // A configuration that the project does not refuse, in which `is_reached` holds, and `is_wrong`
  // holds whatever the machine has. Throws PastCap if the diagram has no room left.
  std::optional<Witness> Find(Fact is_reached, Fact is_wrong = Fact::Constant(true));

  // That CMake is of the release which cmake_minimum_required() names. Else it is a recent one.
  Fact is_oldest() const { return is_oldest_; }

  // Whether nobody but the user can set a variable that the project has not set.
  bool IsLeftToUser(const std::string& variable) const;

 private:
  // What a user can change: an option, one value of another variable, or the compiler.
  struct Knob {
    std::string variable;  // Empty for a circumstance.
    std::string text;      // The value or the circumstance. Empty for an option.
    Fact default_on;
    bool is_offered = false;  // The project declares it.
  };
  struct Row {
    Platform platform;
    Fact is_there;
    Severity weight;
  };
  struct Solution {
    Witness witness;
    const Row* row;
    std::set<int> changed;  // The knobs.
    Fact rest;              // What the unknowns then have to be.
  };
  using Values = std::vector<std::pair<std::string, Fact>>;  // Each with when the user gives it.

  void AddRows(const MentionIndex& text, const std::vector<Platform>& offered);
  Fact NewKnob(Knob knob);
  const Values& ValuesOf(const std::string& variable);
  Fact StandInFor(int unknown);
  Fact InKnobs(Fact fact);
  Fact InChanges(Fact fact);
  Fact Settled(Fact fact, const Row& row, const std::set<int>& changed);
  std::optional<Solution> Solve(Fact fault, Fact refused);
  std::optional<Solution> Cheapest(Fact fault, Fact detailed, Severity least);
  Witness Present(const Row& row, const std::set<int>& changed, Fact detailed);

  const cmake::Project& project_;
  Diagram& diagram_;
  const PlatformTable& table_;
  const MentionIndex& other_text_;
  std::vector<Row> rows_;
  std::map<int, Knob> knobs_;  // By the diagram's variable.
  std::map<std::string, const cmake::CacheEntry*> text_options_;
  std::set<std::string> own_prefixes_;
  std::set<std::string> foreign_prefixes_;
  bool has_foreign_code_ = false;
  Fact is_oldest_;

  std::map<std::string, Values> values_;
  std::map<int, Fact> stand_ins_;
  std::map<int, Fact> in_changes_;
  absl::flat_hash_map<Fact, Fact> in_knobs_;
  absl::flat_hash_map<Fact, std::optional<Witness>> known_;  // By the fault.
};

}  // namespace tfconfig::lint
