// YAML as a tree in which every node knows its place. Scalars stay text: `12.10` is not a number
// and `on` is not a boolean until the reader of that key says so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/diagnostic.h"

namespace tfconfig {

struct YamlNode {
  // kFaulty stands where an error has been reported, so that no second error follows from it.
  enum class Kind { kNull, kScalar, kList, kMap, kFaulty };

  Kind kind = Kind::kNull;
  bool is_flow = false;  // Written as [a, b] or {a: b}.
  std::string text;
  Location location;
  std::vector<YamlNode> children;

  // Set on the children of a map.
  std::string key;
  Location key_location;

  bool is_scalar() const { return kind == Kind::kScalar; }

  // The value under `name`; a null node if there is none.
  const YamlNode& operator[](string_view name) const {
    for (const YamlNode& child : children) {
      if (child.key == name) return child;
    }
    return kAbsent;
  }
  bool Has(string_view name) const { return &(*this)[name] != &kAbsent; }

  // The scalars of a list, or this one scalar.
  std::vector<const YamlNode*> Scalars() const;

  // Where `text[offset]` stands in the file.
  Location LocationAt(size_t offset) const;

  static const YamlNode kAbsent;
};

// Expands aliases and `<<`. Reports duplicate keys, tags and all else that YAML readers disagree
// on. After a syntax error the result is kFaulty.
YamlNode ParseYaml(const SourceFile& file, Diagnostics& diagnostics);

void ReportDuplicate(string_view name, const Location& first, const Location& second,
                     Diagnostics& diagnostics);

// true, yes, on and 1, or false, no, off and 0, in any letter case.
std::optional<bool> ParseBoolean(string_view text);

// Its size as if it were written out, which is what its readers' time and memory follow.
inline size_t WrittenSize(const YamlNode& node) {
  constexpr size_t kPunctuation = 4;
  size_t bytes = kPunctuation + node.text.size() + node.key.size();
  for (const YamlNode& child : node.children) bytes += WrittenSize(child);
  return bytes;
}

}  // namespace tfconfig
