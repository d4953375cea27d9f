#include "engine/syntax/yaml/edit.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/budget.h"
#include "engine/base/encoding.h"
#include "engine/syntax/yaml/write.h"

namespace tfconfig {
namespace {

using Kind = YamlNode::Kind;
using Entries = std::map<std::string, std::string>;

void Flatten(const YamlNode& map, const std::string& prefix, Entries& entries) {
  for (const YamlNode& entry : map.children) {
    const std::string path = map.kind == Kind::kList
                                 ? absl::StrCat(prefix, &entry - map.children.data(), "/")
                                 : absl::StrCat(prefix, entry.key, "/");
    if (entry.is_scalar()) entries[path] = entry.text;
    Flatten(entry, path, entries);
  }
}

// Anchors and some values on several lines defeat the splicer, so its work is read back. It must
// hold what `before` held, with the entries of `replacement` in place of those below the `paths`.
std::optional<std::string> Verified(const YamlNode& before, std::string text,
                                    const std::vector<std::string>& paths,
                                    const Entries& replacement) {
  if (text.size() > caps::kYamlBytes) {
    throw PastCap{{{},
                   absl::StrCat("with this change, the saved requests would be larger than ",
                                InMebibytes(caps::kYamlBytes)),
                   "they could not be read again: remove what they no longer need"}};
  }
  Diagnostics diagnostics;
  const SourceFile after("", std::move(text));
  Entries wanted;
  Entries found;
  Flatten(before, "", wanted);
  Flatten(ParseYaml(after, diagnostics), "", found);
  for (const std::string& path : paths) {
    auto below = wanted.lower_bound(path);
    while (below != wanted.end() && absl::StartsWith(below->first, path))
      below = wanted.erase(below);
  }
  wanted.insert(replacement.begin(), replacement.end());
  if (diagnostics.error_count() > 0 || found != wanted) return std::nullopt;
  return after.text();
}

// Puts `with` in place of the bytes from `start` to `end`.
struct Splice {
  size_t start;
  size_t end;
  std::string with;
};

// They are in the order of the text, and do not overlap.
std::string Spliced(string_view text, const std::vector<Splice>& splices) {
  std::string result;
  size_t copied = 0;
  for (const Splice& splice : splices) {
    const size_t start = std::clamp(splice.start, copied, text.size());
    absl::StrAppend(&result, text.substr(copied, start - copied), splice.with);
    copied = std::clamp(splice.end, start, text.size());
  }
  absl::StrAppend(&result, text.substr(copied));
  return result;
}

// Before the line "...", if there is one.
size_t EndOfDocument(const std::string& text) {
  const size_t marker = text.find("\n...");
  return marker == std::string::npos ? text.size() : marker + 1;
}

class Splicer {
 public:
  explicit Splicer(const SourceFile& file)
      : file_(file),
        text_(file.text()),
        line_end_(absl::StrContains(text_, "\r\n") ? "\r\n" : "\n") {}

  // Makes as many of the edits as one reading of the file allows, at least one, and leaves the
  // rest.
  std::string Edit(const YamlNode& root, string_view section, YamlEdits& edits) const {
    const YamlNode& map = section.empty() ? root : root[section];
    std::map<std::string, std::optional<std::string>> values(edits.begin(), edits.end());
    std::set<std::string> waiting;
    std::vector<Splice> splices;
    for (const YamlNode& entry : map.children) {
      const auto edit = values.extract(entry.key);
      if (edit.empty()) continue;
      Splice splice = edit.mapped() ? Change(root, entry, *edit.mapped()) : Remove(map, entry);
      if (splices.empty() || splices.back().end <= splice.start) {
        splices.push_back(std::move(splice));
      } else {
        waiting.insert(entry.key);
      }
    }
    std::vector<std::string> added;
    for (const auto& [key, value] : edits) {
      if (!value || values.erase(key) == 0) continue;
      if (splices.empty()) {
        added.push_back(absl::StrCat(Word(root, key), ": ", Word(root, *value)));
      } else {
        waiting.insert(key);
      }
    }
    std::erase_if(edits, [&](const auto& edit) { return !waiting.contains(edit.first); });
    if (!added.empty()) splices.push_back(Add(root, section, added));
    return Spliced(text_, splices);
  }

  std::string ReplaceSection(const YamlNode& root, const YamlNode& section,
                             string_view comment) const {
    std::string text =
        root.Has(section.key) ? Spliced(text_, {RemoveSection(root, root[section.key])}) : text_;
    if (section.children.empty()) return text;
    if (root.is_flow) {
      const size_t last = text.find_last_not_of(" \t\r\n", text.rfind('}') - 1);
      const bool needs_comma = text[last] != ',' && text[last] != '{';
      return text.insert(last + 1, absl::StrCat(needs_comma ? ", " : "", JsonEntry(section)));
    }
    if (!WithoutBom(text).empty() && text.back() != '\n') absl::StrAppend(&text, line_end_);
    std::string block =
        YamlBlock(section, root.children.empty() ? "" : IndentOf(root.children[0]), line_end_);
    block.insert(block.find_first_of("\r\n"), absl::StrCat("  # ", comment));
    return text.insert(EndOfDocument(text), block);
  }

