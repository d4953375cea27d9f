// Checks a YAML file against a message of catalogue.proto.
#pragma once

#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

enum class DocumentType { kCatalogue, kSavedRequests };

inline constexpr int kFormat = 1;

// Reports every unknown key and every value of the wrong shape, and marks those nodes kFaulty.
// What is left has the schema's shape. A file of another `format` is kFaulty as a whole.
YamlNode CheckDocument(YamlNode root, const SourceFile& file, DocumentType type,
                       Diagnostics& diagnostics);

void ReportUnknownKey(const YamlNode& map, const YamlNode& entry,
                      const std::vector<std::string>& keys, Diagnostics& diagnostics);

}  // namespace tfconfig
