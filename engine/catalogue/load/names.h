// The names that the builds, C and the environment know things by: valid where they are used, and
// never shared.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/catalogue/load/loader.h"
#include "engine/catalogue/reserved_names.h"

namespace tfconfig {

// A set of names that must not repeat.
struct Namespace {
  string_view what;
  string_view other_characters;  // Beyond letters, digits and '_'. None for an identifier.
  bool (*is_reserved)(string_view) = nullptr;
};

inline constexpr Namespace kConfigs{"Bazel config", "-.+", IsHostConfig};
inline constexpr Namespace kDefines{"Bazel define", "-."};
inline constexpr Namespace kTargets{"Bazel target", "-.+", IsReservedTarget};
inline constexpr Namespace kOwnFlags{"Bazel flag"};  // Labels, which are checked as such.
inline constexpr Namespace kMacros{"Starlark macro", "", IsReservedMacro};
inline constexpr Namespace kOptions{"CMake option", "", IsReservedOption};
inline constexpr Namespace kCMacros{"C macro", "", IsReservedCMacro};
inline constexpr Namespace kVariables{"variable of the environment"};

// The spellings that go with one name of a feature, and where they come from.
struct NameSet {
  string_view owner;  // What the feature is called today.
  Location location;
  const FeatureNames* names;
  const YamlNode* node;
  BuildSet builds = kBothBuilds;
};

// Sets all that a feature of this name is called, with the overrides in `node`.
void ReadNames(Loader& loader, const std::string& name, const YamlNode& node, BuildSet builds,
               FeatureNames& names);

// With '_' for '-'.
std::string AsWord(std::string name);

// Each entry under `c_macro`: a name, or keys. None for false.
Nodes MacroEntries(const YamlNode& c_macro);
// A null node if the entry leaves the name to convention.
const YamlNode& MacroNameIn(const YamlNode* entry);

struct Claim {
  const Namespace* space;
  std::string text;
  Location location;
  string_view key;  // Under which it can be given another name. Empty if there is none.
};

// For all names but the conventional set of each feature, which LoadNames has checked.
class NameClaims {
 public:
  NameClaims(Loader& loader, const Nodes& features, const std::vector<NameSet>& old)
      : loader_(loader), features_(features), old_(old) {}

  bool AreFree(const std::vector<Claim>& claims);
  // Reports the first that is not.
  void Take(const std::string& owner, const std::vector<Claim>& claims);

 private:
  using Owners = absl::flat_hash_map<std::pair<const Namespace*, std::string>,
                                     std::pair<std::string, Location>>;
  Owners& owners();

  Loader& loader_;
  const Nodes& features_;
  const std::vector<NameSet>& old_;
  std::optional<Owners> owners_;  // Most catalogues claim nothing, and never need it.
};

}  // namespace tfconfig
