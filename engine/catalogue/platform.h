// Operating systems, CPUs, and the pairs of them that projects build for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/host/host.h"
#include "engine/syntax/bazel/version.h"

namespace tfconfig {

// Indexes into a PlatformTable.
struct Platform {
  static constexpr int kOther = -1;  // Not in the table.

  int os = kOther;
  int cpu = kOther;

  bool operator==(const Platform&) const = default;
};

// An OS or a CPU.
struct PlatformPart {
  std::string name;
  std::vector<std::string> aliases;
  std::vector<std::string> constraints;  // Any of these means it in Bazel...
  std::string config_setting;            // ...unless the catalogue names a config_setting.
  std::vector<std::string> cmake_names;
  std::map<std::string, std::string> cmake_variables;
  // Of an OS.
  std::string built_on = "linux";
  std::string bazel_compiler = "clang";
  std::string cmake_compiler = "GNU";
  // Of a CPU. The names of such, x86 and arm, are also those of whole families.
  bool has_32_bits = false;

  // Without one that the @platforms of that release lacks, if another remains.
  std::vector<std::string> ConstraintsIn(BazelVersion version) const;
};

struct PlatformRow {
  std::string name;
  Platform platform;
  std::string config_setting;
  std::vector<std::string> bazel_flags;  // --cpu and the crosstool.
  std::vector<std::string> bazel_cpus;   // Further values of --cpu that mean it.
  std::map<std::string, std::string> cmake_variables;
  bool is_usual = false;

  std::vector<std::string> CpuFlagValues() const;
};

struct PlatformTable {
  std::vector<PlatformPart> systems;
  std::vector<PlatformPart> cpus;
  std::vector<PlatformRow> rows;

  // "linux_x86_64", "linux_other".
  std::string NameOf(Platform platform) const;
  std::string OsName(Platform platform) const;

  // An OS that is not in the table has the defaults.
  const PlatformPart& SystemOf(Platform platform) const;
  bool Has32Bits(Platform platform) const {
    return platform.cpu != Platform::kOther && cpus[platform.cpu].has_32_bits;
  }
  // The names of all systems, CPUs and rows.
  std::vector<std::string> Names() const;

  Platform OfMachine(const Machine& machine) const;

  // Reads OS_CPU, where either part may be an alias or "other".
  std::optional<Platform> FindPair(string_view name) const;

  // Reads what --platform takes, in any letter case and with '-' or '_': OS_CPU, a value of Bazel's
  // --cpu, or an OS, which means the host if it has that OS and else the OS's first row.
  std::optional<Platform> Find(string_view name, Platform host) const;
};

// The index of the part with this name or alias.
std::optional<int> FindPart(const std::vector<PlatformPart>& parts, string_view name);

}  // namespace tfconfig
