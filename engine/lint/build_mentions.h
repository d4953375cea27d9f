// Whether the files of a build name something at all. A build that does may well define it in a way
// that cannot be followed, so cmake-drift reports only what is never named.
#pragma once

#include "engine/lint/context.h"
#include "engine/options/survey.h"

namespace tfconfig::lint {

class BuildMentions {
 public:
  BuildMentions(Context& context, const options::Survey& survey)
      : context_(context), survey_(survey) {}

  bool InBazel(const std::string& macro);
  bool InCmake(const std::string& macro);

  // In the CMake files and templates that did not run, such as the scripts of `cmake -P`.
  bool InOtherCmakeFiles(const std::string& name);

 private:
  // Outside comments and generated text.
  bool InFile(const SourceFile& file, string_view name);
  bool IsCatalogues(const std::string& macro) const;

  Context& context_;
  const options::Survey& survey_;
  SourceSet sources_;
  std::optional<std::vector<const SourceFile*>> other_files_;
  GeneratedText generated_;
};

}  // namespace tfconfig::lint
