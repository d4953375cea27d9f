#include "engine/configure/detectors/detector.h"

namespace tfconfig {

const std::vector<const Detector*>& AllDetectors() {
  static const std::vector<const Detector*> kAll = {
      &kAndroidApiLevel,
      &kAndroidBuildTools,
      &kAndroidNdk,
      &kAndroidNdkApiLevel,
      &kAndroidSdk,
      &kBazel,
      &kClang,
      &kCublas,
      &kCuda,
      &kCudaCapabilities,
      &kCudnn,
      &kGcc,
      &kGxx,
      &kMpi,
      &kNccl,
      &kPython,
      &kPythonLibrary,
      &kRocm,
      &kRocmTargets,
      &kTensorrt,
      &kVisualStudio,
  };
  return kAll;
}

std::vector<std::string> DetectorNames() {
  std::vector<std::string> names;
  for (const Detector* detector : AllDetectors()) names.push_back(detector->name);
  return names;
}

}  // namespace tfconfig
