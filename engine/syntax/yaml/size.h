// The size of YAML as if it were written out, which is what its readers' time and memory follow.
#pragma once

#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

// Of one document, and of a catalogue with all that it includes.
inline constexpr size_t kMaxYamlBytes = size_t{4} << 20;

inline size_t WrittenSize(const YamlNode& node) {
  constexpr size_t kPunctuation = 4;
  size_t bytes = kPunctuation + node.text.size() + node.key.size();
  for (const YamlNode& child : node.children) bytes += WrittenSize(child);
  return bytes;
}

}  // namespace tfconfig
