#include "engine/configure/detectors/library.h"

namespace tfconfig {

extern const Detector kTensorrt =
    CudaLibraryDetector("tensorrt", "TensorRT", "TensorRT_ROOT", [](Inquiry& inquiry) {
      return FindLibrary(inquiry,
                         {"nvinfer",
                          {"NvInfer.h", "NvInferVersion.h"},
                          {"NV_TENSORRT_MAJOR", "NV_TENSORRT_MINOR", "NV_TENSORRT_PATCH"}});
    });

}  // namespace tfconfig
