// The compile and link flags that only some compilers, systems or CPUs take.
#pragma once

#include "engine/base/text.h"

namespace tfconfig {

// kLibrary is a name that CMake turns into -lNAME or NAME.lib.
enum class FlagRole { kCompile, kLink, kLibrary };

struct Toolchain {
  enum class Compiler { kGccOrClang, kMsvc, kClangCl };

  string_view os;  // As the platform table has them.
  string_view cpu;
  Compiler compiler = Compiler::kGccOrClang;
};

struct FlagLimit {
  FlagRole role;
  // Between spaces. One that ends in * stands for all that start so, and one with a leading ! is
  // an exception.
  string_view flags;
  bool (*rejects)(const Toolchain& toolchain);
  string_view whose;     // "only MSVC takes".
  bool is_fatal = true;  // Else the tool warns, and goes on without the flag.
};

// Null for a flag that every toolchain may take.
const FlagLimit* LimitOf(string_view flag, FlagRole role);

}  // namespace tfconfig
