// The values that users give to settings, and those that the last `configure` left.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/configure/values.h"
#include "service/answers/rc_values.h"
#include "service/workspace/project.h"

namespace tfconfig {

using Assignments = std::map<SettingId, Given>;

// Values in place of the saved ones, for one answer. An empty one leaves the saved value out.
using TriedValues = std::map<SettingId, std::optional<Given>>;

// By its name, or by one of its variables.
std::optional<SettingId> FindSetting(const Catalogue& catalogue, const std::string& name);

// No value is settled yet.
SettingValues NewSettingValues(const Project& project, const Configuration& solution);

// Puts `given.value` into its kept form, and checks it against the choices. A relative path starts
// at the workspace if it was saved, and else at the current folder. Empty after an error.
std::optional<Given> ReadGiven(const Project& project, const Setting& setting, Given given,
                               Diagnostics& diagnostics);

// An error that names the setting as the user did, and is placed where they gave it.
Diagnostic& ReportBadValue(const Setting& setting, const Given& given, const ValueFault& fault,
                           Diagnostics& diagnostics);

// From NAME=VALUE. Paths must exist.
Assignments ReadAssignments(const Project& project,
                            const google::protobuf::RepeatedPtrField<std::string>& words,
                            Diagnostics& diagnostics);

std::optional<Given> SavedValue(const Project& project, const SavedRequests& saved,
                                const Setting& setting, Diagnostics& diagnostics);

// The saved value, or the one that the last `configure` took from the environment, which beats it.
std::optional<Given> OwnValue(const Project& project, const SavedRequests& saved,
                              const Setting& setting, Diagnostics& diagnostics);

std::optional<Given> ValueInRc(const Project& project, const RcValues& in_rc, SettingId id,
                               Diagnostics& diagnostics);

// A value for a setting that is gone stays in the file, as a request does.
void WarnOfUnknownSettings(const Settings& settings, const SavedRequests& saved,
                           Diagnostics& diagnostics);

// From the saved file and the rc files. What would need a new look at the machine is left pending.
SettingValues RecallSettings(const Project& project, const SavedRequests& saved,
                             const Configuration& solution, Diagnostics& diagnostics,
                             const TriedValues& tried = {});

// What the last `configure` found for a setting that has begun, if it had the same query.
std::optional<Detection> RecordedDetection(const SavedRequests& saved, const SettingValues& values,
                                           SettingId id);

// What RecallSettings needs of these values, as entries of `found: settings:`.
YamlNode RecordSettings(const SettingValues& values);

// Says what needs `configure`: all that is pending, or only what was not so in `earlier`.
void NotePending(const SettingValues& values, const SettingValues* earlier,
                 const api::Context& context, Diagnostics& diagnostics);

// A command beats the variables that `configure` read, so these features and settings lose theirs.
void ForgetEnvironment(SavedRequests& saved, const std::vector<std::string>& names,
                       Diagnostics& diagnostics);

}  // namespace tfconfig
