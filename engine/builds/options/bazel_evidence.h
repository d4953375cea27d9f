// What selects show of one switch: where it changes something, and whether it is on by default.
#pragma once

#include "engine/builds/options/bazel_facts.h"

namespace tfconfig::options {

class Evidence {
 public:
  Evidence(const Glossary& glossary, const BazelOption& one)
      : on_(glossary.Translate(&one, one.StateFor(true))),
        off_(glossary.Translate(&one, one.StateFor(false))),
        unset_(glossary.Translate(&one)) {}

  // False if the switch changes nothing in it.
  bool Add(const bazel::Select& select, const bazel::Matching& matching);

  // Replaces what the selects have shown.
  void ReadVerdict(Formula verdict);

  // Whether the select follows only this switch, and yields nothing or `if_false` when it is off.
  bool IsPlainChoice(const bazel::Select& select, const bazel::Matching& matching);

  // Sets the option's default and limits. False if nothing has been shown.
  bool Conclude(Option& option) const;

 private:
  Translator on_;
  Translator off_;
  Translator unset_;

  Fact available_;
  Fact matters_;
  // Where some select treats an unset switch as on, and where some does not.
  Fact unset_is_on_;
  Fact unset_is_not_on_;
  bool ignores_off_ = false;
};

}  // namespace tfconfig::options
