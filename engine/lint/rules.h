// Each of these is a file in rules/, a row in rules.cc, and a section of docs/lint-rules.md.
#pragma once

#include "engine/lint/context.h"

namespace tfconfig::lint {

void CheckAmbiguousSelect(Context& context);
void CheckCmakeDrift(Context& context);
void CheckConfigCycle(Context& context);
void CheckDeadBranch(Context& context);
void CheckDuplicateLabel(Context& context);
void CheckFeatureDrift(Context& context);
void CheckInvertedSwitch(Context& context);
void CheckLoadCycle(Context& context);
void CheckMissingImport(Context& context);
void CheckNestedSelect(Context& context);
void CheckNoMatchingCondition(Context& context);
void CheckNotChecked(Context& context);
void CheckOverruledConstraint(Context& context);
void CheckStaleOutput(Context& context);
void CheckSyntaxError(Context& context);
void CheckUndefinedConfig(Context& context);
void CheckUnknownCondition(Context& context);
void CheckUnknownSymbol(Context& context);
void CheckUnusedSwitch(Context& context);

}  // namespace tfconfig::lint
