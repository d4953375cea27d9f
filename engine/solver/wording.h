// Demands in words. tfconfig, Bazel and CMake all word their errors from here.
#pragma once

#include <optional>
#include <string>

#include "engine/solver/request.h"

namespace tfconfig {

// "you", "the profile" or "TF_NEED_CUDA=1".
std::string AuthorOf(const Request& request);

// What a limit says of its feature: "not available on windows", "requires cuda or rocm",
// "conflicts with rocm". Generated files have no platform to name.
std::string LimitText(const Catalogue& catalogue, const Demand& limit,
                      std::optional<Platform> platform);

// "has_zlib holds", "has_zlib does not hold", "the compiler is msvc".
std::string AssumptionText(const Catalogue& catalogue, AtomId id, bool holds);

// "cuda switched on", "blas set to mkl", "has_zlib false".
std::string SwitchText(const Catalogue& catalogue, const Request& request);

// "enable", "disable", "set" or "assume".
string_view VerbOf(const Catalogue& catalogue, const Request& request);

// "cuda", "blas=mkl", "has_zlib=false" or "msvc", as a command takes it.
std::string ArgumentOf(const Catalogue& catalogue, const Request& request);

// What a build takes for a choice or a number, as it says after a bad value: "debug, info or
// error".
std::string ValuesInWords(const Catalogue& catalogue, const Selection& selection,
                          BuildSystem build);

// A whole sentence, without a full stop: "nccl requires cuda or rocm", "you asked for nccl".
std::string DemandText(const Catalogue& catalogue, const Demand& demand,
                       std::optional<Platform> platform, const Requests& requests = {});

// What a build says of a value that is given while its setting does not apply.
std::string IgnoredValueText(const Catalogue& catalogue, const Selection& selection);

// What a build says when a rule or a limit is broken.
std::string BuildErrorText(const Catalogue& catalogue, const Demand& broken);

Location LocationOf(const Catalogue& catalogue, const Demand& demand,
                    const Requests& requests = {});

// "on by default", "off by default", "on by default if linux or macos".
std::string DefaultText(const Catalogue& catalogue, AtomId feature);

}  // namespace tfconfig