 private:
  Splice RemoveSection(const YamlNode& root, const YamlNode& section) const {
    if (!root.is_flow) {
      return {Start({&file_, section.key_location.line, 1}),
              NextLine(file_.LocationOf(End(section)))};
    }
    if (&section != &root.children.back()) {
      return {Start(section.key_location), Start((&section + 1)->key_location)};
    }
    const size_t before = text_.find_last_of(",{", Start(section.key_location));
    return {before + (text_[before] == '{' ? 1 : 0), End(section)};
  }

  size_t AfterColon(const YamlNode& entry) const {
    return text_.find(':', Start(entry.key_location)) + 1;
  }

  // A file that a program wrote as JSON stays JSON.
  std::string Word(const YamlNode& root, string_view word) const {
    const bool is_json = root.is_flow && !root.children.empty() &&
                         text_[Start(root.children[0].key_location)] == '"';
    return is_json ? JsonString(word) : YamlWord(word);
  }

  size_t Start(const Location& location) const { return file_.OffsetOf(location); }

  // With its quotes or brackets. A plain scalar is taken to be on one line.
  size_t End(const YamlNode& node) const {
    size_t end = Start(node.location);
    if (!node.is_scalar()) {
      if (!node.children.empty()) end = End(node.children.back());
      if (node.kind == Kind::kNull) return AfterColon(node);
      return node.is_flow ? std::min(text_.size(), text_.find_first_of("]}", end) + 1) : end;
    }
    const char quote = text_[end];
    if (quote == '|' || quote == '>') return EndOfBlockScalar(node);
    if (quote != '"' && quote != '\'') return std::min(text_.size(), end + node.text.size());
    const string_view escape = quote == '"' ? "\\" : "''";
    for (++end; end < text_.size(); ++end) {
      if (absl::StartsWith(string_view(text_).substr(end), escape)) {
        ++end;
      } else if (text_[end] == quote) {
        break;
      }
    }
    return std::min(text_.size(), end + 1);
  }

  // Its lines are those that are indented more than its key.
  size_t EndOfBlockScalar(const YamlNode& node) const {
    int last = node.location.line;
    for (int line = last + 1; Start({&file_, line, 1}) < text_.size(); ++line) {
      const size_t indent = file_.Line(line).find_first_not_of(' ');
      if (indent == string_view::npos) continue;
      if (static_cast<int>(indent) < std::max(node.key_location.column, 1)) break;
      last = line;
    }
    return Start({&file_, last, 1}) + file_.Line(last).size();
  }

  size_t NextLine(const Location& location) const { return Start({&file_, location.line + 1, 1}); }

  static std::string IndentOf(const YamlNode& entry) {
    return Padded("", entry.key_location.column - 1);
  }

  Splice LinesAt(size_t offset, const std::string& indent,
                 const std::vector<std::string>& lines) const {
    const bool is_line_start = offset == Start({&file_, 1, 1}) || text_[offset - 1] == '\n';
    Splice splice{offset, offset, std::string(is_line_start ? "" : line_end_)};
    for (const std::string& line : lines) absl::StrAppend(&splice.with, indent, line, line_end_);
    return splice;
  }

  Splice Change(const YamlNode& root, const YamlNode& entry, const std::string& value) const {
    if (entry.is_scalar()) return {Start(entry.location), End(entry), Word(root, value)};
    return {AfterColon(entry), End(entry), " " + Word(root, value)};
  }

  Splice Add(const YamlNode& root, string_view section, std::vector<std::string> entries) const {
    if (section.empty()) return Insert(root, entries, /*after=*/root["format"]);
    if (root[section].kind == Kind::kMap) return Insert(root[section], entries, YamlNode());
    if (root.Has(section)) return FillEmpty(root, root[section], entries);
    if (root.is_flow) {
      return Insert(root,
                    {absl::StrCat(Word(root, section), ": {", absl::StrJoin(entries, ", "), "}")},
                    YamlNode());
    }
    for (std::string& entry : entries) entry.insert(0, "  ");
    entries.insert(entries.begin(), absl::StrCat(section, ":"));
    return LinesAt(EndOfDocument(text_), root.children.empty() ? "" : IndentOf(root.children[0]),
                   entries);
  }

  // Below `after`, if that is a scalar; else below the last scalar entry; else first.
  Splice Insert(const YamlNode& map, const std::vector<std::string>& entries,
                const YamlNode& after) const {
    if (map.is_flow) {
      const size_t inside = text_.find('{', Start(map.location)) + 1;
      return {inside, inside, absl::StrJoin(entries, ", ") + (map.children.empty() ? "" : ", ")};
    }
    if (map.children.empty()) return LinesAt(EndOfDocument(text_), "", entries);
    const YamlNode& above = after.is_scalar() ? after : map.children.back();
    const Location first_line = {&file_, map.children[0].key_location.line, 1};
    return LinesAt(above.is_scalar() ? NextLine(file_.LocationOf(End(above))) : Start(first_line),
                   IndentOf(above), entries);
  }

