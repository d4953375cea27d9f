// Bazel's options, build settings and constraints as variables, and flags as changes to them.
#pragma once

#include <optional>

#include "engine/builds/bazel/flag_logic.h"
#include "engine/builds/bazel/package_set.h"

namespace tfconfig::bazel {

// What a list of flags does.
struct FlagEffects {
  Assignment values;
  std::string cpu;                   // The last --cpu.
  std::string platform;              // The label of the last --platforms, else --host_platform.
  std::vector<std::string> configs;  // In order.
};

class Flags {
 public:
  Flags(PackageSet& loaded, FlagLogic& logic) : loaded_(loaded), logic_(logic) {}

  // Each is empty if the option, the label or the value is not understood.
  std::optional<Binding> Native(string_view option, string_view value);
  std::optional<Binding> BuildSetting(const std::string& label, string_view value);
  std::optional<Binding> Constraint(const std::string& label);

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
  void ReadOption(string_view name, std::optional<string_view> value, FlagEffects& effects);

  PackageSet& loaded_;
  FlagLogic& logic_;
};

}  // namespace tfconfig::bazel
