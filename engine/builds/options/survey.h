// The options of both builds of a workspace, and which of them are the same.
#pragma once

#include "engine/builds/options/bazel_build.h"
#include "engine/builds/options/cmake_build.h"

namespace tfconfig::options {

struct Pair {
  enum class Evidence { kCatalogue, kMacro, kName };

  size_t bazel = 0;  // Indexes of the options.
  size_t cmake = 0;
  Evidence evidence = Evidence::kName;
  std::string macro;
  bool is_opposite = false;  // The CMake option is on when Bazel's is off.
};

bool DependsOnCpu(const PlatformTable& table, PlatformSet set);

// It points into the workspace's files.
struct Survey {
  // Without a folder there is no CMake build. Without a catalogue, generated files have no options.
  // Throws PastCap if the diagram runs out of room.
  Survey(const Host& host, const std::string& workspace,
         const std::optional<std::string>& cmake_folder, const BazelInput& input,
         const Catalogue* catalogue);

  // With a project that has been read into the diagram. Both must outlive this.
  Survey(const cmake::Project& read, Diagram& its_diagram, const BazelInput& input,
         const Catalogue* catalogue);

  // Such as "on by default in CMake but off in Bazel". Empty unless they surely differ on one of
  // the platforms.
  std::string DefaultsInWords(const Pair& pair, PlatformSet platforms = kEveryPlatform);

  // Whether the name starts with one of `prefixes`.
  bool HasOwnPrefix(const std::string& name) const;

  const PlatformTable& table;
  std::optional<Diagram> own_diagram;
  cmake::Project own_project;
  Diagram& diagram;
  const cmake::Project& project;
  Build cmake;
  BazelBuild bazel;
  std::set<std::string> prefixes;  // Words that only say whose option it is.
  std::vector<Pair> pairs;
  // For each option: see DefaultStates.
  std::vector<Fact> bazel_defaults;
  std::vector<Fact> cmake_defaults;

 private:
  void PairOptions(const Catalogue* catalogue);
};

}  // namespace tfconfig::options
