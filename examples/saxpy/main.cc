#include <cstdio>

#include "saxpy.h"

int main() {
  const std::vector<float> x = {1, 2, 3};
  std::vector<float> y = {10, 20, 30};
  const char* where = "on the CPU";
  bool is_done = false;
#if SAXPY_ENABLE_CUDA
  is_done = SaxpyOnGpu(2, x, y);
  where = is_done ? "with CUDA" : "with CUDA built in, but no GPU";
#endif
  for (size_t i = 0; !is_done && i < x.size(); ++i) y[i] += 2 * x[i];
  std::printf("%g %g %g %s\n", y[0], y[1], y[2], where);
}
