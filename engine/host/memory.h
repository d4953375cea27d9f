// For a process that lives long.
#pragma once

namespace tfconfig {

// Hands what has been freed back to the system. An allocator would keep it, and for each thread
// apart.
void ReleaseFreeMemory();

}  // namespace tfconfig
