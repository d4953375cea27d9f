#include <algorithm>

#include "saxpy.h"

__global__ void Saxpy(float a, const float* x, float* y) { y[blockIdx.x] += a * x[blockIdx.x]; }

bool SaxpyOnGpu(float a, const std::vector<float>& x, std::vector<float>& y) {
  float* shared = nullptr;
  if (cudaMallocManaged(&shared, 2 * x.size() * sizeof(float)) != cudaSuccess) return false;
  float* const result = std::copy(x.begin(), x.end(), shared);
  std::copy(y.begin(), y.end(), result);
  Saxpy<<<x.size(), 1>>>(a, shared, result);
  const bool is_done = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
  if (is_done) std::copy_n(result, y.size(), y.begin());
  cudaFree(shared);
  return is_done;
}
