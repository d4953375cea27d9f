// Runs lint on a workspace in memory.
#pragma once

#include <string>
#include <vector>

#include "service/api/lint.pb.h"
#include "service/api/report.pb.h"
#include "tests/support/fake_host.h"

namespace tfconfig {

// Adds WORKSPACE, and a package //c with a setting for each of the defines a, b and c being 1.
Files WithSettings(Files files);

api::Report LintFiles(const Files& files, const api::LintRequest& request = {});

// Each as "app/BUILD:3 error ambiguous-select --config=a".
std::vector<std::string> Findings(const api::Report& report);
inline std::vector<std::string> Findings(const Files& files) { return Findings(LintFiles(files)); }

}  // namespace tfconfig
