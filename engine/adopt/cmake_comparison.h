// Compares what the CMake files do before and after they are edited, in all configurations.
#pragma once

#include "engine/adopt/cmake_removal.h"
#include "engine/adopt/file_edits.h"

namespace tfconfig::adopt {

struct Difference {
  Fact when;
  Remark remark;  // What differs, without the configuration.
  size_t order = 0;
  Fact anywhere;  // `when` is only as much of this as the remark is true for.
};

struct CmakeDifferences {
  // By option: the first read that gets another value, and every one that gets only another text
  // for the same value.
  std::map<std::string, Difference> values;
  std::multimap<std::string, Difference> spellings;
  std::optional<Difference> effect;  // The first command that does something else.
  Fact refusals;                     // Where only one of the two stops.

  bool is_empty() const { return values.empty() && !effect && refusals.is_false(); }
};

// Both have a trace for the same requests.
CmakeDifferences CompareCmakeRuns(const cmake::Project& before, const CmakeRemoval& removal,
                                  const FileEdits& edits, const cmake::Project& after,
                                  const cmake::Requests& requests);

// One of the configurations, with as little as possible that is unusual: "with -DA=ON, on windows".
std::string Witness(Fact when, const cmake::Requests& requests, const PlatformTable& table,
                    Diagram& diagram);

}  // namespace tfconfig::adopt
