#include "engine/base/table_row.h"
#include "engine/lint/lint.h"

namespace tfconfig::lint {

std::span<const LintRule* const> LintRules() {
  static const LintRule* const kAll[] = {
      TFCONFIG_ROW(const LintRule, kAmbiguousSelect),
      TFCONFIG_ROW(const LintRule, kNoMatchingCondition),
      TFCONFIG_ROW(const LintRule, kDuplicateLabel),
      TFCONFIG_ROW(const LintRule, kNestedSelect),
      TFCONFIG_ROW(const LintRule, kUnknownCondition),
      TFCONFIG_ROW(const LintRule, kUnknownSymbol),
      TFCONFIG_ROW(const LintRule, kUndefinedConfig),
      TFCONFIG_ROW(const LintRule, kConfigCycle),
      TFCONFIG_ROW(const LintRule, kMissingImport),
      TFCONFIG_ROW(const LintRule, kLoadCycle),
      TFCONFIG_ROW(const LintRule, kSyntaxError),
      TFCONFIG_ROW(const LintRule, kBadRcLine),
      TFCONFIG_ROW(const LintRule, kUnknownTarget),
      TFCONFIG_ROW(const LintRule, kMissingFile),
      TFCONFIG_ROW(const LintRule, kMalformedDefine),
      TFCONFIG_ROW(const LintRule, kForeignFlag),
      TFCONFIG_ROW(const LintRule, kGuardBypass),
      TFCONFIG_ROW(const LintRule, kDeadOption),
      TFCONFIG_ROW(const LintRule, kImpossibleSetting),
      TFCONFIG_ROW(const LintRule, kMisspelledMacro),
      TFCONFIG_ROW(const LintRule, kSourceDrift),
      TFCONFIG_ROW(const LintRule, kMinimumVersion),
      TFCONFIG_ROW(const LintRule, kUnanchoredLabel),
      TFCONFIG_ROW(const LintRule, kDeadBranch),
      TFCONFIG_ROW(const LintRule, kOverruledConstraint),
      TFCONFIG_ROW(const LintRule, kInvertedSwitch),
      TFCONFIG_ROW(const LintRule, kUnusedSwitch),
      TFCONFIG_ROW(const LintRule, kStaleOutput),
      TFCONFIG_ROW(const LintRule, kFeatureDrift),
      TFCONFIG_ROW(const LintRule, kCmakeDrift),
      TFCONFIG_ROW(const LintRule, kOneSidedOption),
      TFCONFIG_ROW(const LintRule, kUnreadOption),
      TFCONFIG_ROW(const LintRule, kNotChecked),
  };
  return kAll;
}

}  // namespace tfconfig::lint
