// How an operation ends.
#pragma once

#include "absl/functional/function_ref.h"
#include "engine/base/diagnostic.h"
#include "service/api/report.pb.h"

namespace tfconfig {

// The values are the exit codes.
enum class Outcome { kFine = 0, kNo = 1, kBadInput = 2 };

inline constexpr string_view kRefusalRule = "unsatisfiable";

// Runs the body of an operation, and completes its report with the outcome and the diagnostics.
api::Report RunOperation(absl::FunctionRef<Outcome(api::Report&, Diagnostics&)> body);

// For a fault in the command line itself.
Outcome UsageError(Diagnostics& diagnostics, std::string message, std::string help);
api::Report UsageReport(const std::string& message, const std::string& help);

}  // namespace tfconfig
