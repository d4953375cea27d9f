// Writes many files as one. If the command is stopped between two, its next run does the rest.
#pragma once

#include "service/workspace/workspace.h"

namespace tfconfig {

inline constexpr string_view kJournalFile = "tfconfig.adopting";

bool WriteTogether(const Workspace& workspace, const std::vector<Revision>& revisions,
                   api::Report& report, Diagnostics& diagnostics);

// What a stopped run has left to do. Empty, perhaps with an error, if there is no such run.
std::optional<std::vector<Revision>> ReadJournal(const Workspace& workspace,
                                                 Diagnostics& diagnostics);

}  // namespace tfconfig
