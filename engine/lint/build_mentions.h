// Whether the files of a build name something at all. A build that does may well define it in a way
// that cannot be followed, so cmake-drift reports only what is never named.
#pragma once

#include "engine/builds/options/survey.h"
#include "engine/lint/context.h"
#include "engine/lint/mention_index.h"

namespace tfconfig::lint {

// Whether those files use a generated target, the config header, or the list of C macros.
bool NamesTarget(const Catalogue& catalogue, BuildSystem build, const MentionIndex& files,
                 string_view target);
bool TakesHeader(const Catalogue& catalogue, BuildSystem build, const MentionIndex& files);
bool TakesDefines(BuildSystem build, const MentionIndex& files);

// The lines that the project wrote in its BUILD, .bzl and rc files.
MentionIndex IndexBazelFiles(const Context& context);

// The texts of the files that CMake may fill in.
std::vector<std::string> ReadTemplates(const Context& context, const CmakeBuild& build);

class BuildMentions {
 public:
  BuildMentions(Context& context, const CmakeBuild& build, const options::Survey& survey,
                MentionIndex bazel_files, std::vector<std::string> templates);

  bool InBazel(const std::string& macro);
  bool InCmake(const std::string& macro);

  // Whether a CMake option is read, or may be by a file that did not run or by another project.
  bool IsRead(const options::Option& option);

 private:
  // In the templates, and the CMake files that did not run, such as the scripts of `cmake -P`.
  bool InOtherCmakeFiles(const std::string& name);

  Context& context_;
  const CmakeBuild& build_;
  const options::Survey& survey_;
  absl::flat_hash_set<string_view> catalogue_macros_;
  absl::flat_hash_set<string_view> cmake_options_;
  bool brings_other_projects_ = false;
  MentionIndex bazel_files_;
  std::vector<std::string> templates_;
};

}  // namespace tfconfig::lint
