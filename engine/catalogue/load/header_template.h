// Reads a template as CMake's configure_file() does, so that Bazel can fill it in alike.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/catalogue/exports.h"

namespace tfconfig {

struct HeaderTemplate {
  std::vector<ConfigHeader::Line> lines;
  std::vector<std::pair<std::string, Location>> variables;  // Each use.
};

HeaderTemplate ParseHeaderTemplate(const SourceFile& file, bool is_at_only);

}  // namespace tfconfig
