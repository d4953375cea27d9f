// Which folder is the workspace, when the user has not named one.
#pragma once

#include <optional>
#include <string>

#include "engine/host/host.h"

namespace tfconfig {

struct Root {
  std::string folder;
  // Relative to it. Set if the search passed a tfconfig.yaml that was generated into this folder.
  std::string passed_catalogue;
};

// The nearest folder from `start` upwards with tfconfig.yaml, one of bazel::kWorkspaceFiles or the
// outputs of a catalogue; else `start`. A catalogue takes the search to the folder that has its
// outputs, and so does `typed_catalogue` if that is a subproject.
Root FindRoot(const Host& host, const std::string& start, const std::string& typed_catalogue);

// The nearest folder upwards whose CMakeLists.txt can be the top one. Empty if there is none.
std::string TopOfCmakeProject(const Host& host);

// That folder, or its subproject with `typed_catalogue`. Empty if FindRoot has a mark to go by.
std::string UnmarkedCmakeRoot(const Host& host, const std::string& typed_catalogue);

// The top of Bazel's workspace, if that is the folder or lies above it in the same repository.
std::optional<std::string> BazelTopOf(const Host& host, std::string folder);

}  // namespace tfconfig
