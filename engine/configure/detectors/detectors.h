// Each detector is one file in this folder, and one row in detectors.cc.
#pragma once

#include <span>

#include "engine/catalogue/vocabulary.h"

namespace tfconfig {

std::span<const Detector* const> AllDetectors();

}  // namespace tfconfig
