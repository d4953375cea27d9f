// Settings as parts of a report.
#pragma once

#include "engine/configure/values.h"
#include "service/api/report.pb.h"
#include "service/workspace/saved_requests.h"

namespace tfconfig {

// Each setting's value, and where that came from.
void DescribeSettings(const SettingValues& values, api::Report& report);

// Adds what the catalogue says of each, after DescribeSettings.
void DefineSettings(const SettingValues& values, api::Report& report);

void DefineSetting(const SettingValues& values, SettingId id, api::Setting& setting);

// For a local setting. The report then holds that alone.
void ExplainSetting(const SettingValues& values, const SavedRequests& saved, SettingId id,
                    api::Report& report);

}  // namespace tfconfig
