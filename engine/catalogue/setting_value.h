// From what a user typed to the one form that a setting's value is kept in.
#pragma once

#include <optional>
#include <string>

#include "engine/catalogue/setting.h"
#include "engine/host/host.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

struct ValueFault {
  std::string message;
  std::string hint;
};

struct ValueOrFault {
  std::string value;
  std::optional<ValueFault> fault;
};

// How a path in a value is read.
struct PathRules {
  std::string base;  // Where a relative one starts.
  std::string home;  // What ~ means. Empty to refuse it.
  bool is_windows = false;
};

// Looks at no file. A program's bare name stays as it is.
ValueOrFault ReadSettingValue(const Setting& setting, string_view text, const PathRules& rules);

// `more` is the text of the setting's choices_file.
std::optional<ValueFault> CheckChoices(const Setting& setting, const std::string& value,
                                       string_view more);

// Both of those, for a setting that has no paths and no choices_file.
ValueOrFault ReadCommittedValue(const Setting& setting, string_view text);

// Whether the folder or the program is there. Only a value with a path is looked at.
std::optional<ValueFault> CheckOnDisk(const Host& host, const Setting& setting,
                                      const std::string& value);

// //package:name or @repository//package:name. The name may be left out.
bool IsFullLabel(string_view text);

// 1, t, true, y, yes and on, or their opposites, in any letter case and between any blanks.
std::optional<bool> ParseAnswer(string_view text);

// A scalar's text, or the items of a list as one text of this type.
std::string JoinedItems(SettingType type, const YamlNode& node);

}  // namespace tfconfig
