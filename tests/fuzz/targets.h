// What tools/fuzz feeds, and what replay_test.cc runs on the inputs kept in tests/cases/fuzz/.
#pragma once

#include <span>
#include <string>

namespace tfconfig {

struct FuzzTarget {
  std::string name;
  // Runs the commands that read such a text. Returns what is wrong with their answers, or "".
  std::string (*run)(const std::string& text);
};

std::span<const FuzzTarget> FuzzTargets();

}  // namespace tfconfig
