// The differences in what each profile gives.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/solver/comparison/differences.h"
#include "engine/solver/profile.h"
#include "engine/solver/solve.h"
#include "engine/solver/wording.h"

namespace tfconfig::comparison {
namespace {

Difference About(const Profile& profile, string_view predicate, bool is_breaking = false,
                 const std::string& before = "", const std::string& after = "") {
  return {
      Change::kProfile, profile.name, absl::StrCat("the profile ", profile.name, " ", predicate),
      is_breaking,      before,       after};
}

Difference Refused(const Catalogue& catalogue, const Profile& profile, Platform platform) {
  const Requests requests = RequestsOf(profile);
  const auto in_words = [&](std::string* out, const Demand& reason) {
    *out += DemandText(catalogue, reason, std::nullopt, requests);
  };
  Difference refused = About(profile, "no longer holds", true, "valid", "refused");
  refused.ending =
      ": " + absl::StrJoin(ExplainRefusal(catalogue, platform, requests), "; ", in_words);
  return refused;
}

// The config and the preset to use there. The profile must hold there.
std::string NameOn(const std::vector<SolvedProfile>& variants, Platform platform) {
  return std::ranges::find_if(
             variants,
             [&](const SolvedProfile& variant) { return Contains(variant.platforms, platform); })
      ->name;
}

void CompareProfile(const Pairing& pairing, const Profile& old, const Profile& now,
                    Differences& differences) {
  const std::vector<Platform> new_platforms = PlatformsOf(pairing.after, now);
  const std::vector<SolvedProfile> old_variants = SolveProfile(pairing.before, old);
  const std::vector<SolvedProfile> new_variants = SolveProfile(pairing.after, now);
  bool is_compared = false;
  for (const Platform platform : PlatformsOf(pairing.before, old)) {
    const std::optional<PlatformPair> pair = pairing.PairOf(platform);
    if (!pair || !Contains(new_platforms, pair->after)) continue;
    const std::string name = pairing.before.platforms.NameOf(platform);
    const auto had = Solve(pairing.before, platform, RequestsOf(old));
    const auto has = Solve(pairing.after, pair->after, RequestsOf(now));
    is_compared |= had.has_value();
    if (had && !has) differences.AddOn(name, Refused(pairing.after, now, pair->after));
    if (!had && has) differences.AddOn(name, About(now, "now holds", false, "refused", "valid"));
    if (!had || !has) continue;
    const std::string change = GainsAndLosses(pairing, had->enabled, has->enabled);
    if (!change.empty()) differences.AddOn(name, About(now, change));
    for (const Selection* setting : pairing.after.CommittedSettings()) {
      const Selection* was = pairing.OldSelection(*setting);
      if (was == nullptr || setting->is_choice()) continue;
      const std::string value = ValueOf(pairing.after, *setting, *has).value_or("nothing");
      if (value != ValueOf(pairing.before, *was, *had).value_or("nothing"))
        differences.AddOn(name,
                          About(now, absl::StrCat("now has ", value, " for ", setting->name)));
    }
    const std::string config = NameOn(new_variants, pair->after);
    if (config != NameOn(old_variants, platform)) {
      differences.AddOn(name, About(now, "must now be given to builds as " + config, true));
    }
  }
  if (!is_compared && !old_variants.empty() && new_variants.empty()) {
    differences.Add(About(now, "no longer holds", true, "valid", "refused"));
  }
  if (old.platform != now.platform &&
      PlatformsOf(pairing.after, {.platform = old.platform}) != new_platforms) {
    differences.Add(About(now,
                          "is now for " + (now.platform.empty() ? "any platform" : now.platform),
                          false, old.platform, now.platform));
  }
}

}  // namespace

void CompareProfiles(const Pairing& pairing, Differences& differences) {
  const std::vector<Profile>& before = pairing.before.profiles;
  const std::vector<Profile>& after = pairing.after.profiles;
  for (const Profile& old : before) {
    const auto now = std::ranges::find(after, old.name, &Profile::name);
    if (now == after.end()) {
      differences.Add(About(old, "is gone", true));
    } else {
      CompareProfile(pairing, old, *now, differences);
    }
  }
  for (const Profile& now : after) {
    if (Contains(before, now.name, &Profile::name)) continue;
    const bool holds = !SolveProfile(pairing.after, now).empty();
    differences.Add(About(now, holds ? "is new" : "is new, and cannot hold"));
  }
}

}  // namespace tfconfig::comparison
