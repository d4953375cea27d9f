// A configuration as flags for this very workspace, where the local files and the user's own rc
// files may say otherwise. They are those of BuildFlags, with what it takes to overrule these.
#pragma once

#include <string>
#include <vector>

#include "service/answers/question.h"

namespace tfconfig {

class OverrulingFlags {
 public:
  // `saved` is what the workspace has, even if the question leaves it out.
  OverrulingFlags(const Question& question, const Configuration& solution,
                  const SavedRequests& saved);

  // Whether the workspace has that build at all.
  bool Has(BuildSystem build) const;

  // Words for a POSIX shell; or none, and an error, if no flags would do.
  std::string For(BuildSystem build, Diagnostics& diagnostics) const;

 private:
  std::vector<std::string> ForBazel(Diagnostics& diagnostics) const;
  std::vector<std::string> ForCmake(Diagnostics& diagnostics) const;

  const Project& project_;
  const Catalogue& catalogue_;
  const Configuration& solution_;
  const SavedRequests& saved_;
  SettingValues values_;
  SettingValues saved_values_;  // In the same solution, so that only the values differ.
};

}  // namespace tfconfig
