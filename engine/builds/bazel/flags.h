// Bazel's options, build settings and constraints as variables, and flags as changes to them.
#pragma once

#include <optional>

#include "engine/builds/bazel/flag_logic.h"
#include "engine/builds/bazel/package_set.h"
#include "engine/syntax/bazel/platform_mappings.h"

namespace tfconfig::bazel {

// What a list of flags does.
struct FlagEffects {
  Assignment values;
  std::string cpu;       // The last --cpu.
  std::string platform;  // The label of the last --platforms, else --host_platform.
  std::string host_platform;
  std::string executor;              // The first of the last --extra_execution_platforms.
  std::vector<std::string> configs;  // In order.
  std::vector<VariableId> forced;    // Those of `values` that the platform sets, over any flag.
};

// Whether the option is known to take the next word as its value.
bool TakesSeparateValue(string_view name);

class Flags {
 public:
  // What holds for every command in the workspace.
  struct Setting {
    std::vector<std::string> aliases;  // Each as --flag_alias takes it.
    PlatformMappings mappings;
    bool admits_guesses = false;  // See Model::Input.
  };

  Flags(PackageSet& loaded, FlagLogic& logic, Setting setting);

  // Each is empty if the option, the label or the value is not understood.
  std::optional<Binding> Native(string_view option, string_view value);
  // A value that is a label is relative to `written_in`.
  std::optional<Binding> BuildSetting(const std::string& label, string_view value,
                                      const LabelParts& written_in = {});
  std::optional<Binding> Constraint(const std::string& label);

  // The constraint value that a constraint value implies by its setting, if any.
  std::string RefinedBy(const std::string& label);

  // Holds the last --build_tag_filters.
  VariableId TagFilters();

  bool IsAlias(string_view option) const { return aliases_.contains(option); }
  bool IsConstraint(VariableId variable) const;
  bool admits_guesses() const { return setting_.admits_guesses; }

  // The value of every constraint setting that a platform() names. Empty if one is not known.
  std::optional<Assignment> ConstraintsOf(const std::string& platform);

  // `arguments` must have their configs expanded.
  FlagEffects Read(const std::vector<std::string>& arguments);

  // The flag that makes the change, such as "--define=a=1".
  std::string FlagFor(const Binding& setting) const;

  // The label that aliases without a select lead to.
  std::string FollowAliases(std::string label);

  std::string LabelOf(string_view text) const { return FullLabel(text, {&loaded_.aliases()}); }
  FlagLogic& logic() { return logic_; }

 private:
  Binding Make(Variable::Kind kind, string_view name, string_view default_value, string_view value);
  void AddChainGap(const Target& target, string_view links);
  std::optional<Binding> OfAnotherKind(const std::string& name, const Target& flag,
                                       string_view value, const LabelParts& written_in);
  // It and its parents, nearest first. Empty if one is not known.
  std::vector<const Target*> LineageOf(const std::string& platform);
  void ReadOption(string_view name, std::optional<string_view> value, FlagEffects& effects);
  FlagEffects ReadArguments(const std::vector<std::string>& arguments);
  void ApplyPlatform(FlagEffects& effects);

  PackageSet& loaded_;
  FlagLogic& logic_;
  Setting setting_;
  absl::flat_hash_map<std::string, std::string> aliases_;
};

}  // namespace tfconfig::bazel
