// The text of the CMake files once a catalogue has their options.
#pragma once

#include "engine/adopt/cmake_removal.h"
#include "engine/adopt/file_edits.h"

namespace tfconfig::adopt {

// An include() that goes before one statement of the top CMakeLists.txt, or after the last.
struct NewInclude {
  const cmake::Script* script = nullptr;
  const SourceFile* file = nullptr;
  size_t before = 0;
  std::string path;
};

FileEdits EditCmakeFiles(const cmake::Project& project, const CmakeRemoval& removal,
                         const Taken& taken, const std::optional<NewInclude>& include,
                         string_view catalogue);

}  // namespace tfconfig::adopt
