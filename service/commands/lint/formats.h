// Findings in the forms that code hosts read.
#pragma once

#include <string>

#include "service/api/report.pb.h"

namespace tfconfig {

// Workflow commands, which GitHub Actions shows as annotations.
std::string GithubAnnotations(const api::Report& report);

// SARIF 2.1.0. `version` is that of tfconfig.
std::string Sarif(const api::Report& report, const std::string& version);

}  // namespace tfconfig
