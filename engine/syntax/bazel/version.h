// Bazel releases, and the behaviour that depends on them.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "engine/host/host.h"

namespace tfconfig {

struct BazelVersion {
  int major_number = 0;
  int minor_number = 0;
  int patch_number = 0;

  auto operator<=>(const BazelVersion&) const = default;  // NOLINT(modernize-use-nullptr)

  // Before 6.2, a select() fails when two keys match, even if their values are equal.
  bool AllowsEqualMatches() const { return *this >= BazelVersion{6, 2}; }

  // Whether constraint_values count when one config_setting is judged more specialized.
  bool SpecializesOnConstraints() const { return major_number >= 6; }

  // Whether aliases among them are resolved first. Measured on 7.7 and 9.0; 8 gets the kinder rule.
  bool ResolvesConstraintAliases() const { return major_number >= 8; }

  // Whether a target that is incompatible with the platform has its selects left unresolved.
  bool SkipsIncompatibleSelects() const { return major_number >= 6; }

  // Before 6, a label in two parts of a sum is an error even if no configuration yields both.
  bool AllowsExclusiveDuplicates() const { return major_number >= 6; }

  // What str() puts before a label of the main repository.
  const char* MainLabelPrefix() const {
    return major_number < 6 ? "" : (major_number < 8 ? "@" : "@@");
  }

  // A flag of the platform table, as this release wants it.
  std::string Renamed(const std::string& flag) const {
    return major_number >= 7 && flag == "--cpu=darwin" ? "--cpu=darwin_x86_64" : flag;
  }
  bool EnforcesSettingVisibility() const { return major_number >= 6; }

  // Before 6, no transition applies to a tool of a genrule, or to what that needs.
  bool HasFinalHostConfiguration() const { return major_number < 6; }

  // Whether the platform chooses the C++ toolchain by default, and --crosstool_top does not.
  bool ResolvesCcToolchains() const { return major_number >= 7; }

  // Whether glob() fails by default for a pattern that matches nothing.
  bool RefusesEmptyGlobs() const { return major_number >= 8; }

  // Whether rules such as cc_library and py_library must be loaded from their rule sets.
  bool LacksLanguageRules() const { return major_number >= 9; }

  // Whether commands that build nothing take --repo_env too. Measured: 4.0 does not.
  bool TakesRepoEnvEverywhere() const { return *this >= BazelVersion{4, 2}; }

  // Whether repository rules see what --action_env sets.
  bool ShowsActionEnvToRepositories() const { return major_number < 9; }

  // Whether a config_setting that tests the option fails. Measured on 9.0.
  bool LacksOption(string_view option) const;

  // Whether it runs WORKSPACE beside MODULE.bazel. `is_enabled` is --enable_workspace, if given.
  bool RunsWorkspaceFile(std::optional<bool> is_enabled) const {
    return major_number < 9 && is_enabled.value_or(major_number < 8);
  }

  // Whether it meets a condition of try-import-if-bazel-version, such as ">=8.1" or "~9".
  bool Meets(string_view condition) const;
};

// Assumed when nothing names a version.
inline constexpr BazelVersion kNewestBazel{9, 0};

// Reads "7", "6.1.2", "8.0.0rc1", and Bazelisk's "6.x" and "fork/5.4.1".
std::optional<BazelVersion> ParseBazelVersion(string_view text);

// From the workspace's .bazelversion. Empty if there is none, or it holds a word such as "latest".
std::optional<BazelVersion> ReadBazelVersion(const Host& host, const std::string& workspace);

}  // namespace tfconfig
