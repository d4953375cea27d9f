#include "service/workspace/build_flags.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel/switches.h"
#include "engine/base/quoting.h"
#include "service/workspace/local_files.h"

namespace tfconfig {
namespace {

std::string ShellWords(const std::vector<std::string>& words) {
  return absl::StrJoin(Mapped(words, ShellWord), " ");
}

}  // namespace

BuildFlags::BuildFlags(const Project& project) : catalogue_(project.catalogue) {
  const Workspace& workspace = project.workspace;
  if (!workspace.HasFile(".bazelrc") || UsesGeneratedTargets(project)) return;
  own_rc_.emplace(workspace.host(), workspace.root(), std::vector{std::string(kLocalBazelrcFile)});
}

std::string BuildFlags::ForBazel(const Configuration& configuration,
                                 Diagnostics& diagnostics) const {
  if (catalogue_.FindOutput(OutputKind::kBazelrc) == nullptr &&
      catalogue_.FindOutput(OutputKind::kBuild) == nullptr) {
    return "";
  }
  if (!own_rc_) return ShellWords(ArgumentsFor(catalogue_, configuration));
  std::vector<std::string> words;
  for (const RcLine& line : SwitchLines(catalogue_, configuration, *own_rc_, false, diagnostics)) {
    if (line.command != "build") continue;  // A command line beats the `test` lines by itself.
    for (const RcWord& word : line.arguments) words.push_back(word.text);
  }
  return ShellWords(words);
}

std::string BuildFlags::ForCmake(const Configuration& configuration) const {
  if (catalogue_.FindOutput(OutputKind::kCmake) == nullptr) return "";
  std::vector<std::string> words;
  for (const FeatureId id : catalogue_.order) {
    if (configuration.switches[id] == Switch::kAuto) continue;
    words.push_back(absl::StrCat("-D", catalogue_.features[id].names.cmake,
                                 configuration.enabled[id] ? "=ON" : "=OFF"));
  }
  return ShellWords(words);
}

}  // namespace tfconfig
