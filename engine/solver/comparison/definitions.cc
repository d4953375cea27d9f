// The differences that can be read off the two catalogues, without trying switches.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/comparison/differences.h"
#include "engine/solver/platform_list.h"
#include "engine/solver/wording.h"

namespace tfconfig::comparison {
namespace {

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
  return {Change::kAdded, feature.name,
          absl::StrCat(feature.name, " is new: ", absl::StrJoin(facts, "; "))};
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
    return {Change::kRetired, name, RetiredText(*retired),
            !WhereAvailable(pairing.before, survey, id).empty()};
  }
  const std::optional<FeatureId> heir = pairing.after.FindByAnyName(name);
  return {Change::kRemoved, name,
          heir ? absl::StrCat(name, " is now another name of ", pairing.after.features[*heir].name)
               : absl::StrCat(name, " is gone", RenameAdvice(added, feature)),
          true};
}

void CompareKept(const Pairing& pairing, const Feature& old, const Feature& now,
                 Differences& differences) {
  if (old.name != now.name) {
    const bool still_works = pairing.after.former_ids.contains(old.name);
    differences.Add({Change::kRenamed, now.name,
                     absl::StrCat(RenamedText(old.name, now.name), "; the old name ",
                                  still_works ? "still works" : "stops working"),
                     !still_works, old.name, now.name});
  }
  if (old.manual != now.manual) {
    differences.Add({Change::kEffect, now.name,
                     now.name + (now.manual ? " is now manual: the solver never switches it"
                                            : " is no longer manual: the solver may switch it")});
  }
  if (old.is_soft != now.is_soft) {
    differences.Add({Change::kEffect, now.name,
                     absl::StrCat("to switch ", now.name, " on outside its limits is now ",
                                  now.is_soft ? "ignored" : "an error")});
  }
  for (const bool on : {true, false}) {
    const BazelSide& side = now.names.Side(on);
    if (side.options == old.names.Side(on).options) continue;
    const std::string had = absl::StrJoin(old.names.Side(on).options, " ");
    const std::string has = absl::StrJoin(side.options, " ");
    differences.Add({Change::kEffect, now.name,
                     absl::StrCat("--config=", side.config, " now carries ",
                                  has.empty() ? "no further option" : has,
                                  had.empty() ? "" : " in place of " + had),
                     false, had, has});
  }
}

void CompareParts(const std::vector<PlatformPart>& before, const std::vector<PlatformPart>& after,
                  Differences& differences) {
  for (const PlatformPart& old : before) {
    const std::optional<int> index = FindPart(after, old.name);
    if (!index) continue;
    const PlatformPart& now = after[*index];
    const auto report = [&](string_view system) {
      differences.Add({Change::kPlatform, old.name,
                       absl::StrCat(system, " now recognises ", old.name, " in another way")});
    };
    if (old.config_setting != now.config_setting ||
        (now.config_setting.empty() && old.constraints != now.constraints)) {
      report("Bazel");
    }
    if (old.cmake_names != now.cmake_names) report("CMake");
  }
}

void ComparePlatforms(const Pairing& pairing, Differences& differences) {
  const Catalogue& before = pairing.before;
  const Catalogue& after = pairing.after;
  const std::vector<std::string> had = NamesOf(before, SupportedPlatforms(before));
  const std::vector<std::string> has = NamesOf(after, SupportedPlatforms(after));
  for (const std::string& name : had) {
    if (Contains(has, name)) continue;
    // Builds go ahead on a platform that is merely not supported.
    const bool is_unknown = !after.platforms.FindPair(name);
    differences.AddOn(name, {Change::kPlatform, "", "the project is no longer supported",
                             is_unknown, "supported", is_unknown ? "unknown" : "unsupported",
                             is_unknown ? ", which leaves the platform table" : ""});
  }
  for (const std::string& name : has) {
    if (Contains(had, name)) continue;
    differences.AddOn(name, {Change::kPlatform, "", "the project is now supported", false,
                             "unsupported", "supported"});
  }
  CompareParts(before.platforms.systems, after.platforms.systems, differences);
  CompareParts(before.platforms.cpus, after.platforms.cpus, differences);
  for (const PlatformRow& old : before.platforms.rows) {
    const auto now = std::ranges::find(after.platforms.rows, old.name, &PlatformRow::name);
    if (now == after.platforms.rows.end() || now->config_setting == old.config_setting) continue;
    differences.Add({Change::kPlatform, old.name,
                     absl::StrCat("Bazel now recognises ", old.name, " in another way")});
  }
}

}  // namespace

void CompareDefinitions(const Pairing& pairing, Surveys& surveys, Differences& differences) {
  NamesByHelp added;
  for (FeatureId id = 0; id < pairing.after.size(); ++id) {
    if (const std::optional<FeatureId> old = pairing.predecessor[id]) {
      CompareKept(pairing, pairing.before.features[*old], pairing.after.features[id], differences);
    } else {
      added.emplace(pairing.after.features[id].help, pairing.after.features[id].name);
      differences.Add(Added(pairing.after, surveys.after, id));
    }
  }
  for (FeatureId id = 0; id < pairing.before.size(); ++id) {
    if (!pairing.successor[id]) differences.Add(Gone(pairing, added, surveys.before, id));
  }
  ComparePlatforms(pairing, differences);
}

}  // namespace tfconfig::comparison
