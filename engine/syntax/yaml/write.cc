#include "engine/syntax/yaml/write.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace tfconfig {
namespace {

std::string JsonValue(const YamlNode& node) {
  if (node.is_scalar()) return JsonString(node.text);
  const bool is_list = node.kind == YamlNode::Kind::kList;
  const auto add = [&](std::string* out, const YamlNode& child) {
    out->append(is_list ? JsonValue(child) : JsonEntry(child));
  };
  return absl::StrCat(is_list ? "[" : "{", absl::StrJoin(node.children, ", ", add),
                      is_list ? "]" : "}");
}

}  // namespace

YamlNode YamlScalar(std::string key, std::string text) {
  return {.kind = YamlNode::Kind::kScalar, .text = std::move(text), .key = std::move(key)};
}

YamlNode YamlMap(std::string key) { return {.kind = YamlNode::Kind::kMap, .key = std::move(key)}; }

std::string YamlWord(string_view text) {
  const bool is_plain =
      !text.empty() && text[0] != '-' && text[0] != '.' && !absl::EqualsIgnoreCase(text, "null") &&
      std::ranges::all_of(
          text, [](char c) { return absl::ascii_isalnum(c) || absl::StrContains("_-+./", c); });
  return is_plain ? std::string(text) : JsonString(text);
}

std::string JsonString(string_view text) {
  return absl::StrCat("\"", absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"");
}

std::string YamlBlock(const YamlNode& entry, const std::string& indent, string_view line_end) {
  std::string text = absl::StrCat(indent, YamlWord(entry.key), ":");
  if (entry.kind != YamlNode::Kind::kMap || entry.children.empty()) {
    return absl::StrCat(text, " ", entry.is_scalar() ? YamlWord(entry.text) : JsonValue(entry),
                        line_end);
  }
  absl::StrAppend(&text, line_end);
  for (const YamlNode& child : entry.children) text += YamlBlock(child, indent + "  ", line_end);
  return text;
}

std::string JsonEntry(const YamlNode& entry) {
  return absl::StrCat(JsonString(entry.key), ": ", JsonValue(entry));
}

}  // namespace tfconfig
