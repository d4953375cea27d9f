// Turns formulas over Bazel's flags into facts over platforms and options.
#pragma once

#include "engine/builds/options/bazel_option.h"
#include "engine/logic/translation.h"

namespace tfconfig::options {

using Translator = Translation<Diagram, Fact>;

// Which formulas stand for a platform or an option.
class Glossary {
 public:
  // Finds the settings that are named for a platform, and notes them in `build`.
  Glossary(const BazelInput& input, Diagram& diagram, BazelBuild& build);

  // With `is_explicit`, every option is taken as set by hand to the value that it has.
  void AddSwitches(const std::vector<BazelOption>& switches, bool is_explicit);

  // `subject` is the switch whose workings are looked into, and `state` overrides the defaults.
  Translator Translate(const BazelOption* subject = nullptr, Assignment state = {}) const;

  // Where a plain build has that value.
  Fact ByDefault(const Binding& setting) const;

 private:
  struct Entry {
    Fact fact;
    const BazelOption* owner = nullptr;
  };

  const BazelInput& input_;
  Diagram& diagram_;
  absl::flat_hash_map<Formula, Entry> entries_;
};

}  // namespace tfconfig::options
