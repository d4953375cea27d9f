// The labels in attributes that name nothing, or something that their user may not have.
#pragma once

#include "engine/builds/bazel/package_set.h"
#include "engine/lint/absent_files.h"
#include "engine/lint/lint.h"
#include "engine/syntax/bazel/rc_configs.h"

namespace tfconfig::lint {

struct BrokenEdge {
  enum class Kind {
    kNoFile,
    kNoTarget,
    kNoPackage,
    kNoRepository,
    kInOtherPackage,  // Its path leads into the folder of another package.
    kMeantForMain,    // The BUILD file of a download writes it without the workspace's name.
    kNotVisible,
    kOnlyForTests,
  };

  Kind kind;
  bool is_certain = true;
  std::string label;
  std::string path;  // Of the file, or of the BUILD file that has or would have the target.
  Absence absence;
  const bazel::Package* package = nullptr;
  const bazel::Edge* edge = nullptr;
};

// What is wrong with a label, if anything, whoever uses it. Its package and edge are not set.
// `is_plain` if it is written without a colon, as the names of files are.
std::optional<BrokenEdge> JudgeLabel(Context& context, const std::string& label,
                                     bool is_plain = false);

// For each package, the edges that a look at the loaded targets and its own files cannot clear.
struct EdgeSuspect {
  const bazel::Edge* edge;
  std::optional<BrokenEdge::Kind> fault;  // If that look has settled it.
};
using EdgeSuspects = std::vector<std::vector<EdgeSuspect>>;

// It reads only what no rule changes, so it may run beside them.
EdgeSuspects SiftEdges(const bazel::PackageSet& loaded, const bazel::RcConfigs& configs);

// One for each label and place, in the order of the packages.
std::vector<BrokenEdge> FindBrokenEdges(Context& context);

// A finding at the label, with its witness, its branch and its user. `message` lacks the witness.
Finding& ReportEdge(Context& context, const BrokenEdge& broken, const std::string& message,
                    std::string help);

// Where the label is written, or else the rule that has it.
Span PlaceOf(Context& context, const bazel::Edge& edge);

// The attribute that the edge lies in.
bazel::Owner OwnerOf(const Context& context, const bazel::Package& package,
                     const bazel::Edge& edge);

}  // namespace tfconfig::lint
