#include "service/workspace/tree_state.h"

#include "emitters/bazel/switches.h"
#include "engine/solver/solve.h"
#include "service/workspace/local_files.h"

namespace tfconfig {
namespace {

Formula TreeDefaultOf(const Feature& feature) {
  return feature.tree_default.value_or(feature.default_on.condition);
}

bool HasSign(const Feature& feature) {
  return !feature.names.on.in_tree.empty() || !feature.names.off.in_tree.empty();
}

std::string DecidingOption(const Catalogue& catalogue, const Feature& feature, bool on) {
  return HasSign(feature) ? feature.names.Side(on).in_tree : SwitchArgument(catalogue, feature, on);
}

}  // namespace

bool IsDecidedBy(const Feature& feature, bool on) {
  if (HasSign(feature)) return on != feature.names.on.in_tree.empty();
  return on != TreeDefaultOf(feature).is_true();
}

bool FollowsOwnFiles(const Project& project) {
  return project.workspace.HasFile(".bazelrc") && HasLocalBazelrc(project.catalogue) &&
         !UsesGeneratedTargets(project);
}

std::unique_ptr<const OwnRc> ReadOwnRc(const Project& project, const std::string& local_text) {
  return std::make_unique<const OwnRc>(project.workspace.host(), project.workspace.root(),
                                       project.catalogue.local_bazelrc, local_text);
}

BazelCommand CommandFor(const Project& project, const OwnRc& rc, Platform platform) {
  const PlatformTable& table = project.catalogue.platforms;
  const std::string os = table.OsName(platform);
  BazelCommand command{table.SystemOf(platform).built_on};
  if (command.host_os == os) return command;
  for (const std::string& name : {os, table.NameOf(platform)}) {
    if (rc.Defines(name)) command.config = name;
  }
  return command;
}

std::optional<TreeState> StateIn(const Catalogue& catalogue, const Feature& feature,
                                 const OptionsInEffect& options) {
  if (!feature.builds.bazel) return std::nullopt;
  const bool side = IsDecidedBy(feature, true);
  const std::string deciding = DecidingOption(catalogue, feature, side);
  if (const std::optional<std::string> option = options.InPlaceOf(deciding))
    return TreeState{options.Has(deciding) == side, *option};
  if (HasSign(feature) || TreeDefaultOf(feature).is_true() || TreeDefaultOf(feature).is_false())
    return TreeState{!side};
  const std::string opposite = SwitchArgument(catalogue, feature, !side);
  if (options.Has(opposite)) return TreeState{!side, *options.InPlaceOf(opposite)};
  return std::nullopt;
}

std::optional<std::string> OptionInTree(const Catalogue& catalogue, const Feature& feature,
                                        bool on) {
  if (HasSign(feature)) return SignInTree(feature, on);
  const std::string own = SwitchArgument(catalogue, feature, on);
  const std::string other = SwitchArgument(catalogue, feature, !on);
  const bool is_read = IsDecidedBy(feature, on) || SubjectOfOption(own) == SubjectOfOption(other);
  return is_read ? own : NegatedOption(other);
}

Requests TreeRequests(const Project& project, const OwnRc& rc, Platform platform, bool is_all) {
  const Catalogue& catalogue = project.catalogue;
  const BazelCommand command = CommandFor(project, rc, platform);
  const OptionsInEffect options = rc.OptionsOf(command);
  Requests requests;
  Configuration now = EvaluateDefaults(catalogue, platform);
  for (const FeatureId id : catalogue.FeatureOrder()) {
    const Feature& feature = catalogue.features[id];
    const std::optional<TreeState> state = StateIn(catalogue, feature, options);
    if (!state) continue;
    const auto holds = [&](Formula condition) { return Holds(catalogue, condition, now); };
    const bool is_expected = state->is_on == holds(TreeDefaultOf(feature));
    const bool is_default = state->is_on == holds(feature.default_on.condition);
    if (is_expected && (is_default || (state->option.empty() && !is_all))) continue;
    if (state->option.empty() && state->is_on == now.enabled[id]) continue;
    if (!holds(state->is_on ? feature.meaning.is_within_limits : feature.meaning.fits_platform))
      continue;
    const Location place = rc.PlaceOf(state->option, command);
    // A default of the catalogue's own beats the tree's, but not a user's file that this imports.
    if (is_expected && !is_all && place.file == rc.top_file()) continue;
    requests.push_back(
        {id, state->is_on, Request::Origin::kTree, place, Printable(FileAndLine(place))});
    if (CanHold(catalogue, platform, requests)) {
      now = EvaluateRequests(catalogue, platform, requests);
    } else {
      requests.pop_back();
    }
  }
  return requests;
}

std::vector<std::pair<FeatureId, TreeState>> Disagreements(const Catalogue& catalogue,
                                                           const Configuration& configuration,
                                                           const OptionsInEffect& options) {
  std::vector<std::pair<FeatureId, TreeState>> found;
  for (const FeatureId id : catalogue.FeatureOrder()) {
    const Meaning& meaning = catalogue.features[id].meaning;
    const std::optional<TreeState> state = StateIn(catalogue, catalogue.features[id], options);
    if (!state || state->is_on == configuration.enabled[id]) continue;
    const auto holds = [&](Formula limit) { return Holds(catalogue, limit, configuration); };
    const bool is_possible =
        state->is_on
            ? holds(meaning.has_requirements) &&
                  (holds(meaning.fits_platform) || IsDecidedBy(catalogue.features[id], true))
            : CanHold(catalogue, configuration.platform, {{id, false}});
    if (is_possible) found.emplace_back(id, *state);
  }
  return found;
}

}  // namespace tfconfig
