// The baseline: findings that a project knows of and lets pass, so that it can adopt lint today.
#pragma once

#include "engine/lint/lint.h"
#include "service/api/lint.pb.h"
#include "service/workspace/workspace.h"

namespace tfconfig {

inline constexpr string_view kBaselineFile = "tfconfig.baseline.json";

// Empty after an error.
std::optional<api::Baseline> ParseBaseline(const std::string& path, const std::string& text,
                                           Diagnostics& diagnostics);

std::string BaselineText(const std::vector<lint::Finding>& findings);

// Removes a finding for each entry that has one. Returns how many it removed.
int ApplyBaseline(const api::Baseline& baseline, std::vector<lint::Finding>& findings);

}  // namespace tfconfig
