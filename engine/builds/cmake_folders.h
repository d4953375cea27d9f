// Where projects keep their top CMakeLists.txt.
#pragma once

#include <array>

namespace tfconfig {

inline constexpr std::array kUsualCmakeFolders = {"", "cmake", "build/cmake"};

}  // namespace tfconfig
