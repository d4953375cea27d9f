// What is true on which platforms under which options, as a reduced decision diagram. Equal facts
// are one node, so it is cheap to ask whether a branch can be taken and what a fact depends on.
//
//   const Fact gpu = diagram.NewOption("GPU") & !diagram.On(windows);
#pragma once

#include <cstdint>
#include <functional>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "engine/base/budget.h"

namespace tfconfig {

// A bit for each platform: see platform_sets.h.
using PlatformSet = uint64_t;
inline constexpr PlatformSet kEveryPlatform = ~PlatformSet{0};

class Diagram;

class Fact {
 public:
  Fact() = default;  // False.
  static Fact Constant(bool truth) { return {nullptr, truth ? 1 : 0}; }

  bool is_false() const { return id_ == 0; }
  bool is_true() const { return id_ == 1; }
  bool operator==(const Fact& other) const { return id_ == other.id_; }

  template <typename H>
  friend H AbslHashValue(H hash, Fact fact) {
    return H::combine(std::move(hash), fact.id_);
  }

  Fact operator!() const;
  Fact operator&(Fact other) const { return Choose(other, {}); }
  Fact operator|(Fact other) const { return Choose(Constant(true), other); }
  Fact operator^(Fact other) const { return Choose(!other, other); }
  Fact& operator&=(Fact other) { return *this = *this & other; }
  Fact& operator|=(Fact other) { return *this = *this | other; }
  Fact Choose(Fact if_true, Fact if_false) const;
  bool Implies(Fact other) const { return Choose(other, Constant(true)).is_true(); }

  // The newest variable that it depends on, or kNoVariable. The variable of NewOption's fact.
  static constexpr int kNoVariable = -1;
  int variable() const;
  std::set<int> Variables() const;

  Fact With(int variable, bool value) const;
  Fact Substituted(absl::FunctionRef<Fact(int variable)> replacement) const;

  // It holds for some values of these variables.
  Fact Without(const std::set<int>& variables) const;

  // Where some values of the variables make it true.
  PlatformSet Possible() const;

  // These three remove the unknowns: it holds for some of their values, for all, or when all are
  // false.
  Fact Perhaps() const;
  Fact Surely() const { return !(!*this).Perhaps(); }
  Fact Usually() const;

 private:
  friend class Diagram;
  Fact(Diagram* diagram, int id) : diagram_(diagram), id_(id) {}
  Fact Fold(absl::FunctionRef<Fact(int variable, Fact low, Fact high)> join) const;

  Diagram* diagram_ = nullptr;  // May be null for a constant.
  int id_ = 0;
};

class Diagram {
 public:
  Diagram();
  Diagram(const Diagram&) = delete;
  Diagram& operator=(const Diagram&) = delete;

  Fact On(PlatformSet platforms);
  Fact NewOption(const std::string& name);
  // Something that only the machine that builds knows. There is one for each key.
  Fact Unknown(const std::string& key, const std::string& name);
  // One of a few that all facts share, and that therefore never makes a fact be blurred.
  Fact Basic(const std::string& name);
  Fact Variable(int variable) { return {this, Node(variable, 0, 1)}; }

  // For a Translation.
  static Fact Not(Fact operand) { return !operand; }
  static Fact And(const std::vector<Fact>& operands) {
    return std::accumulate(operands.begin(), operands.end(), Fact::Constant(true), std::bit_and());
  }
  static Fact Or(const std::vector<Fact>& operands) {
    return std::accumulate(operands.begin(), operands.end(), Fact(), std::bit_or());
  }

  // A fact that depends on many unknowns, with one new unknown in their place. What is sure and
  // what is possible stay the same, and later facts stay small.
  Fact Blurred(Fact fact);

  // From now on Blurred also gives up on a fact with many cases, and puts an opaque unknown in its
  // place, of which nothing at all is known.
  void GiveUpOnTangles() { gives_up_ = true; }
  Fact Untangled(Fact fact);
  bool IsOpaque(int variable) const { return variables_[variable].is_opaque; }
  bool IsBlur(int variable) const { return IsUnknown(variable) && KeyOf(variable).empty(); }

  const std::string& NameOf(int variable) const { return variables_[variable].name; }
  const std::string& KeyOf(int variable) const { return variables_[variable].key; }
  bool IsBasic(int variable) const { return variables_[variable].is_basic; }
  bool IsUnknown(int variable) const { return variables_[variable].is_unknown; }

  // Throws PastCap once it is time to stop making facts, so that there is room left to ask about
  // them. `subject` starts the message.
  void CheckRoom(string_view subject) const;
  int64_t steps_left() const { return budget_.left(); }
  // That room has run out too: an operation has thrown PastCap, and others will.
  bool has_failed() const { return has_failed_; }
  // Says what the next facts are about, and so where such a failure is reported.
  void WorkOn(const Location& at) { place_ = at; }

 private:
  friend class Fact;

  struct Decision {
    int variable = Fact::kNoVariable;
    int low = 0;
    int high = 0;
    PlatformSet possible = 0;
    // The most variables, and the most unknowns, that one path tests.
    int height = 0;
    int unknowns = 0;
    int paths = 1;  // Up to the number that makes a tangle.
  };
  struct VariableInfo {
    std::string name;
    bool is_unknown = false;
    std::string key;
    bool is_basic = false;
    bool is_opaque = false;
  };

  // A visit to a node takes one step.
  void Spend(int steps, int depth);
  int Node(int variable, int low, int high);
  int Choose(int test, int if_true, int if_false, int depth = 0);

  std::vector<Decision> nodes_;
  std::vector<VariableInfo> variables_;
  absl::flat_hash_map<PlatformSet, int> leaves_;
  absl::flat_hash_map<std::string, int> unknowns_;
  absl::flat_hash_map<int, Fact> blurred_;
  absl::flat_hash_map<std::tuple<int, int, int>, int> decisions_;
  absl::flat_hash_map<std::tuple<int, int, int>, int> choices_;
  Budget budget_{2 * caps::kDiagramSteps, "it takes"};
  int height_ = 0;  // It bounds the depth of every recursion here.
  bool has_failed_ = false;
  bool gives_up_ = false;
  Location place_;
};

}  // namespace tfconfig
