#include "engine/base/source.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig {

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
  line_starts_.push_back(text_.size() - WithoutBom(text_).size());
  for (size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(end + 1);
  }
}

string_view SourceFile::Line(int line) const {
  if (line < 1) return {};
  const size_t start = OffsetOf({this, line, 1});
  const string_view whole = string_view(text_).substr(start, OffsetOf({this, line + 1, 1}) - start);
  return absl::StripSuffix(absl::StripSuffix(whole, "\n"), "\r");
}

size_t SourceFile::OffsetOf(const Location& location) const {
  if (location.line < 1 || location.line > std::ssize(line_starts_)) return text_.size();
  return std::min(text_.size(), line_starts_[location.line - 1] + std::max(location.column, 1) - 1);
}

Location SourceFile::LocationOf(size_t offset) const {
  offset = std::max(offset, line_starts_.front());
  const auto next = std::ranges::upper_bound(line_starts_, offset);
  return {this, static_cast<int>(next - line_starts_.begin()),
          static_cast<int>(offset - *(next - 1)) + 1};
}

const SourceFile& SourceSet::Add(std::string name, std::string text) {
  return *files_.emplace_back(std::make_unique<SourceFile>(std::move(name), std::move(text)));
}

std::string FileAndLine(string_view file, int line) {
  return line == 0 ? std::string(file) : absl::StrCat(file, ":", line);
}

std::string FileAndLine(const Location& location) {
  return location.file == nullptr ? "" : FileAndLine(location.file->name(), location.line);
}

}  // namespace tfconfig
