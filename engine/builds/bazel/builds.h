// The builds that people really run: a platform, and at most one named config on top of it.
//
// Bazel's --cpu and --platforms are independent, so any mixture can be asked for, but few are
// machines. A platform here has its constraints and its --cpu in agreement.
#pragma once

#include "engine/builds/bazel/flags.h"
#include "engine/catalogue/platform.h"
#include "engine/syntax/bazel/rc_configs.h"
#include "engine/syntax/bazel/version.h"

namespace tfconfig::bazel {

inline void Overlay(Assignment& base, const Assignment& changes) {
  for (const auto& [variable, value] : changes) base[variable] = value;
}

struct BuildPlatform {
  // That the project builds for it.
  enum class Evidence {
    kNone,
    kExported,  // A platform() that is not for the command line, such as one of a table.
    kDeclared,  // A public platform() that nothing names.
    kOffered,   // The workspace says that it builds for it, and all of it is known.
  };

  std::string name;
  Platform row;
  std::vector<std::string> flags;  // That choose it; none for a host.
  Assignment values;               // With all that the rc files add.
  // What `flags` alone give on a Linux host. It differs if they set only half of the platform.
  Assignment literal_values;
  std::vector<VariableId> pinned;  // What `flags` set and no config or further flag may change.
  Evidence evidence = Evidence::kNone;
  bool is_chosen = false;  // By a config or a platform() of the workspace.
  bool is_usual = false;   // The row that people mean by the name of its OS.

  bool is_offered() const { return evidence == Evidence::kOffered; }
};

struct NamedConfig {
  std::string name;
  Assignment changes;
  Platform meant_for;  // A part is kOther where it does not say.

  bool Suits(const BuildPlatform& platform) const;
};

class Builds {
 public:
  // `offered` adds rows that the workspace is known to target.
  Builds(PackageSet& loaded, Flags& options, const RcConfigs& rc, const PlatformTable& table,
         BazelVersion version, const std::vector<Platform>& offered);

  // Offers the platform() with this label, if there is one.
  void Offer(const std::string& label);

  // Adds the platform that a script chooses with this --cpu, unless a config or a row has it.
  void AddCpu(const std::string& cpu);

  // The better a witness it makes, the earlier. The first is the plain Linux host.
  const std::vector<BuildPlatform>& platforms() const { return platforms_; }

  // Those that do not choose a platform.
  const std::vector<NamedConfig>& configs() const { return configs_; }
  // Those of configs() that set one of the variables, in the same order.
  std::vector<const NamedConfig*> ConfigsThatSet(const std::vector<VariableId>& variables) const;

  // What `bazel build FLAGS` sees for a platform, and on x86-64 Linux.
  Assignment Run(Platform row, const std::vector<std::string>& flags) const;
  Assignment OnLinux(const std::vector<std::string>& flags) const;

  // Flags that give a build on Linux the parts of a platform that its own flags leave out.
  std::vector<std::string> Completion(const BuildPlatform& platform) const;

  // Whether its OS is one that people build on; and whether its CPU is too.
  bool IsHost(Platform row) const;
  bool RunsBazel(Platform row) const;

  // The machines that tools may be built for, each with the value that says it is the host.
  const std::vector<std::pair<Binding, Assignment>>& hosts() const { return hosts_; }

  // What changes if a transition chooses the platform. Constraints that are not named are cleared.
  std::optional<Assignment> ValuesOfPlatform(const std::string& label) const;

  // Variables that hold the row's OS and CPU, for the conditions of a catalogue.
  Binding OsIs(int os) const;
  Binding CpuIs(int cpu) const;

 private:
  Binding HostIs(Platform row) const;
  std::vector<std::string> FlagsOf(Platform row) const;
  Assignment ValuesOf(Platform row) const;
  Platform RowOfConstraints(const Assignment& constraints) const;
  Platform RowOfFlags(const FlagEffects& effects) const;
  Platform MeantFor(const std::vector<std::string>& expansion, const FlagEffects& effects) const;
  BuildPlatform& Add(Platform row, std::vector<std::string> flags,
                     BuildPlatform::Evidence evidence);
  void AddRows(const std::vector<Platform>& offered);
  bool HasRoom(const Span& at);
  void AddConfig(const std::string& name);
  void AddPlatformTargets();

  PackageSet& loaded_;
  Flags& options_;
  const RcConfigs& rc_;
  const PlatformTable& table_;
  BazelVersion version_;
  Platform linux_;
  size_t max_platforms_;
  std::vector<BuildPlatform> platforms_;
  std::vector<std::pair<Binding, Assignment>> hosts_;
  std::set<std::string> chosen_by_configs_;  // The labels of platforms.
  std::vector<NamedConfig> configs_;
  absl::flat_hash_map<VariableId, std::vector<size_t>> configs_by_variable_;
  std::vector<std::pair<Platform, std::string>> platform_targets_;
};

}  // namespace tfconfig::bazel
