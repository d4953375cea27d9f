#include "engine/host/memory.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>

// In a static program, a plain reference would bring in glibc's malloc beside jemalloc.
#pragma weak malloc_trim

// Null unless jemalloc is linked.
extern "C" [[gnu::weak]] int mallctl(  // NOLINT(readability-identifier-naming)
    const char* name, void* old_value, size_t* old_size, void* value, size_t size);
#endif

namespace tfconfig {

void ReleaseFreeMemory() {
#ifdef __GLIBC__
  if (mallctl == nullptr) {
    malloc_trim(0);
    return;
  }
  // 4096 stands for all arenas.
  for (const char* order : {"thread.tcache.flush", "arena.4096.purge"})
    mallctl(order, nullptr, nullptr, nullptr, 0);
#endif
}

}  // namespace tfconfig
