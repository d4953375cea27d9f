// Turns formulas over Bazel's flags into facts over platforms and options.
#pragma once

#include "engine/builds/options/bazel_switch.h"

namespace tfconfig::options {

// Which formulas stand for a platform or an option.
class Glossary {
 public:
  // Finds the settings that are named for a platform, and notes them in `build`.
  Glossary(const BazelInput& input, Diagram& diagram, BazelBuild& build);

  // With `is_explicit`, every option is taken as set by hand to the value that it has.
  void AddSwitches(const std::vector<Switch>& switches, bool is_explicit);

  // Where a plain build has that value.
  Fact ByDefault(const bazel::Setting& setting) const;

 private:
  friend class Translator;
  struct Entry {
    Fact fact;
    const Switch* owner = nullptr;
  };

  const BazelInput& input_;
  Diagram& diagram_;
  absl::flat_hash_map<bazel::Formula, Entry> entries_;
};

class Translator {
 public:
  // `subject` is the switch whose workings are looked into, and `state` overrides the defaults.
  explicit Translator(const Glossary& glossary, const Switch* subject = nullptr,
                      bazel::Assignment state = {})
      : glossary_(glossary), subject_(subject), state_(std::move(state)) {}

  Fact operator()(bazel::Formula formula);

 private:
  // Empty if it has yet to be worked out from its operands.
  std::optional<Fact> Known(bazel::Formula formula) const;
  Fact FromOperands(const bazel::Logic::Node& node);

  const Glossary& glossary_;
  const Switch* subject_;
  bazel::Assignment state_;
  absl::flat_hash_map<bazel::Formula, Fact> facts_;
};

}  // namespace tfconfig::options
