#include "service/workspace/build_flags.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel/switches.h"
#include "emitters/cmake/switches.h"
#include "emitters/cmake/variables.h"
#include "engine/solver/in_one_build.h"
#include "service/workspace/local_files.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {

BuildFlags::BuildFlags(const Project& project)
    : project_(project), catalogue_(project.catalogue), own_rc_(project.own_rc) {
  if (!own_rc_ && FollowsOwnFiles(project)) own_rc_ = ReadOwnRc(project, "");
}

std::vector<std::string> BuildFlags::ForBazel(const Configuration& wanted,
                                              Diagnostics& diagnostics) const {
  if (!HasLocalBazelrc(catalogue_)) return {};
  const Configuration configuration = AsFarAsPossible(catalogue_, wanted, BuildSystem::kBazel);
  std::vector<std::string> words;
  if (!own_rc_) {
    words = ArgumentsFor(catalogue_, configuration);
    for (const Probe& probe : catalogue_.probes) {
      if (probe.can_hold.bazel && !configuration.enabled[probe.atom])
        words.push_back(WithoutArgument(catalogue_, probe.atom));
    }
    return words;
  }
  for (const RcLine& line :
       SwitchLines(catalogue_, configuration, own_rc_->files(), false, diagnostics)) {
    if (line.command != "build") continue;  // A command line beats the `test` lines by itself.
    for (const RcWord& word : line.arguments) words.push_back(word.text);
  }
  BazelCommand command = CommandFor(project_, *own_rc_, configuration.platform);
  command.arguments = words;
  Append(words, CorrectionsFor(catalogue_, configuration, *own_rc_, command));
  return words;
}

std::vector<std::string> BuildFlags::ForCmake(const Configuration& wanted) const {
  if (catalogue_.FindOutput(OutputKind::kCmake) == nullptr) return {};
  std::vector<std::string> words;
  const Configuration configuration = AsFarAsPossible(catalogue_, wanted, BuildSystem::kCmake);
  for (const auto& [name, value] : CacheEntriesFor(catalogue_, configuration))
    words.push_back(absl::StrCat("-D", name, "=", value));
  std::vector<std::string> without;
  for (const Probe& probe : catalogue_.probes) {
    if (!configuration.enabled[probe.atom]) {
      if (probe.can_hold.cmake) without.push_back(catalogue_.atom(probe.atom).name);
    } else if (IsWord(probe.variable, "-.+")) {
      words.push_back(absl::StrCat("-D", probe.variable, "=ON"));
    }
  }
  if (!without.empty())
    words.push_back(absl::StrCat("-D", kWithoutVariable, "=", absl::StrJoin(without, ",")));
  return words;
}

}  // namespace tfconfig
