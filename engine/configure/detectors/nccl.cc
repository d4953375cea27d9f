#include "engine/configure/detectors/library.h"

namespace tfconfig {

extern const Detector kNccl =
    CudaLibraryDetector("nccl", "NCCL", "NCCL_ROOT", [](Inquiry& inquiry) {
      return FindLibrary(inquiry, {"nccl", {"nccl.h"}, {"NCCL_MAJOR", "NCCL_MINOR", "NCCL_PATCH"}});
    });

}  // namespace tfconfig
