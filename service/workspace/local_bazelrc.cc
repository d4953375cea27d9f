#include "service/workspace/local_bazelrc.h"

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "emitters/local_files.h"
#include "engine/configure/build_inputs.h"
#include "engine/solver/in_one_build.h"
#include "service/workspace/local_files.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

// Whether a later line sets all again that this one does.
bool IsReplaced(const SettingLine& earlier, std::span<const SettingLine> later) {
  return std::ranges::all_of(earlier.line.arguments, [&](const RcWord& word) {
    const std::string subject = SubjectOfOption(word.text);
    // A bare word may be the value of the option before it.
    if (subject.empty() || subject == word.text) return false;
    return std::ranges::any_of(later, [&](const SettingLine& other) {
      return other.line.command == earlier.line.command &&
             other.line.config == earlier.line.config &&
             Contains(other.line.arguments, subject,
                      [](const RcWord& one) { return SubjectOfOption(one.text); });
    });
  });
}

// Reports a config that neither `rc` nor the lines themselves define.
std::vector<SettingLine> SettingLines(const SettingValues& values, const WorkspaceRc& rc,
                                      Diagnostics& diagnostics) {
  std::vector<SettingLine> all;
  std::set<std::string> own_configs;
  for (const Contribution& contribution : Contributions(values)) {
    for (const RcTemplate& words : contribution.inputs->bazel) {
      const std::optional<RcLine> line = BazelLine(values, words);
      if (!line || (!all.empty() && TextOf(all.back().line) == TextOf(*line))) continue;
      all.push_back({*line, contribution, words[0].location});
      if (line->command == "build") own_configs.insert(line->config);
    }
  }
  std::vector<SettingLine> lines;
  for (size_t i = 0; i < all.size(); ++i) {
    if (!IsReplaced(all[i], std::span(all).subspan(i + 1))) lines.push_back(all[i]);
    for (const RcWord& named : ConfigsNamedIn(all[i].line.arguments)) {
      const std::optional<std::string> undefined = rc.UndefinedConfig(named.text);
      if (!undefined || own_configs.contains(*undefined)) continue;
      diagnostics.Error("cannot-express", all[i].location,
                        absl::StrCat(all[i].source.author, " needs --config=", *undefined,
                                     ", which the workspace does not define"),
                        "define that config in .bazelrc, or do not ask for this");
    }
  }
  return lines;
}

// `query` and `fetch` read only `common` lines, which every `build` line beats. So a variable stays
// on its `build` line too if another line could set it.
std::vector<RcLine> WithCommonVariables(const std::vector<RcLine>& settings,
                                        std::span<const RcLine> switches, const WorkspaceRc& rc) {
  std::set<std::string> contested;
  for (const std::span<const RcLine> lines : {std::span(rc.lines()), switches}) {
    for (const RcLine& line : lines) {
      for (const std::string& option : OptionsOn(line)) {
        if (IsForRepositories(option)) contested.insert(SubjectOfOption(option));
      }
    }
  }
  std::vector<RcLine> lines;
  for (RcLine line : settings) {
    RcLine common{"common"};
    std::erase_if(line.arguments, [&](const RcWord& word) {
      if (!line.is_for_every_build() || !IsForRepositories(word.text)) return false;
      common.arguments.push_back(word);
      return !contested.contains(SubjectOfOption(word.text));
    });
    for (const RcLine* part : {&line, &common}) {
      if (!part->arguments.empty()) lines.push_back(*part);
    }
  }
  return lines;
}

// Those for which the workspace's own files need no line, unless they turn out to disagree.
std::vector<FeatureId> UnsaidFeatures(const Project& project, const Requests& requests,
                                      const Configuration& solution) {
  const Catalogue& catalogue = project.catalogue;
  const std::vector<int> in_effect = RequestsInEffect(catalogue, requests);
  std::vector<FeatureId> unsaid;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const Feature& feature = catalogue.features[id];
    // The files of a project with its own catalogue may test the switch for off too.
    const bool is_known = project.is_built_in() || !feature.names.on.in_tree.empty();
    if ((in_effect[id] != kNoRequest && requests[in_effect[id]].origin == Request::Origin::kTree) ||
        (!solution.enabled[id] && is_known && IsDecidedBy(feature, true))) {
      unsaid.push_back(id);
    }
  }
  return unsaid;
}

}  // namespace

LocalBazelrc PlanLocalBazelrc(const Project& project, const Requests& requests,
                              const Configuration& assumed, const SettingValues& values,
                              Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  const Configuration solution = SolvedForBuild(catalogue, requests, assumed, BuildSystem::kBazel);
  // The file's own definitions go when it is replaced.
  const WorkspaceRc rc(project.workspace.host(), project.workspace.root(),
                       {catalogue.local_bazelrc});
  const bool uses_generated = UsesGeneratedTargets(project);
  const bool follows_own_files = !uses_generated && project.workspace.HasFile(".bazelrc");
  std::vector<FeatureId> left_out;
  for (const Effect* effect : values.Effects()) Append(left_out, effect->left_out);
  std::vector<FeatureId> unsaid = left_out;
  if (follows_own_files) Append(unsaid, UnsaidFeatures(project, requests, solution));

  LocalRcLines lines{SwitchLines(catalogue, solution, rc, uses_generated, diagnostics, unsaid)};
  absl::flat_hash_set<std::string> said_by_settings;
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const std::optional<std::string>& text = values[*selection->setting].text;
    if (selection->is_written.bazel && text)
      said_by_settings.insert(ValueArgument(catalogue, *selection, *text));
  }
  std::erase_if(lines.switches, [&](const RcLine& line) {
    return said_by_settings.contains(line.arguments[0].text);
  });
  const std::vector<SettingLine> settings = SettingLines(values, rc, diagnostics);
  for (const SettingLine& setting : settings) {
    // A copy could beat the user's line once that is changed.
    if (!setting.source.is_from_rc) lines.settings.push_back(setting.line);
  }
  if (project.TargetBazel().TakesRepoEnvEverywhere())
    lines.settings = WithCommonVariables(lines.settings, lines.switches, rc);
  LocalBazelrc planned;
  if (follows_own_files) planned.misfits = FitToTree(project, solution, settings, left_out, lines);
  planned.text = EmitLocalBazelrc(catalogue, solution.platform, lines);
  return planned;
}

}  // namespace tfconfig
