// What the rc files say of each feature, in a workspace whose builds follow its own hand-written
// files and not generated ones.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/solver/request.h"
#include "service/workspace/project.h"

namespace tfconfig {

// Whether the workspace is such a one, and has a .bazelrc.
bool FollowsOwnFiles(const Project& project);

std::unique_ptr<const OwnRc> ReadOwnRc(const Project& project, const std::string& local_text);

// How people build for the platform there: a cross build names its config, such as android_arm64.
BazelCommand CommandFor(const Project& project, const OwnRc& rc, Platform platform);

// Hand-written files test the option that takes a feature away from its default. This tells whether
// that is the one for `on`.
bool IsDecidedBy(const Feature& feature, bool on);

struct TreeState {
  bool is_on = false;
  std::string option;  // The one that makes it so. Empty if it is so for want of one.
};

// Empty if the options do not tell.
std::optional<TreeState> StateIn(const Catalogue& catalogue, const Feature& feature,
                                 const OptionsInEffect& options);

// The one option that gives the feature this state there. Empty if none is known.
std::optional<std::string> OptionInTree(const Catalogue& catalogue, const Feature& feature,
                                        bool on);

// A request for each feature that the rc files give another state than the catalogue expects. With
// `is_all`, they are all that Bazel will get, so no default of tfconfig's is added to them.
Requests TreeRequests(const Project& project, const OwnRc& rc, Platform platform, bool is_all);

// The features that `options` give another state than the configuration does. A state that the
// feature's limits rule out is taken to have no effect.
std::vector<std::pair<FeatureId, TreeState>> Disagreements(const Catalogue& catalogue,
                                                           const Configuration& configuration,
                                                           const OptionsInEffect& options);

}  // namespace tfconfig
