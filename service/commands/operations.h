// One operation for each command. None prints or exits: all that went wrong is in the Report.
#pragma once

#include "engine/host/host.h"
#include "service/api/adopt.pb.h"
#include "service/api/import.pb.h"
#include "service/api/lint.pb.h"
#include "service/api/operations.pb.h"
#include "service/api/report.pb.h"
#include "service/commands/configure/ask.h"

namespace tfconfig {

// enable, disable, reset and set.
api::Report Change(Host& host, const api::ChangeRequest& request);

// `ask` is empty if there is nobody to ask.
api::Report Configure(Host& host, const api::ConfigureRequest& request, const Ask& ask);

api::Report Check(Host& host, const api::CheckRequest& request);
api::Report List(Host& host, const api::ListRequest& request);
api::Report Why(Host& host, const api::WhyRequest& request);
api::Report Matrix(Host& host, const api::MatrixRequest& request);
api::Report Diff(Host& host, const api::DiffRequest& request);
api::Report Generate(Host& host, const api::GenerateRequest& request);
api::Report Lint(Host& host, const api::LintRequest& request);
api::Report EmitText(Host& host, const api::EmitRequest& request);

// Writes a first catalogue for a project. It never replaces one.
api::Report Import(Host& host, const api::ImportRequest& request);

// Moves a project's options to its catalogue, and edits its builds to use that. Only a test turns
// `compares` off, to show that it would notice a build that changes.
api::Report Adopt(Host& host, const api::AdoptRequest& request, bool compares = true);

}  // namespace tfconfig
