// Host::Run for the real machine. Each system has a file of its own for it.
#pragma once

#include "engine/host/host.h"

namespace tfconfig {

inline constexpr size_t kMaxChildOutputBytes = 256 << 20;

absl::StatusOr<ProgramOutput> RunChild(const Invocation& invocation);

}  // namespace tfconfig
