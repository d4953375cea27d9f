#include "engine/base/place.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

// A line with NUL bytes is UTF-16 or binary: showing its bytes would help nobody.
bool CanBeShown(string_view line) {
  constexpr size_t kLongestShown = 2000;
  return line.size() <= kLongestShown && !absl::StrContains(line, '\0');
}

int CharacterAt(const Location& at) {
  const string_view line = at.file->Line(at.line);
  if (at.column == 0 || !CanBeShown(line)) return at.column;
  return Width(Printable(line.substr(0, at.column - 1))) + 1;
}

}  // namespace

Place::Place(const Location& location) {
  if (location.file == nullptr) return;
  file = location.file->name();
  line = location.line;
  column = CharacterAt(location);
  const string_view text = location.file->Line(line);
  if (column > 0 && CanBeShown(text)) source_line = Printable(text);
}

Place::Place(const Span& span) : Place(span.location()) {
  if (span.end <= span.begin) return;
  const Location end = span.file->LocationOf(span.end);
  end_line = end.line;
  end_column = CharacterAt(end);
}

std::string Edited(string_view text, const std::vector<Edit>& edits) {
  std::string result;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    absl::StrAppend(&result, text.substr(copied, edit.begin - copied), edit.text);
    copied = edit.end;
  }
  absl::StrAppend(&result, text.substr(copied));
  return result;
}

}  // namespace tfconfig
