// Changes to a project's hand-written files, which keep their comments, layout and line ends.
#pragma once

#include <map>

#include "engine/base/place.h"

namespace tfconfig::adopt {

// Whole lines that go. In all the files that this is for, a comment starts with '#'.
struct Cut {
  Span at;
  std::vector<std::string> comments;  // Those inside it, which stay.
  std::vector<std::string> names;     // Of what has moved to the catalogue.
  bool needs_pointer = false;         // Its block would be left empty.
  std::string replacement;            // A line to put there.
};

class FileEdits {
 public:
  void Replace(const Span& span, string_view text);
  // `lines` ends with a line end, and goes after the line that holds the end of `span`.
  void InsertAfter(const Span& span, string_view lines);
  // A comment that would be left without its subject gets a line that points to the catalogue. The
  // cuts are of one file, and in its order.
  void Remove(std::vector<Cut> cuts, string_view catalogue);
  void Add(const FileEdits& other);

  // The new text of each file that changes, by its path.
  std::map<std::string, std::string> Texts() const;

  // An offset in a new text, as one in the old.
  size_t OldOffset(const std::string& path, size_t offset) const;
  int NewLine(const std::string& path, int line) const;

 private:
  struct File {
    const SourceFile* source = nullptr;
    std::vector<Edit> edits;  // In the order of the text.
  };

  std::map<std::string, File> files_;
};

size_t StartOfLine(const SourceFile& file, size_t offset);
size_t EndOfLine(const SourceFile& file, size_t offset);  // Past its line end.

// The comments in a span, outside the words, which are in order.
std::vector<std::string> CommentsIn(const Span& span, const std::vector<Span>& words);

// The text with these lines added, after an empty one.
std::string WithLinesAtEnd(string_view text, string_view lines);

}  // namespace tfconfig::adopt
