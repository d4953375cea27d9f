// Whether a file that a build names is missing for good.
#pragma once

#include <optional>
#include <string>

#include "engine/builds/bazel/file_tree.h"

namespace tfconfig::lint {

struct Context;

struct Absence {
  std::string in_other_case;  // The path of one that differs only in that.
  std::string similar;        // Else the name of a file beside it that may be meant.
};

// Whether the tree has any source, or for a C or C++ file any of those. Build files are also kept
// apart from their sources, as an overlay in a registry is.
bool HasSourcesLike(Context& context, string_view path);

// Likewise if it lacks more of the sources that every build needs than it has.
bool IsOverlay(const bazel::FileTree& tree, size_t absent_sources);

// Empty if it is there, or will be once the workspace is set up. `path` is relative to that.
std::optional<Absence> AbsenceOf(Context& context, const std::string& path);

}  // namespace tfconfig::lint
