// The parts of the CMake module for renamed and retired features. Each is empty without any.
#pragma once

#include <string>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

struct CmakeOldNames {
  std::string functions;
  std::string before_options;  // Hands the switches of former options on.
  std::string after_options;   // Answers the switches of retired ones.
  std::string after_results;   // Repeats the results under former names.
};

CmakeOldNames MakeCmakeOldNames(const Catalogue& catalogue);

}  // namespace tfconfig
