// A catalogue that has been read and found sound. See load.h.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/source.h"
#include "engine/catalogue/condition.h"
#include "engine/catalogue/platform.h"
#include "engine/catalogue/setting.h"
#include "engine/syntax/bazel/version.h"

namespace tfconfig {

// A condition and the place where it is written.
struct Clause {
  Formula condition = Constant(true);
  Location location;
};

struct Conflict {
  FeatureId rival;
  Location location;
  Formula condition;  // The rival is not in the way.
};

// How Bazel is told that a feature's switch is on, or that it is off.
struct BazelSide {
  std::string config;
  std::string define;
  std::string value;
  std::string config_setting;
  std::vector<std::string> options;
};

struct FeatureNames {
  BazelSide on;
  BazelSide off;
  std::string flag;
  std::string condition;
  std::string macro;
  std::string cmake;
  std::string c_macro;  // Empty if it has none.
  std::string env;

  const BazelSide& Side(bool is_on) const { return is_on ? on : off; }
};

// A name that a feature had before. Some of its spellings may be the same as today's.
struct FormerName {
  std::string name;
  FeatureNames names;
  Location location;
};

// A feature that is gone for good.
struct Retired {
  std::string name;
  std::string message;  // One line.
  Location location;
  FeatureNames names;
};

// See meaning.h. Each names only the switches, the platform and features of a lower rank.
struct Meaning {
  Formula fits_platform;
  Formula has_requirements;
  Formula
      is_within_limits;  // Both, and no rival is in the way. To switch it on outside is an error.
  Formula is_on_by_default;  // What it is while its switch is auto.
  Formula is_enabled;
};

struct Feature {
  std::string name;
  std::string help;  // One line.
  Location location;
  Clause default_on = {Constant(false)};
  // `platforms` and `requires`, split so that each clause is one reason to be unavailable.
  std::vector<Clause> platforms;
  std::vector<Clause> requirements;
  std::vector<Conflict> conflicts;  // Declared on either side.
  bool manual = false;
  Location manual_location;
  FeatureNames names;
  std::vector<FormerName> former_names;
  std::optional<Formula> tree_default;
  std::optional<FeatureId> instead_of;
  int rank = 0;  // Its position in Catalogue::order.
  Meaning meaning;
};

struct Rule {
  Formula condition;
  Location location;
  std::string message;  // The catalogue's, or one made from the condition.
};

struct Profile {
  struct Item {
    FeatureId feature;
    bool enable;
    Location location;
  };

  std::string name;
  std::string help;
  Location location;
  std::string platform;  // As written; may be empty.
  std::vector<Item> items;
};

struct Output {
  const Emitter* emitter;
  std::string path;   // Relative to the workspace.
  Location location;  // Of no file, for a default.
};

enum class SwitchStyle { kDefine, kFlag };

// Names that the generated Bazel files always use.
inline constexpr string_view kCheckTarget = "check";
inline constexpr string_view kDefinesMacro = "tfconfig_defines";
inline constexpr string_view kRuntimeFile = "tfconfig_runtime.bzl";

// `reset platform` forgets the saved platform, so no feature may have this name.
inline constexpr string_view kPlatformWord = "platform";

// The files that hold one user's requests and their solution.
inline constexpr string_view kSavedRequestsFile = "tfconfig.local.yaml";
inline constexpr string_view kLocalBazelrcFile = ".tf_configure.bazelrc";
inline constexpr string_view kLocalCmakeFile = ".tf_configure.cmake";

struct Catalogue {
  SourceSet sources;
  Logic logic;          // It made all the conditions.
  std::string project;  // May be empty.
  PlatformTable platforms;
  Clause supported;
  std::set<Binding> platform_tests;  // Those of defaults, limits and rules.

  std::string package = "tfconfig";  // Without the leading //.
  std::optional<BazelVersion> bazel_version;
  SwitchStyle style = SwitchStyle::kDefine;
  std::string cmake_prefix = "ENABLE_";
  std::string env_prefix;

  std::vector<Feature> features;  // As declared.
  absl::flat_hash_map<std::string, FeatureId> feature_ids;
  // Each feature comes after those that its `requires` and `default` name.
  std::vector<FeatureId> order;
  absl::flat_hash_map<std::string, FeatureId> former_ids;  // By former name.
  std::vector<Retired> retired;
  std::vector<Rule> rules;
  std::vector<Profile> profiles;
  std::vector<Output> outputs;
  Settings settings;
  bool declines_presets = false;  // It says `presets: false`, rather than nothing.

  int size() const { return static_cast<int>(features.size()); }
  std::optional<FeatureId> Find(string_view name) const;
  std::optional<FeatureId> FindByAnyName(string_view name) const;  // Today's, or a former one.
  const Retired* FindRetired(string_view name) const;
  std::vector<std::string> FeatureNameList() const;
  const Output* FindOutput(OutputKind kind) const;

  // "//tfconfig:nccl".
  std::string LabelOf(string_view target) const;

  // As a catalogue would write it.
  std::string TextOf(Formula condition) const;
};

// Indexes into the platform table.
struct NamedPlatforms {
  std::set<int> systems;
  std::set<int> cpus;
  std::set<int> rows;
};

// Those that decide what a build does: the ones in defaults, limits and rules.
NamedPlatforms PlatformsNamedIn(const Catalogue& catalogue);

}  // namespace tfconfig
