#pragma once

#include <cstdio>

namespace tfconfig {

// Whether a person is at the other end of one of this process's streams.
bool IsTerminal(std::FILE* stream);

}  // namespace tfconfig
