// The CMake build of a workspace: where it is, and its options.
#pragma once

#include "engine/builds/bazel/file_tree.h"
#include "engine/builds/cmake/project.h"
#include "engine/builds/options/option.h"

namespace tfconfig::options {

// The workspace's own files whose names pass the test: not those in build folders, or in folders
// that are projects of their own. The nearer to the top, the earlier.
std::vector<std::string> OwnFiles(const bazel::FileTree& tree,
                                  absl::FunctionRef<bool(string_view)> test);

bool IsCmakeFile(string_view name);

// The workspace itself, cmake/ or a folder such as build/cmake/, if it has a CMakeLists.txt.
std::optional<std::string> FindCmakeFolder(const bazel::FileTree& tree);

Build CmakeBuildOf(const cmake::Project& project, Diagram& diagram);

}  // namespace tfconfig::options
