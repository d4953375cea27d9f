// What settings and effects give to the builds, with their values put in.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/configure/values.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig {

struct Contribution {
  const BuildInputs* inputs;
  std::string author;  // As the user would know it.
  bool is_given = false;
  bool is_from_rc = false;  // The workspace's own files have the value.
};

// The variable that gave the setting its value, else its name.
std::string NameAsGiven(const SettingValues& values, SettingId id);

// Of each setting that has a value, and then of each effect that applies.
std::vector<Contribution> Contributions(const SettingValues& values);

// A line or a variable that names a value which is not set is left out.
std::optional<RcLine> BazelLine(const SettingValues& values, const RcTemplate& words);
std::vector<std::pair<std::string, std::string>> CmakeVariables(const SettingValues& values,
                                                                const BuildInputs& inputs);

struct WrittenVariable {
  std::string text;
  Contribution source;
};

// Of all contributions, by name. The last wins, as in Bazel.
std::map<std::string, WrittenVariable> AllCmakeVariables(const SettingValues& values);

// What must be in the folders of links that the Bazel lines name.
Links LinksInUse(const SettingValues& values);

// Each value goes in as one word, in double quotes. Empty if one is not set.
std::optional<std::string> ScriptLine(const SettingValues& values, const Template& line);

}  // namespace tfconfig
