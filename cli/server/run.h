#pragma once

#include "cli/command.h"

namespace tfconfig {

// Prints the URL and serves until a signal comes. The report is then empty; else it says why the
// server could not start. A program links run.cc or linux_hand_over.cc: see cmake/programs.cmake.
api::Report RunServer(Host& host, const Arguments& arguments);

}  // namespace tfconfig
