#include "service/workspace/build_flags.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel/switches.h"
#include "emitters/cmake/switches.h"
#include "emitters/cmake/variables.h"
#include "engine/solver/solve.h"
#include "service/workspace/local_files.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

Configuration AsFarAsPossible(const Catalogue& catalogue, const Configuration& wanted,
                              BuildSystem build) {
  Requests requests;
  bool is_possible = true;
  for (const Probe& probe : catalogue.probes) {
    is_possible &= probe.can_hold[build] || !wanted.enabled[probe.atom];
    requests.push_back({probe.atom, wanted.enabled[probe.atom] && probe.can_hold[build]});
  }
  if (is_possible) return wanted;
  for (const AtomId id : catalogue.order) {
    const Atom& atom = catalogue.atom(id);
    if (wanted.switches[id] == Switch::kAuto || atom.kind == Atom::Kind::kProbe) continue;
    requests.push_back({id, wanted.switches[id] == Switch::kOn});
    if (wanted.texts.contains(id)) requests.back().text = wanted.texts.at(id);
    if (!CanHold(catalogue, wanted.platform, requests)) requests.pop_back();
  }
  return Solve(catalogue, wanted.platform, requests).value_or(wanted);
}

}  // namespace

BuildFlags::BuildFlags(const Project& project) : project_(project), catalogue_(project.catalogue) {
  if (FollowsOwnFiles(project)) own_rc_ = ReadOwnRc(project, "");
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
  const OptionsInEffect options = own_rc_->OptionsOf(command);
  for (const auto& [id, state] : Disagreements(catalogue_, configuration, options))
    Append(words, CorrectionFor(catalogue_, catalogue_.features[id], !state.is_on, options));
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
