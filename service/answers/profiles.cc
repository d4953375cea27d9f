#include "service/answers/profiles.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/solver/profile.h"
#include "service/answers/refusal.h"

namespace tfconfig {
namespace {

constexpr string_view kPresetsFile = "CMakePresets.json";
constexpr string_view kUserPresetsFile = "CMakeUserPresets.json";

void NoteHowToGetPresets(const Project& project, Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  if (catalogue.declines_presets || catalogue.FindOutput(OutputKind::kCmake) == nullptr) return;
  Diagnostics ignored;
  const std::optional<std::string> own = project.workspace.Read(kPresetsFile, ignored);
  const Output* presets = catalogue.FindOutput(OutputKind::kPresets);
  if (presets == nullptr) {
    diagnostics.Note(
        "no-presets", {}, "the profiles are not CMake presets yet",
        absl::StrCat("under 'outputs', write 'presets: ",
                     own ? "tfconfig/presets.json" : kPresetsFile, "', or 'presets: false'"));
  } else if (const std::string name = BaseName(presets->path);
             name != kPresetsFile && name != kUserPresetsFile &&
             !absl::StrContains(own.value_or(""), name)) {
    diagnostics.Note("no-presets", {}, absl::StrCat("CMake does not read ", presets->path, " yet"),
                     absl::StrCat("list it under \"include\" in ", kPresetsFile,
                                  ", whose \"version\" must be 4 or more"));
  }
}

void NoteVariants(const Catalogue& catalogue, const Profile& profile, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const SolvedProfile& variant : SolveProfile(catalogue, profile)) {
    if (variant.name != profile.name) names.push_back(variant.name);
  }
  if (names.empty()) return;
  diagnostics.Note("profile-variants", profile.location,
                   absl::StrCat("some platforms need other switches for ", profile.name),
                   absl::StrCat("build there with ", ListInWords(names, "or")));
}

bool HasOutputForProfiles(const Catalogue& catalogue) {
  return catalogue.FindOutput(OutputKind::kBazelrc) != nullptr ||
         catalogue.FindOutput(OutputKind::kPresets) != nullptr;
}

}  // namespace

bool CheckProfilesHold(const Project& project, const api::Context& context, api::Report& report,
                       Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  if (!HasOutputForProfiles(catalogue)) return true;
  const SavedRequests none;
  bool all_hold = true;
  for (const Profile& profile : catalogue.profiles) {
    const Requests requests = RequestsOf(profile);
    const std::vector<Platform> platforms = PlatformsOf(catalogue, profile);
    if (platforms.empty() || HoldsSomewhere(catalogue, profile)) continue;
    diagnostics.Error("impossible-profile", profile.location,
                      absl::StrCat("the profile ", profile.name, " cannot hold"),
                      "builds get a profile's solved switches, so change it or remove it");
    if (all_hold) {
      DescribeRefusal({project, none, context, requests, platforms[0]}, *report.mutable_refusal());
    }
    all_hold = false;
  }
  return all_hold;
}

void NoteHowToUseProfiles(const Project& project, const std::vector<Revision>& revisions,
                          Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  const auto is_changed = [](const Revision& file) { return file.before != file.after; };
  if (catalogue.profiles.empty() || std::ranges::none_of(revisions, is_changed)) return;
  NoteHowToGetPresets(project, diagnostics);
  if (!HasOutputForProfiles(catalogue)) return;
  for (const Profile& profile : catalogue.profiles) NoteVariants(catalogue, profile, diagnostics);
}

}  // namespace tfconfig
