// CUDA compute capabilities, and how each tool writes them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/setting_type.h"

namespace tfconfig {

struct Capability {
  std::string text;     // "8.6", "sm_86" or "compute_86".
  int number = 0;       // 86.
  std::string suffix;   // "a" in sm_90a.
  bool has_ptx = true;  // sm_86 means the machine code alone.

  std::string Dotted() const;
};

std::optional<Capability> ParseCapability(string_view text);

// Those that parse, of a list joined by commas.
std::vector<Capability> CapabilitiesIn(string_view list);

// The list as "dotted" (x.y alone), for "cmake" and for "rules_cuda".
Facts FormsOf(const std::vector<Capability>& capabilities);

// Whether a GPU has it, or may yet.
bool IsPlausible(const Capability& capability);

// Whether that release of CUDA compiles for it, as far as is known here.
bool IsSupported(const Capability& capability, string_view cuda_version);
// The same for its suffix alone.
bool HasSuffixOf(const Capability& capability, string_view cuda_version);

// The first release of Clang that compiles for it. Empty for any, or if that is not known.
string_view FirstClangFor(const Capability& capability);

}  // namespace tfconfig
