#include "emitters/local_files.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "emitters/bazel_switch.h"
#include "emitters/cmake_runtime.h"
#include "emitters/emitters.h"
#include "emitters/quoting.h"

namespace tfconfig {
namespace {

std::string Header(const Catalogue& catalogue, const Configuration& configuration) {
  return absl::StrCat("# ", kGeneratedMark, " from ", kSavedRequestsFile, ", for ",
                      catalogue.platforms.NameOf(configuration.platform),
                      ". Do not edit or commit it.\n");
}

class LocalRcWriter {
 public:
  LocalRcWriter(const Catalogue& catalogue, const Configuration& configuration,
                const WorkspaceRc& rc, bool uses_generated, Diagnostics& diagnostics)
      : catalogue_(catalogue),
        configuration_(configuration),
        rc_(rc),
        uses_generated_(uses_generated),
        diagnostics_(diagnostics) {}

  std::string Write() {
    std::vector<bool> is_covered(catalogue_.size());
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      if (feature.instead_of && !uses_generated_ && configuration_.enabled[id] && MustBeSaid(id) &&
          !rc_.UndefinedConfig(feature.names.on.config)) {
        is_covered[*feature.instead_of] = configuration_.enabled[*feature.instead_of];
      }
    }
    std::string text = Header(catalogue_, configuration_);
    for (const FeatureId id : catalogue_.order) {
      if (MustBeSaid(id) && !is_covered[id]) {
        text += Lines(catalogue_.features[id], configuration_.enabled[id]);
      }
    }
    return text;
  }

 private:
  bool Has(const Condition& condition) const {
    return Holds(catalogue_, condition, configuration_);
  }

  bool MustBeSaid(FeatureId id) const {
    const Feature& feature = catalogue_.features[id];
    const bool is_switched = configuration_.switches[id] != Switch::kAuto;
    const bool is_enabled = configuration_.enabled[id];
    // An rc has no conditions, so further options need the config even for a default.
    if (uses_generated_) return is_switched || (is_enabled && !feature.names.on.options.empty());
    // In a hand-written select(), old Bazel fails on an opt-out that the platform also implies.
    if (!Has(Joined(feature.platforms))) return false;
    const bool tree_has_it = Has(feature.tree_default.value_or(feature.default_on.condition)) &&
                             Has(Joined(feature.requirements));
    return is_switched || is_enabled != tree_has_it;
  }

  std::string Lines(const Feature& feature, bool on) {
    const std::string& config = feature.names.Side(on).config;
    if (!rc_.UndefinedConfig(config)) {
      std::string line = absl::StrCat("build --config=", config, "\n");
      if (!uses_generated_) return line;
      return absl::StrCat(line, "build:", config,
                          " --logging=3  # Changes nothing, but keeps the name valid after a "
                          "rollback.\n");
    }
    std::string lines;
    std::vector<RcWord> words;
    for (const std::string& argument : ConfigArguments(catalogue_, feature, on)) {
      absl::StrAppend(&lines, "build ", RcArgument(argument), "\n");
      words.push_back({argument});
    }
    for (const RcWord& named : ConfigsNamedIn(words)) {
      if (const std::optional<std::string> undefined = rc_.UndefinedConfig(named.text)) {
        Refuse(feature, on,
               absl::StrCat("it needs --config=", *undefined, ", which is not defined"),
               "define that config in .bazelrc");
      }
    }
    if (catalogue_.style == SwitchStyle::kFlag && !uses_generated_) {
      Refuse(feature, on,
             absl::StrCat("there is no target ", catalogue_.LabelOf(feature.names.flag)),
             "run `tfconfig generate` first");
    }
    return lines;
  }

  void Refuse(const Feature& feature, bool on, string_view cause, std::string help) {
    diagnostics_.Error("cannot-express", feature.location,
                       absl::StrCat("Bazel cannot be told to turn ", feature.name,
                                    on ? " on" : " off", " in this workspace: ", cause),
                       std::move(help));
  }

  const Catalogue& catalogue_;
  const Configuration& configuration_;
  const WorkspaceRc& rc_;
  bool uses_generated_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::string EmitLocalBazelrc(const Catalogue& catalogue, const Configuration& configuration,
                             const WorkspaceRc& rc, bool uses_generated, Diagnostics& diagnostics) {
  return LocalRcWriter(catalogue, configuration, rc, uses_generated, diagnostics).Write();
}

std::string EmitLocalCmake(const Catalogue& catalogue, const Configuration& configuration) {
  std::string text = Header(catalogue, configuration);
  for (const FeatureId id : catalogue.order) {
    if (configuration.switches[id] == Switch::kAuto) continue;
    absl::StrAppend(&text, "set(", kSavedSwitchPrefix, catalogue.features[id].names.cmake,
                    configuration.enabled[id] ? " ON)\n" : " OFF)\n");
  }
  return text;
}

}  // namespace tfconfig
