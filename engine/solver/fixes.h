// What would help when requests cannot hold.
#pragma once

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/solver/request.h"

namespace tfconfig {

// One change under which the requests hold. Exactly one member is set.
struct Fix {
  std::vector<int> withdrawn;  // Indexes of requests, ascending.
  std::optional<Request> added;
  std::optional<Platform> platform;
};

Requests WithFix(const Requests& requests, const Fix& fix);

// Up to three, each solved. Those that keep the command line's requests come first. `accept` can
// veto one that the user could not carry out.
std::vector<Fix> FindFixes(const Catalogue& catalogue, Platform platform, const Requests& requests,
                           const std::vector<Demand>& reasons,
                           absl::FunctionRef<bool(const Fix&)> accept);

}  // namespace tfconfig
