// Makes a Bazel build's settings, macros and configs follow a catalogue, as far as that changes
// nothing. Its defines and flags stay the switches that they are.
#pragma once

#include "engine/adopt/bazel_comparison.h"
#include "engine/adopt/plan.h"
#include "engine/adopt/starlark_edits.h"
#include "engine/builds/bazel/catalogue_logic.h"

namespace tfconfig::adopt {

class BazelTakeover {
 public:
  // Leaves the options that can never move.
  explicit BazelTakeover(Plan& plan);

  // False if it has narrowed the plan, which then needs a new draft.
  bool PlanEdits(const importer::Draft& draft, const Catalogue& catalogue);

  const FileEdits& edits() const { return edits_; }

  // The options whose default and limits are still those of the hand-written selects.
  const std::set<std::string>& unbound() const { return unbound_; }

 private:
  struct Owner {
    std::string name;  // In the catalogue.
    std::string option;
    std::vector<std::string> keys;  // The labels of its generated keys, the best first.
    size_t conditions = 0;          // How many of those say more than how the switch is set.
    const Feature* feature = nullptr;
  };
  // A hand-written key, and the generated ones that match when it does.
  struct Replacement {
    const bazel::Target* target = nullptr;
    const starlark::Node* call = nullptr;
    const Owner* owner = nullptr;
    std::vector<size_t> equals;
  };

  std::string Obstacle(const std::string& option);
  void FindOwners(const importer::Draft& draft, const Catalogue& catalogue);
  std::vector<const Owner*> OwnersIn(Formula formula) const;
  void FindReplacements();
  bool KeepsEverySelect();
  void ReplaceMacros(const Catalogue& catalogue);
  void RemoveConfigWords();
  std::optional<Span> SwitchIn(const RcLine& line, const FeatureNames& names, bool on);

  Plan& plan_;
  bazel::Model& model_;
  BazelComparison comparison_;
  StarlarkFiles files_;
  std::string package_;
  bazel::GeneratedKeys keys_;
  std::deque<Owner> owners_;
  std::map<std::string, const Owner*> by_variable_;
  std::map<std::string, Replacement> replacements_;  // By label.
  FileEdits edits_;
  std::set<std::string> unbound_;
};

}  // namespace tfconfig::adopt
