// What a build finds out for itself, and the solver may never set.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "engine/catalogue/atom.h"

namespace tfconfig {

// In each build it holds if all that is given for that build does.
struct Probe {
  AtomId atom = 0;
  bool is_top_level = false;
  PerBuild<bool> can_hold = {true, true};  // False for the constant.

  std::string bazel_condition;  // A label.

  std::string package;
  std::string version;
  std::vector<std::string> components;
  std::vector<std::string> targets;  // If they all exist, the package is not looked for.
  std::string compiler_flag;
  std::string header;
  std::string library;
  std::string variable;
  std::vector<std::pair<std::string, std::string>> oldest_compilers;  // By family, the version.

  // "the package ZLIB 1.2 and the header zconf.h", "true".
  std::string TestsIn(BuildSystem build) const;

  // Else it is a constant there.
  bool IsTestedIn(BuildSystem build) const {
    if (build == BuildSystem::kBazel) return is_top_level || !bazel_condition.empty();
    return is_top_level || is_costly() || !variable.empty() || !oldest_compilers.empty();
  }

  // Whether CMake has to search or to compile, which it does only if the answer matters.
  bool is_costly() const {
    return !package.empty() || !compiler_flag.empty() || !header.empty() || !library.empty();
  }
};

inline constexpr string_view kTopLevelProbe = "top_level";

// They are the values of one selection, which has another for all that no condition names.
inline constexpr auto kCompilerFamilies =
    std::to_array<string_view>({"gcc", "clang", "msvc", "clang_cl"});
// Each family by what Bazel's toolchains call it. Bazel 5 and 6 call GCC just "compiler".
inline constexpr string_view kCompilerFlag = "@bazel_tools//tools/cpp:compiler";
inline constexpr std::pair<string_view, string_view> kCompilersInBazel[] = {
    {"clang", "clang"}, {"clang-cl", "clang_cl"}, {"compiler", "gcc"}, {"emscripten", "clang"},
    {"gcc", "gcc"},     {"mingw-gcc", "gcc"},     {"msvc-cl", "msvc"}, {"msys-gcc", "gcc"}};

inline constexpr string_view kOtherCompiler = "other_compiler";

}  // namespace tfconfig
