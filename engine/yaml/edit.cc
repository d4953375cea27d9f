#include "engine/yaml/edit.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/yaml/write.h"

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

// Anchors and values on several lines defeat the splicer, so its work is read back. It must hold
// what `before` held, with the entries of `replacement` in place of those below `path`.
std::optional<std::string> Verified(const YamlNode& before, std::string text,
                                    const std::string& path, const Entries& replacement) {
  Diagnostics diagnostics;
  const SourceFile after("", std::move(text));
  Entries wanted;
  Entries found;
  Flatten(before, "", wanted);
  Flatten(ParseYaml(after, diagnostics), "", found);
  std::erase_if(wanted, [&](const auto& entry) { return absl::StartsWith(entry.first, path); });
  wanted.insert(replacement.begin(), replacement.end());
  if (diagnostics.error_count() > 0 || found != wanted) return std::nullopt;
  return after.text();
}

class Splicer {
 public:
  explicit Splicer(const SourceFile& file)
      : file_(file),
        text_(file.text()),
        line_end_(absl::StrContains(text_, "\r\n") ? "\r\n" : "\n") {}

  std::string Edit(const YamlNode& root, string_view section, string_view key,
                   const std::optional<std::string>& value) const {
    const YamlNode& map = section.empty() ? root : root[section];
    if (map.Has(key)) {
      const YamlNode& entry = map[key];
      if (!value) return Remove(map, entry);
      if (entry.is_scalar()) return Spliced(Start(entry.location), End(entry), Word(root, *value));
      return Spliced(AfterColon(entry), End(entry), " " + Word(root, *value));
    }
    if (!value) return text_;
    const std::string entry = absl::StrCat(Word(root, key), ": ", Word(root, *value));
    if (section.empty()) return Insert(root, entry, /*after=*/root["format"]);
    if (map.kind == Kind::kMap) return Insert(map, entry, YamlNode());
    if (root.Has(section)) return FillEmpty(root, map, entry);
    if (root.is_flow)
      return Insert(root, absl::StrCat(Word(root, section), ": {", entry, "}"), YamlNode());
    const std::string indent = root.children.empty() ? "" : IndentOf(root.children[0]);
    return WithLineAt(text_.size(),
                      absl::StrCat(indent, section, ":", line_end_, indent, "  ", entry));
  }

  std::string ReplaceSection(const YamlNode& root, const YamlNode& section,
                             string_view comment) const {
    std::string text = root.Has(section.key) ? WithoutSection(root, root[section.key]) : text_;
    if (section.children.empty()) return text;
    if (root.is_flow) {
      const size_t last = text.find_last_not_of(" \t\r\n", text.rfind('}') - 1);
      const bool needs_comma = text[last] != ',' && text[last] != '{';
      return text.insert(last + 1, absl::StrCat(needs_comma ? ", " : "", JsonEntry(section)));
    }
    if (!WithoutBom(text).empty() && text.back() != '\n') absl::StrAppend(&text, line_end_);
    std::string block =
        YamlBlock(section, root.children.empty() ? "" : IndentOf(root.children[0]), line_end_);
    return text + block.insert(block.find(line_end_.data()), absl::StrCat("  # ", comment));
  }

 private:
  std::string WithoutSection(const YamlNode& root, const YamlNode& section) const {
    if (!root.is_flow) {
      const int last_line = file_.LocationOf(End(section)).line;
      return Spliced(Start({&file_, section.key_location.line, 1}), NextLine({&file_, last_line}),
                     "");
    }
    if (&section != &root.children.back()) {
      return Spliced(Start(section.key_location), Start((&section + 1)->key_location), "");
    }
    const size_t before = text_.find_last_of(",{", Start(section.key_location));
    return Spliced(before + (text_[before] == '{' ? 1 : 0), End(section), "");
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

  size_t NextLine(const Location& location) const { return Start({&file_, location.line + 1, 1}); }

  static std::string IndentOf(const YamlNode& entry) {
    return Padded("", entry.key_location.column - 1);
  }

  std::string Spliced(size_t start, size_t end, string_view with) const {
    return absl::StrCat(text_.substr(0, start), with, text_.substr(std::max(start, end)));
  }

  std::string WithLineAt(size_t offset, string_view line) const {
    const bool is_line_start = offset == Start({&file_, 1, 1}) || text_[offset - 1] == '\n';
    return Spliced(offset, offset, absl::StrCat(is_line_start ? "" : line_end_, line, line_end_));
  }

  // Below `after`, if that is a scalar; else below the last scalar entry; else first.
  std::string Insert(const YamlNode& map, const std::string& entry, const YamlNode& after) const {
    if (map.is_flow) {
      const size_t inside = text_.find('{', Start(map.location)) + 1;
      return Spliced(inside, inside, map.children.empty() ? entry : entry + ", ");
    }
    if (map.children.empty()) return WithLineAt(text_.size(), entry);
    const YamlNode& above = after.is_scalar() ? after : map.children.back();
    const Location first_line = {&file_, map.children[0].key_location.line, 1};
    return WithLineAt(above.is_scalar() ? NextLine(above.location) : Start(first_line),
                      IndentOf(above) + entry);
  }

  std::string FillEmpty(const YamlNode& root, const YamlNode& section,
                        const std::string& entry) const {
    const size_t start = AfterColon(section);
    const size_t end = std::min(text_.size(), text_.find_first_of(",}#\r\n", start));
    const string_view null =
        absl::StripAsciiWhitespace(string_view(text_).substr(start, end - start));
    if (root.is_flow || !null.empty()) {
      return Spliced(start, end, absl::StrCat(" {", entry, text_[end] == '#' ? "} " : "}"));
    }
    return WithLineAt(NextLine(section.key_location), absl::StrCat(IndentOf(section), "  ", entry));
  }

  // A comment after the entry stays.
  std::string Remove(const YamlNode& map, const YamlNode& entry) const {
    size_t start = Start(entry.key_location);
    size_t end = std::min(text_.size(), text_.find_first_not_of(" \t", End(entry)));
    if (map.is_flow && text_[end] == ',') {
      end = std::min(text_.size(), text_.find_first_not_of(" \t", end + 1));
    }
    if (map.is_flow && text_[end] == '}' && start > 1 && text_.compare(start - 2, 2, ", ") == 0) {
      start -= 2;
    }
    const size_t line_start = Start({&file_, entry.key_location.line, 1});
    const bool is_alone = text_.find_first_not_of(' ', line_start) == start &&
                          (end == text_.size() || text_[end] == '\r' || text_[end] == '\n');
    return is_alone ? Spliced(line_start, NextLine(file_.LocationOf(End(entry))), "")
                    : Spliced(start, end, "");
  }

  const SourceFile& file_;
  const std::string& text_;
  string_view line_end_;
};

}  // namespace

std::optional<std::string> EditYaml(const std::string& text, string_view section, string_view key,
                                    const std::optional<std::string>& value) {
  if (!IsUtf8(text)) return std::nullopt;
  Diagnostics diagnostics;
  const SourceFile before("", text);
  const YamlNode root = ParseYaml(before, diagnostics);
  const std::string path = absl::StrCat(section, section.empty() ? "" : "/", key, "/");
  return Verified(root, Splicer(before).Edit(root, section, key, value), path,
                  value ? Entries{{path, *value}} : Entries());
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
  return Verified(root, Splicer(before).ReplaceSection(root, section, comment), path, replacement);
}

}  // namespace tfconfig
