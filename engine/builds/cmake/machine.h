// What CMake tells a project of the platform, the compiler and the projects around it.
#pragma once

#include <map>

#include "engine/builds/cmake/variables.h"
#include "engine/builds/platform_sets.h"

namespace tfconfig::cmake {

// Systems that set the same variable, WIN32 or APPLE, as one of the table.
struct Kin {
  string_view system;
  string_view cmake_names;  // Between spaces.
};
inline constexpr Kin kKin[] = {{"windows", "WindowsStore WindowsPhone WindowsCE"},
                               {"ios", "tvOS watchOS visionOS"}};

// Between spaces.
inline constexpr string_view kOtherSystems =
    "AIX CYGWIN DragonFly Emscripten Fuchsia GNU Generic Haiku MSYS NetBSD OpenBSD QNX SunOS WASI";
inline constexpr string_view kUsualSystems = "Linux Windows Darwin Android iOS FreeBSD";
inline constexpr string_view kOtherCompilerIds =
    "ARMCC ARMClang Cray CrayClang Fujitsu FujitsuClang IAR IBMClang Intel IntelLLVM LCC NVHPC PGI "
    "QCC SunPro TI TIClang XL XLClang";
inline constexpr string_view kUsualCompilerIds = "GNU Clang AppleClang MSVC";

// These stand for CMAKE_SYSTEM_NAME and the compiler's ID where they are none of the usual ones.
inline constexpr string_view kOtherSystem = "the system";
inline constexpr string_view kOtherCompilerId = "the compiler";
inline constexpr string_view kCompilerVersion = "the compiler's version";

inline constexpr char kIsBare[] = "the system is no Unix";

// With every unknown false, it is the top project on a platform with its usual compiler. The C and
// the C++ compiler are taken to be of one family and version.
struct Machine {
  Machine() = default;
  Machine(const PlatformTable& table, Diagram& diagram, Fact in_subproject);

  // By the names of the built-in probes, or as `compiler_at_least` has them.
  Fact IsOfFamily(string_view family) const;
  Fact IsAtLeast(const std::vector<std::pair<std::string, std::string>>& versions,
                 Diagram& diagram) const;

  Fact is_subproject;
  Fact is_kin;  // It builds for the kin of the platform's system.
  std::map<std::string, Fact, std::less<>> compilers;  // By the keys of `compiler_at_least`.
  Fact is_like_msvc;
  // The unknowns that put that compiler in place of the usual one.
  Fact has_clang;
  Fact has_gcc;
  std::map<std::string, Fact>
      by_variable;  // Those such as EMSCRIPTEN, which the table does not settle.
};

// What project() sets. The processor's name and the size of a pointer need not fit the compiler's
// target, so with `is_wary` they stay unknown.
void SetPlatformVariables(const PlatformTable& table, const Machine& machine, bool is_wary,
                          Diagram& diagram, Variables& variables);
void SetCompilerVariables(string_view language, const Machine& machine, Variables& variables);

// The key of the unknown that answers a comparison.
std::string QuestionOf(string_view left, string_view test, string_view right);

// What a comparison gives for all other systems or compilers, if they agree.
std::optional<bool> CompareOther(const std::string& left, string_view test,
                                 const std::string& right, Budget& budget);

}  // namespace tfconfig::cmake
