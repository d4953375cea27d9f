// The size of YAML as if it were written out, which is what its readers' time and memory follow.
#pragma once

#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

inline size_t WrittenSize(const YamlNode& node) {
  constexpr size_t kPunctuation = 4;
  size_t bytes = kPunctuation + node.text.size() + node.key.size();
  for (const YamlNode& child : node.children) bytes += WrittenSize(child);
  return bytes;
}

}  // namespace tfconfig
