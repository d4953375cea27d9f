// The catalogue's limits on the values of settings.
#pragma once

#include "engine/configure/values.h"
#include "service/api/operations.pb.h"

namespace tfconfig {

// Reports each limit that does not hold. The values must all be settled.
void CheckLimits(const SettingValues& values, Diagnostics& diagnostics);

// What `configure` will say of one setting, as far as can be told without a look at the machine.
// Nothing is an error yet, as it is none to `tfconfig set`.
void PreviewChecks(const SettingValues& values, SettingId id, const api::Context& context,
                   Diagnostics& diagnostics);

}  // namespace tfconfig
