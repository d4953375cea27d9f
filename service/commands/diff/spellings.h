// All that users and files can write because of a catalogue: flags, macros, labels and variables.
#pragma once

#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

struct Spelling {
  // By convention a CMake option, a C macro and a variable of the environment are one word.
  enum class Reader { kAny, kCmake, kC, kEnvironment };

  std::string text;   // As it is shown: "--config=nccl". No two have the same.
  std::string owner;  // The name of the feature or the profile.
  std::string role;   // What it does for its owner, where that could be mistaken: "on" or "off".
  std::vector<std::string> words;  // The ways that it stands in a file.
  Reader reader = Reader::kAny;
};

// Those that work, with former names, and only for the outputs that the catalogue has.
std::vector<Spelling> SpellingsOf(const Catalogue& catalogue);

}  // namespace tfconfig
