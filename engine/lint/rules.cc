#include "engine/lint/rules.h"

namespace tfconfig::lint {

std::span<const LintRule> LintRules() {
  static constexpr LintRule kRules[] = {
      {"ambiguous-select", "Two keys of a select match at once", CheckAmbiguousSelect},
      {"no-matching-condition", "No key of a select matches, and it has no default",
       CheckNoMatchingCondition},
      {"duplicate-label", "An attribute gets the same label twice", CheckDuplicateLabel},
      {"nested-select", "A select stands where Bazel needs a plain value", CheckNestedSelect},
      {"unknown-condition", "A key names nothing, or something that is no condition",
       CheckUnknownCondition},
      {"unknown-symbol", "A name is loaded or used, but not defined", CheckUnknownSymbol},
      {"undefined-config", "A --config names no config", CheckUndefinedConfig},
      {"config-cycle", "Configs or rc files include each other", CheckConfigCycle},
      {"missing-import", "An rc file imports one that is not there", CheckMissingImport},
      {"load-cycle", ".bzl files load each other", CheckLoadCycle},
      {"syntax-error", "Bazel or CMake cannot read a file as it is written", CheckSyntaxError},
      {"dead-branch", "A branch of a select can never be chosen", CheckDeadBranch},
      {"overruled-constraint", "Two platform keys overlap, and one wins by accident",
       CheckOverruledConstraint},
      {"inverted-switch", "Setting a switch to false turns the thing on", CheckInvertedSwitch},
      {"unused-switch", "An rc file sets a define that nothing reads", CheckUnusedSwitch, false},
      {"stale-output", "A generated file differs from the catalogue", CheckStaleOutput},
      {"feature-drift", "A select builds a feature where the catalogue rules it out",
       CheckFeatureDrift},
      // After the others, as it gives defines further values, which the search for witnesses would
      // try.
      {"cmake-drift", "The CMake and Bazel builds differ in an option, a C macro or a default",
       CheckCmakeDrift},
      // Last, as any rule may meet a limit.
      {"not-checked", "Something could not be read, or passes a limit", CheckNotChecked},
  };
  return kRules;
}

}  // namespace tfconfig::lint
