// Writes a first catalogue for a project. It never replaces one.
#pragma once

#include "engine/host/host.h"
#include "service/api/import.pb.h"
#include "service/api/report.pb.h"

namespace tfconfig {

// The rules of its notes: a guess about a feature, and something that became none.
inline constexpr string_view kImportDoubtRule = "import-doubt";
inline constexpr string_view kNotImportedRule = "not-imported";

api::Report Import(Host& host, const api::ImportRequest& request);

}  // namespace tfconfig
