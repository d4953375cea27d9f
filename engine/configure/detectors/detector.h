// A detector finds one tool or library on the machine, or examines the one that the user named.
// Each is one file that defines one of these, and one row in detector.cc.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/catalogue/setting_type.h"

namespace tfconfig {

class Probe;

struct Finding {
  std::string value;
  std::string how;  // "on PATH". Empty for a value that was named or is the default.
  Facts facts;
};

struct Detector {
  std::string name;
  std::string subject;  // "the CUDA toolkit".
  SettingType type = SettingType::kFolder;
  std::string basis;  // The detector whose finding it starts from, if any.
  std::vector<std::string> inputs;
  std::vector<std::string> facts;
  std::vector<std::string> variables;  // Those that it reads itself, PATH aside.

  // What a setting writes unless it says otherwise.
  std::vector<std::string> bazel;
  std::vector<std::pair<std::string, std::string>> cmake;

  std::optional<Finding> (*find)(Probe&) = nullptr;
};

// All that one search depends on, besides the machine.
struct Query {
  const Detector* detector = nullptr;  // Null if only a path is to be checked.
  std::string named;                   // The user's value. If there is one, no other will do.
  std::string preferred;               // Else the default, which is never run.
  std::map<std::string, std::string> inputs;
  std::optional<Finding> basis;
};

const std::vector<const Detector*>& AllDetectors();
std::vector<std::string> DetectorNames();

extern const Detector kAndroidApiLevel;
extern const Detector kAndroidBuildTools;
extern const Detector kAndroidNdk;
extern const Detector kAndroidNdkApiLevel;
extern const Detector kAndroidSdk;
extern const Detector kBazel;
extern const Detector kClang;
extern const Detector kCublas;
extern const Detector kCuda;
extern const Detector kCudaCapabilities;
extern const Detector kCudnn;
extern const Detector kGcc;
extern const Detector kGxx;
extern const Detector kMpi;
extern const Detector kNccl;
extern const Detector kPython;
extern const Detector kPythonLibrary;
extern const Detector kRocm;
extern const Detector kRocmTargets;
extern const Detector kTensorrt;
extern const Detector kVisualStudio;

}  // namespace tfconfig
