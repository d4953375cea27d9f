// The parts of a setting as a catalogue would write them.
#pragma once

#include <string>
#include <vector>

#include "engine/catalogue/setting.h"

namespace tfconfig {

std::string TextOf(const Settings& settings, const Template& text);

// "/arch:AVX if windows; else -O2".
std::string TextOf(const Settings& settings, const std::vector<Case>& cases);

}  // namespace tfconfig