  Splice FillEmpty(const YamlNode& root, const YamlNode& section,
                   const std::vector<std::string>& entries) const {
    const size_t start = AfterColon(section);
    const size_t end = std::min(text_.size(), text_.find_first_of(",}#\r\n", start));
    const string_view null =
        absl::StripAsciiWhitespace(string_view(text_).substr(start, end - start));
    if (root.is_flow || !null.empty()) {
      return {start, end,
              absl::StrCat(" {", absl::StrJoin(entries, ", "), text_[end] == '#' ? "} " : "}")};
    }
    return LinesAt(NextLine(section.key_location), IndentOf(section) + "  ", entries);
  }

  // A comment after the entry stays.
  Splice Remove(const YamlNode& map, const YamlNode& entry) const {
    const size_t start = Start(entry.key_location);
    size_t end = std::min(text_.size(), text_.find_first_not_of(" \t", End(entry)));
    if (map.is_flow && text_[end] == ',') {
      end = std::min(text_.size(), text_.find_first_not_of(" \t", end + 1));
    }
    // JSON takes no comma after the last entry.
    if (map.is_flow && &entry == &map.children.back() && map.children.size() > 1) {
      const size_t previous = End(*(&entry - 1));
      if (text_.find_first_not_of(", \t\r\n", previous) == start) return {previous, End(entry)};
    }
    const size_t line_start = Start({&file_, entry.key_location.line, 1});
    const bool is_alone = text_.find_first_not_of(' ', line_start) == start &&
                          (end == text_.size() || text_[end] == '\r' || text_[end] == '\n');
    if (is_alone) return {line_start, NextLine(file_.LocationOf(End(entry)))};
    return {start, end};
  }

  const SourceFile& file_;
  const std::string& text_;
  string_view line_end_;
};

}  // namespace

std::optional<std::string> EditYaml(const std::string& text, string_view section, YamlEdits edits) {
  if (!IsUtf8(text)) return std::nullopt;
  std::vector<std::string> paths;
  Entries replacement;
  for (const auto& [key, value] : edits) {
    paths.push_back(absl::StrCat(section, section.empty() ? "" : "/", key, "/"));
    if (value) replacement.emplace(paths.back(), *value);
  }
  Diagnostics diagnostics;
  const SourceFile before("", text);
  const YamlNode root = ParseYaml(before, diagnostics);
  std::string edited = Splicer(before).Edit(root, section, edits);
  while (!edits.empty()) {
    const SourceFile partly("", std::move(edited));
    const YamlNode tree = ParseYaml(partly, diagnostics);
    if (diagnostics.error_count() > 0) return std::nullopt;
    edited = Splicer(partly).Edit(tree, section, edits);
  }
  return Verified(root, std::move(edited), paths, replacement);
}

std::optional<std::string> ReplaceYamlSection(const std::string& text, const YamlNode& section,
                                              string_view comment) {
  if (!IsUtf8(text)) return std::nullopt;
  Diagnostics diagnostics;
  const SourceFile before("", text);
  const YamlNode root = ParseYaml(before, diagnostics);
  const std::string path = section.key + "/";
  Entries replacement;
  Flatten(section, path, replacement);
  return Verified(root, Splicer(before).ReplaceSection(root, section, comment), {path},
                  replacement);
}

std::optional<std::string> AppendToYamlSection(const std::string& text, const std::string& key,
                                               const std::string& entries) {
  const SourceFile file("", text.ends_with("\n") ? text : text + WithLineEndsOf(text, "\n"));
  Diagnostics faults;
  const YamlNode root = ParseYaml(file, faults);
  const YamlNode& section = root[key];
  if (faults.error_count() > 0 || root.is_flow || section.is_flow || section.is_scalar() ||
      EncodingFault(text))
    return std::nullopt;
  // It ends before the next key, and the empty lines and comments that lead up to that.
  int end = static_cast<int>(std::ranges::count(file.text(), '\n')) + 1;
  for (const YamlNode& other : root.children) {
    if (root.Has(key) && other.key_location.line > section.key_location.line)
      end = std::min(end, other.key_location.line);
  }
  while (root.Has(key) &&
         (absl::StripAsciiWhitespace(file.Line(end - 1)).empty() || file.Line(end - 1)[0] == '#'))
    --end;
  std::string indent = "  ";
  if (!section.children.empty()) {
    const YamlNode& first = section.children[0];
    const string_view line =
        file.Line((first.key.empty() ? first.location : first.key_location).line);
    indent = std::string(line.substr(0, line.find_first_not_of(' ')));
  }
  std::string added =
      !root.Has(key) ? absl::StrCat("\n", key, ":\n")
                     : (absl::StrContains(entries, ":\n") && !section.children.empty() ? "\n" : "");
  for (const string_view line : absl::StrSplit(absl::StripSuffix(entries, "\n"), '\n'))
    absl::StrAppend(&added, line.empty() ? "" : indent, line, "\n");
  size_t offset = 0;
  for (int line = 1; line < end; ++line) offset = file.text().find('\n', offset) + 1;
  return std::string(file.text()).insert(offset, WithLineEndsOf(text, added));
}

}  // namespace tfconfig
