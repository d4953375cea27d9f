// The search for a C library, in the layouts of NVIDIA's installers, distributions and conda.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/configure/detectors/inquiry.h"

namespace tfconfig {

struct Library {
  std::string name;                  // As the linker knows it: "cudnn".
  std::vector<std::string> headers;  // The first must exist. The version is in any of them.
  std::vector<std::string> version_macros;
};

// Every such header below the bases.
std::vector<std::string> HeadersIn(const Inquiry& inquiry, const std::vector<std::string>& bases,
                                   string_view name);

// The library's file below one base. Empty if there is none of that major version, which may be
// empty for any.
std::string LibraryIn(const Inquiry& inquiry, const std::string& base, string_view name,
                      string_view major_version);

// The folders of the input "roots", else those in which the system keeps libraries.
std::vector<std::string> SearchRoots(Inquiry& inquiry);

// Finds the header and the library, which may be below different folders.
std::optional<Detection> FindLibrary(Inquiry& inquiry, const Library& library);

// The detector of a library that goes with a CUDA toolkit.
Detector CudaLibraryDetector(std::string name, std::string subject, std::string cmake_variable,
                             std::optional<Detection> (*find)(Inquiry&));

}  // namespace tfconfig
