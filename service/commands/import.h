// Writes a first catalogue for a project. It never replaces one.
#pragma once

#include "engine/host/host.h"
#include "service/api/import.pb.h"
#include "service/api/report.pb.h"

namespace tfconfig {

api::Report Import(Host& host, const api::ImportRequest& request);

}  // namespace tfconfig
