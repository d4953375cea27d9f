// Files that the build puts into the binary: features/, the page, the runtimes of the generated
// files, and the schema with its comments.
#pragma once

#include <optional>
#include <span>

#include "engine/base/text.h"

namespace tfconfig {

struct EmbeddedFile {
  string_view path;  // Such as "features/nccl.yaml".
  string_view content;
};

// Sorted by path.
std::span<const EmbeddedFile> EmbeddedFiles();

inline std::optional<string_view> ReadEmbedded(string_view path) {
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    if (file.path == path) return file.content;
  }
  return std::nullopt;
}

}  // namespace tfconfig
