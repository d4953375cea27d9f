#include "engine/configure/detectors/library.h"

namespace tfconfig {

extern const Detector kNccl = CudaLibraryDetector("nccl", "NCCL", "NCCL_ROOT", [](Probe& probe) {
  return FindLibrary(probe, {"nccl", {"nccl.h"}, {"NCCL_MAJOR", "NCCL_MINOR", "NCCL_PATCH"}});
});

}  // namespace tfconfig
