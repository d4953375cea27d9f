#include "engine/adopt/file_edits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tfconfig::adopt {
namespace {

constexpr size_t kMostNames = 3;

string_view Between(const SourceFile& file, size_t begin, size_t end) {
  return string_view(file.text()).substr(begin, end - begin);
}

bool IsBlank(string_view text) { return absl::StripAsciiWhitespace(text).empty(); }

string_view LineBefore(const SourceFile& file, size_t start) {
  return start == StartOfLine(file, 0) ? "" : Between(file, StartOfLine(file, start - 1), start);
}

bool IsHeaded(const Cut& cut) {
  return absl::StartsWith(absl::StripLeadingAsciiWhitespace(LineBefore(*cut.at.file, cut.at.begin)),
                          "#");
}

std::string PointerTo(const std::vector<std::string>& names, string_view catalogue) {
  if (names.empty()) return absl::StrCat("# See ", catalogue, ".");
  return absl::StrCat("# See ", names.size() > kMostNames ? "these options" : ListInWords(names),
                      " in ", catalogue, ".");
}

// Makes one of the cuts that only empty lines part, unless a comment is about one of them alone.
std::vector<Cut> Joined(std::vector<Cut> cuts) {
  std::vector<Cut> joined;
  for (Cut& cut : cuts) {
    if (joined.empty() || !cut.comments.empty() || !joined.back().comments.empty() ||
        (IsHeaded(joined.back()) && joined.back().at.end < cut.at.begin) ||
        !IsBlank(Between(*cut.at.file, joined.back().at.end, cut.at.begin))) {
      joined.push_back(std::move(cut));
      continue;
    }
    Cut& last = joined.back();
    last.at.end = cut.at.end;
    for (const std::string& name : cut.names) AddOnce(last.names, name);
    last.needs_pointer |= cut.needs_pointer;
    last.replacement += cut.replacement;
  }
  return joined;
}

}  // namespace

size_t StartOfLine(const SourceFile& file, size_t offset) {
  const std::string& text = file.text();
  const size_t before = offset == 0 ? std::string::npos : text.rfind('\n', offset - 1);
  return before == std::string::npos ? text.size() - WithoutBom(text).size() : before + 1;
}

size_t EndOfLine(const SourceFile& file, size_t offset) {
  const size_t end = file.text().find('\n', offset);
  return end == std::string::npos ? file.text().size() : end + 1;
}

std::vector<std::string> CommentsIn(const Span& span, const std::vector<Span>& words) {
  const string_view text = span.file->text();
  std::vector<std::string> comments;
  auto word = words.begin();
  for (size_t at = span.begin; at < span.end;) {
    if (word != words.end() && at >= word->begin) {
      at = std::max<size_t>(at, word++->end);
    } else if (text[at] != '#') {
      ++at;
    } else {
      size_t end = EndOfLine(*span.file, at);
      // CMake's #[[ ]] can go on for many lines.
      const size_t second = text.find_first_not_of('=', at + 2);
      if (text.substr(at, 2) == "#[" && second < text.size() && text[second] == '[') {
        const std::string closing = absl::StrCat("]", text.substr(at + 2, second - at - 2), "]");
        if (const size_t found = text.find(closing, second); found != string_view::npos)
          end = found + closing.size();
      }
      comments.emplace_back(absl::StripTrailingAsciiWhitespace(text.substr(at, end - at)));
      at = end;
    }
  }
  return comments;
}

std::string WithLinesAtEnd(string_view text, string_view lines) {
  const string_view own = WithoutBom(text);
  const bool has_gap = own.empty() || absl::EndsWith(own, "\n\n") || absl::EndsWith(own, "\n\r\n");
  const string_view gap = has_gap ? "" : (absl::EndsWith(own, "\n") ? "\n" : "\n\n");
  return absl::StrCat(text, WithLineEndsOf(text, absl::StrCat(gap, lines)));
}

void FileEdits::Replace(const Span& span, string_view text) {
  File& file = files_[span.file->name()];
  file.source = span.file;
  std::string plain(text);
  std::erase(plain, '\r');
  const auto place =
      std::ranges::upper_bound(file.edits, std::pair<size_t, size_t>(span.begin, span.end), {},
                               [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
  file.edits.insert(place, Edit(span, WithLineEndsOf(span.file->text(), plain)));
}

void FileEdits::InsertAfter(const Span& span, string_view lines) {
  const size_t end = EndOfLine(*span.file, span.end);
  const bool lacks_end = end > 0 && span.file->text()[end - 1] != '\n';
  Replace({span.file, end, end}, absl::StrCat(lacks_end ? "\n" : "", lines));
}

void FileEdits::Remove(std::vector<Cut> cuts, string_view catalogue) {
  for (Cut& cut : Joined(std::move(cuts))) {
    const SourceFile& file = *cut.at.file;
    const string_view first = TextOf(cut.at);
    const string_view indent = first.substr(0, first.find_first_not_of(" \t"));
    const string_view before = LineBefore(file, cut.at.begin);
    std::string text;
    for (const std::string& comment : cut.comments) absl::StrAppend(&text, indent, comment, "\n");
    if (IsHeaded(cut) || cut.needs_pointer || !text.empty())
      absl::StrAppend(&text, indent, PointerTo(cut.names, catalogue), "\n");
    if (!cut.replacement.empty()) {
      absl::StrAppend(&text, text.empty() ? "" : "\n", indent, cut.replacement, "\n");
    } else if (text.empty() && IsBlank(before)) {
      // The empty lines on its two sides would meet.
      const size_t size = file.text().size();
      while (cut.at.end < size && IsBlank(Between(file, cut.at.end, EndOfLine(file, cut.at.end))))
        cut.at.end = EndOfLine(file, cut.at.end);
      if (cut.at.end == size) cut.at.begin -= before.size();
    }
    Replace(cut.at, text);
  }
}

void FileEdits::Add(const FileEdits& other) {
  for (const auto& [path, file] : other.files_) {
    for (const Edit& edit : file.edits) Replace({file.source, edit.begin, edit.end}, edit.text);
  }
}

std::map<std::string, std::string> FileEdits::Texts() const {
  std::map<std::string, std::string> texts;
  for (const auto& [path, file] : files_) texts[path] = Edited(file.source->text(), file.edits);
  return texts;
}

size_t FileEdits::OldOffset(const std::string& path, size_t offset) const {
  const auto file = files_.find(path);
  if (file == files_.end()) return offset;
  for (const Edit& edit : file->second.edits) {
    if (offset < edit.begin) break;
    if (offset < edit.begin + edit.text.size()) return edit.begin;
    offset = offset - edit.text.size() + (edit.end - edit.begin);
  }
  return offset;
}

int FileEdits::NewLine(const std::string& path, int line) const {
  const auto file = files_.find(path);
  if (file == files_.end() || line == 0) return line;
  const SourceFile& source = *file->second.source;
  const size_t offset = source.OffsetOf({&source, line, 1});
  for (const Edit& edit : file->second.edits) {
    if (edit.begin > offset) break;
    line -= static_cast<int>(
        std::ranges::count(Between(source, edit.begin, std::min(edit.end, offset)), '\n'));
    if (edit.end <= offset) line += static_cast<int>(std::ranges::count(edit.text, '\n'));
  }
  return line;
}

}  // namespace tfconfig::adopt
