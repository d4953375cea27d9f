#include "emitters/profiles.h"

#include "absl/strings/str_cat.h"
#include "engine/solver/platform_list.h"
#include "engine/solver/profile.h"

namespace tfconfig {

std::vector<NamedSwitches> ProfileSwitches(const Catalogue& catalogue) {
  const std::vector<std::string> supported = NamesOf(catalogue, SupportedPlatforms(catalogue));
  std::vector<NamedSwitches> all;
  for (const Profile& profile : catalogue.profiles) {
    const std::string help = profile.help.empty() ? "A profile" : profile.help;
    std::vector<SolvedProfile> variants = SolveProfile(catalogue, profile);
    if (variants.empty()) {
      all.push_back({profile.name, help, EvaluateRequests(catalogue, {}, RequestsOf(profile))});
    }
    for (SolvedProfile& variant : variants) {
      const std::string where =
          PlatformsInWords(catalogue.platforms, NamesOf(catalogue, variant.platforms), supported);
      all.push_back(
          {variant.name, absl::StrCat(help, ", for ", where), std::move(variant.configuration)});
    }
  }
  return all;
}

}  // namespace tfconfig
