#include "engine/configure/detectors/detectors.h"

#include "engine/base/table_row.h"

namespace tfconfig {

std::span<const Detector* const> AllDetectors() {
  static const Detector* const kAll[] = {
      TFCONFIG_ROW(const Detector, kAndroidApiLevel),
      TFCONFIG_ROW(const Detector, kAndroidBuildTools),
      TFCONFIG_ROW(const Detector, kAndroidNdk),
      TFCONFIG_ROW(const Detector, kAndroidNdkApiLevel),
      TFCONFIG_ROW(const Detector, kAndroidSdk),
      TFCONFIG_ROW(const Detector, kBazel),
      TFCONFIG_ROW(const Detector, kClang),
      TFCONFIG_ROW(const Detector, kCublas),
      TFCONFIG_ROW(const Detector, kCuda),
      TFCONFIG_ROW(const Detector, kCudaCapabilities),
      TFCONFIG_ROW(const Detector, kCudnn),
      TFCONFIG_ROW(const Detector, kDownload),
      TFCONFIG_ROW(const Detector, kGcc),
      TFCONFIG_ROW(const Detector, kGxx),
      TFCONFIG_ROW(const Detector, kMpi),
      TFCONFIG_ROW(const Detector, kNccl),
      TFCONFIG_ROW(const Detector, kPython),
      TFCONFIG_ROW(const Detector, kPythonLibrary),
      TFCONFIG_ROW(const Detector, kRocm),
      TFCONFIG_ROW(const Detector, kRocmTargets),
      TFCONFIG_ROW(const Detector, kTensorrt),
      TFCONFIG_ROW(const Detector, kVisualStudio),
  };
  return kAll;
}

}  // namespace tfconfig
