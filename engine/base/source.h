// Input files, and positions in them. Every parsed value keeps a Location or a Span.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig {

class SourceFile;

// Counts from 1; the column counts bytes. The default means "not from a file".
struct Location {
  const SourceFile* file = nullptr;
  int line = 0;
  int column = 0;
};

class SourceFile {
 public:
  // `name` is what messages call the file: its path relative to the workspace.
  SourceFile(std::string name, std::string text);

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }

  // Without its line end or a byte order mark. Empty past the end of the file.
  string_view Line(int line) const;

  size_t OffsetOf(const Location& location) const;
  Location LocationOf(size_t offset) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<size_t> line_starts_;
};

// The bytes from `begin` to just before `end`. Syntax nodes keep one, as it costs nothing to make.
struct Span {
  Span() = default;
  Span(const SourceFile* in, size_t first, size_t past_last)
      : file(in), begin(first), end(past_last) {}

  const SourceFile* file = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  Location location() const { return file == nullptr ? Location() : file->LocationOf(begin); }
  bool operator==(const Span&) const = default;
  template <typename H>
  friend H AbslHashValue(H hash, const Span& span) {
    return H::combine(std::move(hash), span.file, span.begin, span.end);
  }
};

inline string_view TextOf(const Span& span) {
  return string_view(span.file->text()).substr(span.begin, span.end - span.begin);
}

// Keeps files alive, at a fixed address, for the Locations that point into them.
class SourceSet {
 public:
  const SourceFile& Add(std::string name, std::string text);
  const std::vector<std::unique_ptr<SourceFile>>& files() const { return files_; }

 private:
  std::vector<std::unique_ptr<SourceFile>> files_;
};

// "features/nccl.yaml:5", or the file alone for line 0.
std::string FileAndLine(string_view file, int line);
std::string FileAndLine(const Location& location);

}  // namespace tfconfig
