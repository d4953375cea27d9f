// Makes a feature of each hand-written option, or of each pair of them.
#include "engine/import/features.h"

#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/options/names.h"
#include "engine/catalogue/reserved_names.h"

namespace tfconfig::importer {
namespace {

using options::ControlledMacro;
using options::Option;
using options::Pair;

// In CMake's order, since a CMakeLists.txt lists its options together.
std::vector<Origin> OriginsOf(const options::Survey& survey, const Intake& intake) {
  const auto takes_cmake = [&](const Option& option) {
    return !option.is_generated && intake.DepthOf(option.name) != Depth::kNone;
  };
  const auto takes_bazel = [&](const Option& option) {
    return !option.is_generated && !intake.left_in_bazel.contains(option.name);
  };
  std::vector<Origin> origins;
  std::set<const Option*> paired;
  for (size_t i = 0; i < survey.cmake.options.size(); ++i) {
    if (!takes_cmake(survey.cmake.options[i])) continue;
    Origin& origin = origins.emplace_back(Origin{.cmake = &survey.cmake.options[i]});
    const auto pair = std::ranges::lower_bound(survey.pairs, i, {}, &Pair::cmake);
    if (pair == survey.pairs.end() || pair->cmake != i ||
        !takes_bazel(survey.bazel.options[pair->bazel]))
      continue;
    origin.pair = &*pair;
    paired.insert(origin.bazel = &survey.bazel.options[pair->bazel]);
  }
  for (const Option& option : survey.bazel.options) {
    if (takes_bazel(option) && !paired.contains(&option)) origins.push_back({.bazel = &option});
  }
  return origins;
}

std::vector<std::string> NameCandidates(const Origin& origin,
                                        const std::set<std::string>& prefixes) {
  std::vector<std::string> candidates;
  if (origin.bazel != nullptr && !origin.is_opposite()) {
    const std::string& config = origin.bazel->names.on.config;
    if (!config.empty())
      candidates.push_back(options::IsNegated(config) ? config : options::SubjectOf(config));
  }
  const Option& named = origin.cmake != nullptr ? *origin.cmake : *origin.bazel;
  const std::string name = absl::StrCat(named.name, "_", named.value_word);
  // The feature is on when the CMake option is, so its name must keep the negation.
  const char* start = origin.cmake != nullptr && options::IsNegated(name) ? "disable_" : "";
  candidates.push_back(start + options::SubjectOf(name, prefixes));
  candidates.push_back(start + options::SubjectOf(name));
  return candidates;
}

// The macro that is most like the feature in name.
std::optional<DraftMacro> ChooseMacro(const Origin& origin) {
  std::optional<DraftMacro> best;
  int best_score = 0;
  for (const Option* option : {origin.cmake, origin.bazel}) {
    if (option == nullptr) continue;
    for (const ControlledMacro& macro : option->macros) {
      // One that is the compiler's, or that holds text, must not become 1 or 0.
      if (macro.has_text || macro.name.starts_with("_")) continue;
      DraftMacro fitted = {macro.name,
                           macro.is_inverted != (option == origin.bazel && origin.is_opposite()),
                           !macro.can_be_zero};
      if (origin.pair != nullptr && origin.pair->macro == macro.name) return fitted;
      const bool is_fit =
          option->macros.size() == 1 || options::ShareAWord(option->name, macro.name);
      const int score = is_fit ? 2 * (1 + options::Likeness(macro.name, option->name)) -
                                     (fitted.is_inverted ? 1 : 0)
                               : 0;
      if (score > best_score) std::tie(best, best_score) = std::pair(fitted, score);
    }
  }
  return best;
}

FeatureNames BazelNamesOf(const Origin& origin, const Intake& intake) {
  FeatureNames names = origin.bazel->names;
  if (intake.is_exact) {
    // The project keeps its own targets, as aliases, and the rest of its configs.
    names.condition.clear();
    for (BazelSide* side : {&names.on, &names.off})
      *side = {side->config, side->define, side->value, side->flag_value};
  } else if (const std::optional<bool> idle = origin.bazel->idle_side; idle && names.flag.empty()) {
    (*idle ? names.on : names.off) = BazelSide();
  }
  if (origin.is_opposite()) names = {names.off, names.on, names.flag};
  // A setting that tests for off needs a key to follow. SettleNames gives it its name.
  const BazelSide& tested = origin.bazel->names.Side(origin.is_opposite());
  if (intake.is_exact && !tested.config_setting.empty()) names.condition_off = "off";
  return names;
}

DraftFeature FeatureOf(const Origin& origin, Drafting& work) {
  DraftFeature feature;
  feature.name = work.namer.Take(NameCandidates(origin, work.survey.prefixes));
  feature.builds = {origin.bazel != nullptr, origin.cmake != nullptr};
  for (const Option* option : {origin.cmake, origin.bazel}) {
    if (option == nullptr) continue;
    if (feature.help.empty()) feature.help = option->help;
    feature.sources.push_back(option->at);
    Append(feature.doubts, option->remarks);
    if (!work.intake.is_exact) Append(feature.doubts, option->config_remarks);
  }
  if (origin.bazel != nullptr) {
    feature.bazel_option = origin.bazel->name;
    feature.names = BazelNamesOf(origin, work.intake);
    if (!origin.is_opposite()) feature.former_define = origin.bazel->former_define;
  }
  if (origin.cmake != nullptr) {
    feature.names.cmake = origin.cmake->name;
    TakeEntry(*origin.cmake->entry, work.intake, feature);
    if (!origin.cmake->is_read)
      feature.doubts.push_back(
          {feature.sources[0], "the CMake files that were followed never read it"});
  }
  if (origin.pair != nullptr)
    feature.paired_by = origin.pair->evidence == Pair::Evidence::kMacro ? "c_macro" : "name";
  // It would join the macros that the project already takes from its catalogue.
  if (work.intake.catalogue == nullptr) feature.macro = ChooseMacro(origin);
  return feature;
}

// The options that a catalogue has already can stand in conditions.
void NameGenerated(Drafting& work) {
  for (const Feature& feature : work.intake.catalogue->features) {
    const std::vector<Option>& options = work.survey.cmake.options;
    const auto option = std::ranges::find(options, feature.names.cmake, &Option::name);
    if (option != options.end() && option->is_generated)
      work.writer.AddFeature(feature.name, &*option, nullptr, false);
  }
}

}  // namespace

void TakeEntry(const cmake::CacheEntry& entry, const Intake& intake, DraftOption& option) {
  option.cmake_option = entry.name;
  option.is_advanced = entry.is_advanced;
  if (intake.is_exact) option.policy = entry.old_policy;
}

void AddProfiles(Drafting& work) {
  const options::Survey& survey = work.survey;
  Draft& draft = work.draft;
  absl::flat_hash_map<const Option*, const Origin*> by_option;
  for (const Origin& origin : work.origins) by_option[origin.bazel] = &origin;
  for (const options::Preset& preset : survey.bazel.presets) {
    DraftProfile profile{preset.name};
    size_t first = draft.features.size();
    for (const auto& [index, is_on] : preset.switches) {
      const Origin* origin = by_option[&survey.bazel.options[index]];
      if (origin == nullptr) continue;
      (is_on != origin->is_opposite() ? profile.enable : profile.disable)
          .push_back(draft.features[origin->feature].name);
      first = std::min(first, origin->feature);
    }
    if (IsPlainName(preset.name) && !IsHostConfig(preset.name)) {
      if (first < draft.features.size()) {
        draft.features[first].doubts.push_back(
            {preset.at,
             absl::StrCat("--config=", preset.name, " becomes a profile, which resets all other ",
                          "switches: other configs must now come after it")});
      }
      draft.profiles.push_back(std::move(profile));
    } else {
      draft.left_out.push_back({preset.at, absl::StrCat("--config=", preset.name,
                                                        " has a name that no profile can have")});
    }
  }
}

void AddFeatures(Drafting& work) {
  if (work.intake.catalogue != nullptr) NameGenerated(work);
  for (Origin origin : OriginsOf(work.survey, work.intake)) {
    origin.feature = work.draft.features.size();
    const DraftFeature& feature = work.draft.features.emplace_back(FeatureOf(origin, work));
    work.writer.AddFeature(feature.name, origin.cmake, origin.bazel, origin.is_opposite());
    work.origins.push_back(origin);
  }
}

}  // namespace tfconfig::importer
