// Searches a workspace for what `generate` once wrote, wherever the catalogue now sends it.
#pragma once

#include <vector>

#include "service/workspace/project.h"

namespace tfconfig {

// A whole file, or a region of one.
struct GeneratedPiece {
  Place place;
  const Emitter* region = nullptr;
  std::string first_line;
};

// Passes over other workspaces and CMake's build folders.
std::vector<GeneratedPiece> FindGeneratedPieces(const Workspace& workspace);

// Those that this catalogue wrote where they lie, and that are no longer among its outputs.
std::vector<GeneratedPiece> FindLeftovers(const Project& project);

void ReportLeftover(const GeneratedPiece& piece, Diagnostics& diagnostics);

}  // namespace tfconfig
