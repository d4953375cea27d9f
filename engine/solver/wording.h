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

// A whole sentence, without a full stop: "nccl requires cuda or rocm", "you asked for nccl".
std::string DemandText(const Catalogue& catalogue, const Demand& demand,
                       std::optional<Platform> platform, const Requests& requests = {});

// What a build says when a rule or a limit is broken.
std::string BuildErrorText(const Catalogue& catalogue, const Demand& broken);

Location LocationOf(const Catalogue& catalogue, const Demand& demand,
                    const Requests& requests = {});

// "on by default", "off by default", "on by default if linux or macos".
std::string DefaultText(const Catalogue& catalogue, FeatureId feature);

}  // namespace tfconfig
