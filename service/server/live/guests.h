// What a client without the token is not told. Its snapshot knows no setting of this machine, so
// what is left to take out here is the text of files.
#pragma once

#include "service/api/serve.pb.h"
#include "service/server/live/live_project.h"

namespace tfconfig {

// No line, edit or diff stays. A message can quote any part of its file, so one about a file other
// than the catalogue, which guests may know, keeps only its rule, its severity and its place.
void WithholdQuotes(const ProjectState& snapshot, api::Report& report);
void WithholdQuotes(const ProjectState& snapshot, api::FlagsReport& report);

}  // namespace tfconfig
