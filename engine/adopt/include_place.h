// Where in the top CMakeLists.txt the generated module is to be included.
#pragma once

#include "engine/adopt/cmake_removal.h"
#include "engine/import/draft.h"

namespace tfconfig::adopt {

struct IncludePlace {
  size_t before = 0;  // The index of a statement.
  // The options whose probes would read a variable before other code has had its say.
  std::map<std::string, std::string> too_early;  // Each with that variable.
};

// The place that suits most of the options. With `is_fixed`, it is where the module is already.
IncludePlace PlaceInclude(const cmake::Project& project, const cmake::Script& top,
                          const CmakeRemoval& removal, const importer::Draft& draft, bool is_fixed);

}  // namespace tfconfig::adopt
