// The options of a workspace's CMake build beside those of its Bazel build, for the rules that
// compare them.
#pragma once

#include "engine/lint/build_mentions.h"

namespace tfconfig::lint {

class BothBuilds {
 public:
  BothBuilds(Context& on, CmakeBuild& build);

  // A warning, with the option of the other build as a note.
  Finding& Report(const Location& at, std::string message, std::string help,
                  const options::Option* other = nullptr);

  Context& context;
  const std::string top_file;
  // Both are read while the survey is made.
  std::future<MentionIndex> bazel_text;
  std::future<std::vector<std::string>> templates;
  options::Survey survey;
  BuildMentions mentions;
};

// Whether one build runs or generates the other. Its options then configure the other's.
bool IsOneMadeFromTheOther(Context& context, const cmake::Project& project,
                           const std::string& folder);

// Does nothing if there is no CMake build, if it cannot be read to its end, or in that case.
void CompareBuilds(Context& context, absl::FunctionRef<void(BothBuilds&)> compare);

}  // namespace tfconfig::lint
