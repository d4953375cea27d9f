// A catalogue that has been read and found sound. See load.h.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "engine/base/source.h"
#include "engine/catalogue/exports.h"
#include "engine/catalogue/platform.h"
#include "engine/catalogue/probe.h"
#include "engine/catalogue/selection.h"
#include "engine/syntax/bazel/version.h"

namespace tfconfig {

// How Bazel is told that a feature's switch is on, or that it is off.
struct BazelSide {
  std::string config;
  std::string define;
  std::string value;
  std::string flag_value;
  std::string config_setting;
  std::vector<std::string> options;
  std::string in_tree;  // The option by which hand-written files know it, if not the define.
};

struct FeatureNames {
  BazelSide on;
  BazelSide off;
  std::string flag;  // Empty if defines are the switch. An absolute label is the project's own.
  std::string condition;
  std::string macro;
  std::string cmake;
  std::string c_macro;  // The first. Empty if it has none.
  std::string env;
  std::string condition_off;  // Empty if there is none.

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
  Severity severity = Severity::kWarning;  // Of asking for it with its variable.
};

struct Feature : Atom {
  FeatureNames names;
  std::vector<FormerName> former_names;
  std::optional<Formula> tree_default;
  std::optional<FeatureId> instead_of;
  std::string component;  // The name of a target that its switch must be able to leave out.
  bool is_advanced = false;
  Manner manner;
};

struct Rule {
  Formula condition;
  Location location;
  std::string message;            // The catalogue's, or one made from the condition.
  BuildSet builds = kBothBuilds;  // Those that have all that it names.
};

struct Profile {
  struct Item {
    AtomId atom;
    bool enable;
    Location location;
    std::string text;  // The value of a setting.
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
inline constexpr string_view kUsualOutputFolder = "tfconfig";
inline constexpr string_view kCheckTarget = "check";
inline constexpr string_view kDefinesMacro = "tfconfig_defines";
inline constexpr string_view kRuntimeFile = "tfconfig_runtime.bzl";
// Ends the name of the helper target whose value is that of a feature or a setting.
inline constexpr string_view kWordSuffix = "~word";

// What the switch of a setting holds while it is not set.
inline constexpr string_view kAutoValue = "<auto>";

// `reset platform` forgets the saved platform, so no feature may have this name.
inline constexpr string_view kPlatformWord = "platform";

// The files that hold one user's requests and their solution.
inline constexpr string_view kSavedRequestsFile = "tfconfig.local.yaml";
inline constexpr string_view kLocalBazelrcFile = ".tf_configure.bazelrc";
inline constexpr string_view kLocalCmakeFile = ".tf_configure.cmake";

// Whether a catalogue could have this file in place of kLocalBazelrcFile.
inline bool IsLocalBazelrc(string_view name) { return absl::EndsWith(name, "_configure.bazelrc"); }

struct Catalogue {
  SourceSet sources;
  Logic logic;          // It made all the conditions.
  std::string project;  // May be empty.
  PlatformTable platforms;
  Clause supported;
  std::set<Binding> platform_tests;           // Those of defaults, limits and rules.
  std::set<Binding> compiler_platform_tests;  // Those that tell which compiler to assume.

  std::string package{kUsualOutputFolder};  // Without the leading //.
  std::optional<BazelVersion> bazel_version;
  SwitchStyle style = SwitchStyle::kDefine;
  std::string local_bazelrc = std::string(kLocalBazelrcFile);
  std::string define_prefix;
  std::string cmake_prefix = "ENABLE_";
  std::string cmake_namespace;  // Of its targets.
  std::string env_prefix;
  bool has_conventional_macros = true;
  Manner manner;  // Of the options that name none.

  std::vector<Feature> features;  // As declared.
  absl::flat_hash_map<std::string, FeatureId> feature_ids;
  std::deque<Atom> other_atoms;
  std::vector<Probe> probes;
  absl::flat_hash_map<std::string, AtomId> probe_ids;  // With the compilers that conditions name.
  std::deque<Selection> selections;
  // Each atom comes after those that its limits and its default name. The values of a selection
  // stand together, and its comparisons right behind.
  std::vector<AtomId> order;
  absl::flat_hash_map<std::string, FeatureId> former_ids;  // By former name.
  std::vector<Retired> retired;
  std::vector<Rule> rules;
  std::vector<Profile> profiles;
  std::vector<Output> outputs;
  Settings settings;
  std::vector<MacroRule> macros;
  std::optional<ConfigHeader> header;
  std::vector<Bundle> bundles;
  bool declines_presets = false;  // It says `presets: false`, rather than nothing.

  int size() const { return static_cast<int>(features.size()); }
  int atom_count() const { return size() + static_cast<int>(other_atoms.size()); }
  const Atom& atom(AtomId id) const {
    return id < size() ? features[id] : other_atoms[id - size()];
  }
  Atom& atom(AtomId id) { return id < size() ? features[id] : other_atoms[id - size()]; }
  // Of a value or a comparison. Else null.
  const Selection* SelectionOf(AtomId id) const;
  const Selection* SelectionOfSetting(SettingId id) const;  // Null for a local setting.
  std::vector<const Selection*> CommittedSettings() const;  // As declared.
  std::vector<AtomId> AssumedAtoms() const;                 // The probes and the compilers.
  std::vector<FeatureId> FeatureOrder() const;
  std::vector<AtomId> CostlyProbesIn(Formula condition) const;  // Each once.
  // Whether it is a probe or a compiler.
  bool IsAssumed(AtomId id) const;
  bool IsChoice(AtomId id) const;  // Of a setting.
  // What a user calls the thing that the atom is about: for a value, its setting.
  const std::string& SubjectOf(AtomId id) const;

  std::optional<FeatureId> Find(string_view name) const;
  std::optional<FeatureId> FindByAnyName(string_view name) const;  // Today's, or a former one.
  const Retired* FindRetired(string_view name) const;
  std::vector<std::string> FeatureNameList() const;
  const Output* FindOutput(OutputKind kind) const;

  // The target that select() can use as a key for a feature, a declared probe or a choice.
  const std::string& SelectKeyOf(AtomId id) const;

  // "//tfconfig:with_zip" and "mylib::with_zip", for the builds in which it brings something.
  std::vector<std::string> BundleTargetsOf(string_view owner) const;

  // The define that holds the value of an existing flag which counts as auto, in place of its
  // declared default; and the one that makes a probe false.
  std::string AutoDefineOf(string_view owner) const;
  std::string WithoutDefineOf(AtomId probe) const;

  // "//tfconfig:nccl". An absolute label stays as it is.
  std::string LabelOf(string_view target) const;

  // As a catalogue would write it.
  std::string TextOf(Formula condition) const;
  // The same with each atom as one word, as in "not blas==mkl".
  std::string WordsOf(Formula condition) const;
  std::string WordOf(AtomId id) const;
};

inline bool IsAbsoluteLabel(string_view text) {
  return text.substr(0, 2) == "//" || text.substr(0, 1) == "@";
}

// Indexes into the platform table, and the atoms of compiler families.
struct NamedPlatforms {
  std::set<int> systems;
  std::set<int> cpus;
  std::set<int> rows;
  std::set<AtomId> compilers;
  bool by_strict_option = false;  // Or by a rule of a strict catalogue.
};

// Those that decide what a build does: the ones in defaults, limits and rules.
NamedPlatforms PlatformsNamedIn(const Catalogue& catalogue, BuildSystem build);

}  // namespace tfconfig
