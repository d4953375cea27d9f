// CUDA 10.1 moved cuBLAS out of the toolkit, and gave it a version of its own.
#include "engine/configure/detectors/library.h"

namespace tfconfig {

extern const Detector kCublas = CudaLibraryDetector("cublas", "cuBLAS", "", [](Inquiry& inquiry) {
  return FindLibrary(
      inquiry,
      {"cublas", {"cublas_api.h"}, {"CUBLAS_VER_MAJOR", "CUBLAS_VER_MINOR", "CUBLAS_VER_PATCH"}});
});

}  // namespace tfconfig
