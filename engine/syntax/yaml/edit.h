// Changes entries of a YAML file by splicing its text, which keeps comments, order and line ends.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

// Keys with their new values. One without a value is to be removed.
using YamlEdits = std::vector<std::pair<std::string, std::optional<std::string>>>;

// Edits the mapping under the top-level key `section`, or the top one if that is empty. `text`
// parses. The result is empty if the file is written in a way that splicing would not keep whole.
std::optional<std::string> EditYaml(const std::string& text, string_view section, YamlEdits edits);

// Replaces a top-level entry, comments in it included, by `section`, which goes last in the file
// under `comment`. A section without entries is only removed.
std::optional<std::string> ReplaceYamlSection(const std::string& text, const YamlNode& section,
                                              string_view comment);

// Adds entries, which are not indented, at the end of what a top-level key holds, or with that key
// at the end of the file. Empty if the file does not have them as a block.
std::optional<std::string> AppendToYamlSection(const std::string& text, const std::string& key,
                                               const std::string& entries);

}  // namespace tfconfig
