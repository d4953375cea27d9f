// What a workspace's own BUILD files make of a command line. All of them are loaded, which takes
// about as long as half a run of lint.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/builds/bazel/model.h"
#include "engine/builds/bazel/target_graph.h"

namespace tfconfig {

class OwnTargets {
 public:
  using Options = std::vector<std::string>;  // With their configs expanded.

  struct Fault {
    Remark remark;
    Formula when;
    bool stops_goal = false;  // Also true if the workspace has none of the goals.
  };

  OwnTargets(const Host& host, const bazel::Model::Input& input, Platform platform);

  // The selects at which Bazel stops with `options`, and would not with `usual`.
  std::vector<Fault> NewFaults(const Options& usual, const Options& options,
                               const std::vector<std::string>& goals);
  bool Remains(const Fault& fault, const Options& options);

  // A place that depends on a target of this name, if no select drops one in going from `on` to
  // `off`. Empty also if that cannot be told.
  std::optional<Span> StaysLinked(const std::string& name, const Options& on, const Options& off);

  // Whether the workspace tests defines, but no select depends on this one. `is_in_rc` says that
  // its rc files set it, as they would for another repository.
  bool Ignores(const std::string& define, bool is_in_rc);

 private:
  Assignment ValuesOf(const Options& options) const;
  bool Holds(Formula formula, const Assignment& values) const;
  const bazel::Matching* MatchingOf(const bazel::Select& select);
  std::optional<absl::flat_hash_set<const bazel::Target*>> Needed(
      const std::vector<std::string>& goals, const Assignment& values);

  bazel::Model model_;
  bazel::TargetGraph graph_;
  Platform platform_;
};

}  // namespace tfconfig
