// From release 8, the version is in a header of its own.
#include "engine/configure/detectors/library.h"

namespace tfconfig {

extern const Detector kCudnn =
    CudaLibraryDetector("cudnn", "cuDNN", "CUDNN_ROOT", [](Inquiry& inquiry) {
      return FindLibrary(inquiry, {"cudnn",
                                   {"cudnn.h", "cudnn_version.h"},
                                   {"CUDNN_MAJOR", "CUDNN_MINOR", "CUDNN_PATCHLEVEL"}});
    });

}  // namespace tfconfig
