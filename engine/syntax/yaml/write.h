// YAML as text. ParseYaml reads every scalar back as the same text.
#pragma once

#include <string>

#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

YamlNode YamlScalar(std::string key, std::string text);
YamlNode YamlMap(std::string key);

// In quotes only if it needs them. The text has no control characters.
std::string YamlWord(string_view text);

std::string JsonString(string_view text);

// "key: value" with an entry to a line, each line after `indent` and before `line_end`.
std::string YamlBlock(const YamlNode& entry, const std::string& indent, string_view line_end);

// "key": value on one line, as JSON.
std::string JsonEntry(const YamlNode& entry);

}  // namespace tfconfig
