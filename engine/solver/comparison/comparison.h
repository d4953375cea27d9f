// What a change to a catalogue means for those who build with it.
#pragma once

#include <vector>

#include "engine/solver/comparison/pairing.h"

namespace tfconfig {

namespace comparison {

struct Difference {
  // In the order of a report. comparison.proto says what each means.
  enum class Kind {
    kAdded,
    kRemoved,
    kRenamed,
    kRetired,
    kPlatform,
    kAvailability,
    kDefault,
    kEffect,
    kRequest,
    kProfile
  };

  Kind kind;
  std::string name;
  std::string text;
  bool is_breaking = false;
  std::string before;  // The value on each side, where there is one.
  std::string after;
  std::string ending;  // Until the end, its sentence is `text`, " on ", the platforms and this.
  std::vector<std::string> enable;  // Switches that show it.
  std::vector<std::string> disable;
  std::vector<std::string> set;     // NAME=VALUE.
  std::vector<std::string> assume;  // As --assume takes them.
  std::vector<std::string> platforms;

  auto operator<=>(const Difference&) const = default;  // NOLINT(modernize-use-nullptr)
};

}  // namespace comparison

// All differences but the lost flags, by kind. Every setting of the switches is considered, on
// each platform that the old catalogue supports; the wording and the order of a catalogue count
// only where they change a result. Throws PastCap, before any work, for too large a change.
std::vector<comparison::Difference> CompareCatalogues(const comparison::Pairing& pairing);

}  // namespace tfconfig
