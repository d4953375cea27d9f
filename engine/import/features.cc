#include "engine/import/features.h"

#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/options/names.h"
#include "engine/catalogue/reserved_names.h"
#include "engine/import/naming.h"

namespace tfconfig::importer {
namespace {

using options::ControlledMacro;
using options::Option;
using options::Pair;

// In CMake's order, since a CMakeLists.txt lists its options together.
std::vector<Origin> OriginsOf(const options::Survey& survey) {
  std::vector<Origin> origins;
  origins.reserve(survey.cmake.options.size());
  for (const Option& option : survey.cmake.options) origins.push_back({.cmake = &option});
  std::vector<bool> is_paired(survey.bazel.options.size());
  for (const Pair& pair : survey.pairs) {
    is_paired[pair.bazel] = true;
    origins[pair.cmake].bazel = &survey.bazel.options[pair.bazel];
    origins[pair.cmake].pair = &pair;
  }
  for (size_t i = 0; i < is_paired.size(); ++i) {
    if (!is_paired[i]) origins.push_back({.bazel = &survey.bazel.options[i]});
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

// The macro that is set when the feature is on, and is most like it in name.
const ControlledMacro* ChooseMacro(const Origin& origin) {
  const ControlledMacro* best = nullptr;
  int best_score = 0;
  for (const Option* option : {origin.cmake, origin.bazel}) {
    if (option == nullptr) continue;
    for (const ControlledMacro& macro : option->macros) {
      if (macro.is_inverted != (option == origin.bazel && origin.is_opposite())) continue;
      // One that is the compiler's, or that holds text, must not become 1 or 0.
      if (macro.has_text || macro.name.starts_with("_")) continue;
      const bool is_shared = origin.pair != nullptr && origin.pair->macro == macro.name;
      if (is_shared) return &macro;
      const bool is_fit =
          option->macros.size() == 1 || options::ShareAWord(option->name, macro.name);
      const int score = is_fit ? 1 + options::Likeness(macro.name, option->name) : 0;
      if (score > best_score) std::tie(best, best_score) = std::pair(&macro, score);
    }
  }
  return best;
}

void AddMacro(const Origin& origin, DraftFeature& feature) {
  const ControlledMacro* chosen = ChooseMacro(origin);
  if (chosen != nullptr) feature.names.c_macro = feature.c_macro = chosen->name;
  if (chosen != nullptr && !chosen->can_be_zero) {
    feature.doubts.push_back(
        {chosen->at,
         absl::StrCat(chosen->name, " will be 0 when off, not undefined: #ifdef must become #if")});
  }
  std::vector<std::string> others;
  std::set<std::string> seen = {feature.c_macro};
  Location at;
  for (const Option* option : {origin.cmake, origin.bazel}) {
    if (option == nullptr) continue;
    for (const ControlledMacro& macro : option->macros) {
      if (!seen.insert(macro.name).second) continue;
      if (others.empty()) at = macro.at;
      others.push_back(macro.name);
    }
  }
  if (!others.empty())
    feature.doubts.push_back({at, absl::StrCat("it controls ", ListInWords(others),
                                               ", which the build files must go on defining")});
}

DraftFeature FeatureOf(const Origin& origin, const options::Survey& survey, FeatureNamer& namer) {
  DraftFeature feature{namer.Take(NameCandidates(origin, survey.prefixes))};
  for (const Option* option : {origin.cmake, origin.bazel}) {
    if (option == nullptr) continue;
    if (feature.help.empty()) feature.help = option->help;
    feature.sources.push_back(option->at);
    Append(feature.doubts, option->remarks);
  }
  if (origin.bazel != nullptr) {
    feature.bazel_option = origin.bazel->name;
    feature.names = origin.bazel->names;
    if (origin.is_opposite()) feature.names = {origin.bazel->names.off, origin.bazel->names.on};
    if (origin.bazel->name.find("//") != std::string::npos) {
      feature.doubts.push_back(
          {feature.sources.back(),
           absl::StrCat("the configs will set the flag ", origin.bazel->name,
                        ", but the flag alone will not switch the generated condition")});
    }
  }
  if (origin.cmake != nullptr) {
    feature.names.cmake = feature.cmake_option = origin.cmake->name;
    if (!origin.cmake->is_read)
      feature.doubts.push_back(
          {feature.sources[0], "the CMake files that were followed never read it"});
  }
  if (origin.pair != nullptr) {
    feature.paired_by = origin.pair->evidence == Pair::Evidence::kMacro ? "c_macro" : "name";
    if (origin.pair->evidence != Pair::Evidence::kMacro) {
      feature.doubts.push_back(
          {feature.sources[0], absl::StrCat(feature.cmake_option, " and ", feature.bazel_option,
                                            " were paired by name alone")});
    }
  }
  AddMacro(origin, feature);
  return feature;
}

void AddProfiles(const options::Survey& survey, const std::vector<Origin>& origins, Draft& draft) {
  absl::flat_hash_map<const Option*, const Origin*> by_option;
  for (const Origin& origin : origins) by_option[origin.bazel] = &origin;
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

}  // namespace

void AddFeatures(options::Survey& survey, Draft& draft) {
  FeatureNamer namer(survey.table, draft);
  std::vector<Origin> origins;
  for (Origin origin : OriginsOf(survey)) {
    origin.feature = draft.features.size();
    draft.features.push_back(FeatureOf(origin, survey, namer));
    origins.push_back(origin);
  }
  AddConditions(survey, origins, draft);
  AddProfiles(survey, origins, draft);
  Append(draft.left_out, survey.cmake.left_out);
  Append(draft.left_out, survey.bazel.left_out);
}

}  // namespace tfconfig::importer
