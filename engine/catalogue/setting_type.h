// The kinds of value that a setting can have. Every value is held as text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/base/text.h"

namespace tfconfig {

enum class SettingType {
  kText,
  kBool,      // "1" or "0".
  kPresence,  // The same, but its variable turns it on by being set, to anything.
  kNumber,
  kVersion,
  kChoice,
  kList,   // Words, sorted and joined by commas.
  kFlags,  // Options of a compiler, quoted as for a shell.
  kPath,   // Need not exist.
  kFolder,
  kFolders,  // Joined by commas.
  kProgram,
  kCapabilities,  // CUDA compute capabilities, joined by commas.
  kLabel,         // Of a Bazel target. In CMake it is the name of one.
};

// What else is known of a value, such as "version".
using Facts = std::map<std::string, std::string>;

// In the order of the enum.
const std::vector<std::string>& SettingTypeNames();

inline const std::string& NameOf(SettingType type) {
  return SettingTypeNames()[static_cast<int>(type)];
}

inline bool IsOnOrOff(SettingType type) {
  return type == SettingType::kBool || type == SettingType::kPresence;
}

// Whether a value is a program or folders of this machine.
inline bool NamesPlaces(SettingType type) {
  return type == SettingType::kProgram || type == SettingType::kFolder ||
         type == SettingType::kFolders;
}

// Compute capabilities as 7.5, which is a value of the type itself.
inline constexpr char kDottedFact[] = "dotted";

// The facts that follow from a value of this type alone.
std::vector<std::string> FactsOfType(SettingType type);
Facts FactsOfValue(SettingType type, const std::string& value);

// The items of a list, flags, folders or capabilities. Any other value is one item.
std::vector<std::string> ItemsOf(SettingType type, const std::string& value);

// As a shell splits them. False if a quote is never closed.
bool SplitFlags(string_view text, std::vector<std::string>& flags);
std::string JoinFlags(const std::vector<std::string>& flags);

}  // namespace tfconfig
