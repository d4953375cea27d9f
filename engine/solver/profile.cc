#include "engine/solver/profile.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/solver/solve.h"

namespace tfconfig {
namespace {

// Whether the switches of `donor` can stand in for those of `wanted`, on the latter's platform.
bool Serves(const Catalogue& catalogue, const Configuration& donor, const Configuration& wanted) {
  const Configuration result = Evaluate(catalogue, wanted.platform, donor.switches);
  if (!result.errors.empty() || result.enabled != wanted.enabled) return false;
  // An rc has no conditions, so further options would also be passed where their feature is off.
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (!catalogue.features[id].names.on.options.empty() &&
        donor.enabled[id] != wanted.enabled[id]) {
      return false;
    }
  }
  return true;
}

// Of the solutions that serve the first, the one that serves the most.
SolvedProfile Widest(const Catalogue& catalogue, const std::vector<Configuration>& solutions) {
  SolvedProfile best;
  for (const Configuration& donor : solutions) {
    if (best.platforms.size() == solutions.size()) break;
    if (!Serves(catalogue, donor, solutions[0])) continue;
    std::vector<Platform> served;
    for (const Configuration& wanted : solutions) {
      if (Serves(catalogue, donor, wanted)) served.push_back(wanted.platform);
    }
    if (served.size() > best.platforms.size()) best = {"", std::move(served), donor};
  }
  return best;
}

}  // namespace

std::vector<Platform> PlatformsOf(const Catalogue& catalogue, const Profile& profile) {
  const PlatformTable& table = catalogue.platforms;
  const std::optional<Platform> own = table.Find(profile.platform, {});
  std::vector<Platform> platforms = SupportedPlatforms(catalogue);
  if (!own) return platforms;
  const bool is_os = FindPart(table.systems, absl::AsciiStrToLower(profile.platform)).has_value();
  std::erase_if(platforms, [&](Platform platform) { return !is_os || platform.os != own->os; });
  return platforms.empty() ? std::vector{*own} : platforms;
}

bool HoldsSomewhere(const Catalogue& catalogue, const Profile& profile) {
  const Requests requests = RequestsOf(profile);
  const auto holds = [&](Platform platform) { return CanHold(catalogue, platform, requests); };
  return std::ranges::any_of(PlatformsOf(catalogue, profile), holds);
}

std::vector<SolvedProfile> SolveProfile(const Catalogue& catalogue, const Profile& profile) {
  std::vector<Configuration> solutions;
  for (const Platform platform : PlatformsOf(catalogue, profile)) {
    if (std::optional<Configuration> solution = Solve(catalogue, platform, RequestsOf(profile))) {
      solutions.push_back(*std::move(solution));
    }
  }
  if (solutions.empty()) return {};
  std::vector<SolvedProfile> solved = {Widest(catalogue, solutions)};
  solved[0].name = profile.name;

  for (const Configuration& solution : solutions) {
    const auto serves_it = [&](const SolvedProfile& earlier) {
      return Contains(earlier.platforms, solution.platform);
    };
    if (std::ranges::any_of(solved, serves_it)) continue;
    std::vector<Configuration> of_os = solutions;
    std::erase_if(of_os, [&](const auto& one) { return one.platform.os != solution.platform.os; });
    SolvedProfile variant = Widest(catalogue, of_os);
    std::string place = catalogue.platforms.OsName(solution.platform);
    if (variant.platforms.size() < of_os.size()) {
      variant = {"", {solution.platform}, solution};
      place = catalogue.platforms.NameOf(solution.platform);
    }
    variant.name = absl::StrCat(profile.name, ".", place);
    solved.push_back(std::move(variant));
  }
  return solved;
}

}  // namespace tfconfig
