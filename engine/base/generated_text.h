// Finds what `tfconfig generate` wrote, by its marks alone: a whole file, or regions of one.
#pragma once

#include <map>

#include "engine/base/source.h"

namespace tfconfig {

class GeneratedText {
 public:
  bool Holds(const SourceFile& file, size_t offset);
  bool Holds(const Location& at) {
    return at.file != nullptr && Holds(*at.file, at.file->OffsetOf(at));
  }

 private:
  std::map<const SourceFile*, std::vector<std::pair<size_t, size_t>>> ranges_;
};

}  // namespace tfconfig
