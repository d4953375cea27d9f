#include "engine/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace tfconfig {

void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) {
  constexpr size_t kMaxThreads = 8;  // Each may hold a file's whole budget of memory.
  static const size_t cores = std::thread::hardware_concurrency();
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = 0; (i = next++) < count;) job(i);
  };
  std::vector<std::future<void>> others;
  for (size_t i = 1; i < std::min({count, cores, kMaxThreads}); ++i) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace tfconfig
