// Changes one entry of a YAML file by splicing its text, which keeps comments, order and line ends.
#pragma once

#include <optional>
#include <string>

#include "engine/yaml/yaml.h"

namespace tfconfig {

// Sets `key` to `value`, or removes it if there is no value: in the mapping under the top-level key
// `section`, or at the top if that is empty. `text` parses. The result is empty if the file is
// written in a way that splicing would not keep whole.
std::optional<std::string> EditYaml(const std::string& text, string_view section, string_view key,
                                    const std::optional<std::string>& value);

// Replaces a top-level entry, comments in it included, by `section`, which goes last in the file
// under `comment`. A section without entries is only removed.
std::optional<std::string> ReplaceYamlSection(const std::string& text, const YamlNode& section,
                                              string_view comment);

}  // namespace tfconfig
