// The differences that can be read off the two catalogues, without trying switches.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/comparison/findings.h"
#include "engine/solver/platform_list.h"
#include "engine/solver/wording.h"

namespace tfconfig::comparison {
namespace {

using api::Difference;

std::vector<std::string> WhereAvailable(const Catalogue& catalogue, Survey& survey, FeatureId id) {
  std::vector<Platform> platforms = SupportedPlatforms(catalogue);
  std::erase_if(platforms, [&](Platform platform) { return !survey.IsAvailable(id, platform); });
  return NamesOf(catalogue, platforms);
}

Difference Added(const Catalogue& catalogue, Survey& survey, FeatureId id) {
  const Feature& feature = catalogue.features[id];
  const std::vector<std::string> where = WhereAvailable(catalogue, survey, id);
  std::vector<std::string> facts = {DefaultText(catalogue, id)};
  for (const Demand& limit : LimitsOf(catalogue, id)) {
    if (limit.kind != Demand::Kind::kPlatform) facts.push_back(LimitText(catalogue, limit, {}));
  }
  const std::vector<std::string> all = NamesOf(catalogue, SupportedPlatforms(catalogue));
  facts.push_back(where.empty()
                      ? "available nowhere"
                      : "available on " + PlatformsInWords(catalogue.platforms, where, all));
  return MakeDifference(Difference::added, feature.name,
                        absl::StrCat(feature.name, " is new: ", absl::StrJoin(facts, "; ")));
}

using NamesByHelp = std::map<std::string, std::string>;

// A new feature that is described in the same words is probably the same one.
std::string RenameAdvice(const NamesByHelp& added, const Feature& gone) {
  if (gone.help.empty() || !added.contains(gone.help)) return "";
  return absl::StrCat("; if ", added.at(gone.help),
                      " is its new name, give that 'formerly: ", gone.name, "'");
}

Difference Gone(const Pairing& pairing, const NamesByHelp& added, Survey& survey, FeatureId id) {
  const Feature& feature = pairing.before.features[id];
  const std::string& name = feature.name;
  if (const Retired* retired = pairing.after.FindRetired(name)) {
    return MakeDifference(Difference::retired, name, RetiredText(*retired),
                          !WhereAvailable(pairing.before, survey, id).empty());
  }
  const std::optional<FeatureId> heir = pairing.after.FindByAnyName(name);
  return MakeDifference(
      Difference::removed, name,
      heir ? absl::StrCat(name, " is now another name of ", pairing.after.features[*heir].name)
           : absl::StrCat(name, " is gone", RenameAdvice(added, feature)),
      true);
}

void CompareKept(const Pairing& pairing, const Feature& old, const Feature& now,
                 Findings& findings) {
  if (old.name != now.name) {
    const bool still_works = pairing.after.former_ids.contains(old.name);
    findings.Add(
        Between(old.name, now.name,
                MakeDifference(Difference::renamed, now.name,
                               absl::StrCat(RenamedText(old.name, now.name), "; the old name ",
                                            still_works ? "still works" : "stops working"),
                               !still_works)));
  }
  if (old.manual != now.manual) {
    findings.Add(
        MakeDifference(Difference::effect, now.name,
                       now.name + (now.manual ? " is now manual: the solver never switches it"
                                              : " is no longer manual: the solver may switch it")));
  }
  for (const bool on : {true, false}) {
    const BazelSwitch& side = now.names.Side(on);
    if (side.options == old.names.Side(on).options) continue;
    const std::string had = absl::StrJoin(old.names.Side(on).options, " ");
    const std::string has = absl::StrJoin(side.options, " ");
    findings.Add(Between(had, has,
                         MakeDifference(Difference::effect, now.name,
                                        absl::StrCat("--config=", side.config, " now carries ",
                                                     has.empty() ? "no further option" : has,
                                                     had.empty() ? "" : " in place of " + had))));
  }
}

void CompareParts(const std::vector<PlatformPart>& before, const std::vector<PlatformPart>& after,
                  Findings& findings) {
  for (const PlatformPart& old : before) {
    const std::optional<int> index = FindPart(after, old.name);
    if (!index) continue;
    const PlatformPart& now = after[*index];
    const auto report = [&](string_view system) {
      findings.Add(
          MakeDifference(Difference::platform, old.name,
                         absl::StrCat(system, " now recognises ", old.name, " in another way")));
    };
    if (old.setting != now.setting || (now.setting.empty() && old.constraints != now.constraints)) {
      report("Bazel");
    }
    if (old.cmake_names != now.cmake_names) report("CMake");
  }
}

void ComparePlatforms(const Pairing& pairing, Findings& findings) {
  const Catalogue& before = pairing.before;
  const Catalogue& after = pairing.after;
  const std::vector<std::string> had = NamesOf(before, SupportedPlatforms(before));
  const std::vector<std::string> has = NamesOf(after, SupportedPlatforms(after));
  for (const std::string& name : had) {
    if (std::ranges::count(has, name) > 0) continue;
    // Builds go ahead on a platform that is merely not supported.
    const bool is_unknown = !after.platforms.FindPair(name);
    findings.AddOn(name, {Between("supported", is_unknown ? "unknown" : "unsupported",
                                  MakeDifference(Difference::platform, "",
                                                 "the project is no longer supported", is_unknown)),
                          is_unknown ? ", which leaves the platform table" : ""});
  }
  for (const std::string& name : has) {
    if (std::ranges::count(had, name) > 0) continue;
    findings.AddOn(
        name, {Between("unsupported", "supported",
                       MakeDifference(Difference::platform, "", "the project is now supported"))});
  }
  CompareParts(before.platforms.systems, after.platforms.systems, findings);
  CompareParts(before.platforms.cpus, after.platforms.cpus, findings);
  for (const PlatformRow& old : before.platforms.rows) {
    const auto now = std::ranges::find(after.platforms.rows, old.name, &PlatformRow::name);
    if (now == after.platforms.rows.end() || now->setting == old.setting) continue;
    findings.Add(
        MakeDifference(Difference::platform, old.name,
                       absl::StrCat("Bazel now recognises ", old.name, " in another way")));
  }
}

}  // namespace

void CompareDefinitions(const Pairing& pairing, Surveys& surveys, Findings& findings) {
  NamesByHelp added;
  for (FeatureId id = 0; id < pairing.after.size(); ++id) {
    if (const std::optional<FeatureId> old = pairing.predecessor[id]) {
      CompareKept(pairing, pairing.before.features[*old], pairing.after.features[id], findings);
    } else {
      added.emplace(pairing.after.features[id].help, pairing.after.features[id].name);
      findings.Add(Added(pairing.after, surveys.after, id));
    }
  }
  for (FeatureId id = 0; id < pairing.before.size(); ++id) {
    if (!pairing.successor[id]) findings.Add(Gone(pairing, added, surveys.before, id));
  }
  ComparePlatforms(pairing, findings);
}

}  // namespace tfconfig::comparison
