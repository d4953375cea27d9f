#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "service/workspace/local_files.h"

namespace tfconfig {
namespace {

class SwitchPlanner {
 public:
  SwitchPlanner(const Catalogue& catalogue, const Configuration& configuration,
                const WorkspaceRc& rc, bool uses_generated, Diagnostics& diagnostics)
      : catalogue_(catalogue),
        configuration_(configuration),
        rc_(rc),
        uses_generated_(uses_generated),
        diagnostics_(diagnostics) {
    for (const RcLine& line : rc.lines()) {
      if (line.config.empty() && line.command != "build" && line.command != "common" &&
          line.command != "always") {
        lines_that_beat_build_.push_back(&line);
      }
    }
  }

  std::vector<RcLine> Plan(const std::vector<FeatureId>& left_out) {
    std::vector<bool> is_covered(catalogue_.size());
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      if (feature.instead_of && !uses_generated_ && configuration_.enabled[id] && MustBeSaid(id) &&
          CanName(feature.names.on.config)) {
        is_covered[*feature.instead_of] = configuration_.enabled[*feature.instead_of];
      }
    }
    for (const FeatureId id : left_out) is_covered[id] = true;
    for (const FeatureId id : catalogue_.FeatureOrder()) {
      if (MustBeSaid(id) && !is_covered[id]) AddFeature(id);
    }
    for (const Selection* selection : catalogue_.CommittedSettings()) {
      if (selection->builds.bazel) AddSetting(*selection);
    }
    return std::move(lines_);
  }

 private:
  bool Has(Formula condition) const { return Holds(catalogue_, condition, configuration_); }

  bool MustBeSaid(FeatureId id) const {
    const Feature& feature = catalogue_.features[id];
    if (!feature.builds.bazel) return false;
    const bool is_switched = configuration_.switches[id] != Switch::kAuto;
    const bool is_enabled = configuration_.enabled[id];
    if (uses_generated_) return is_switched || !feature.names.Side(is_enabled).options.empty();
    // In a hand-written select(), old Bazel fails on an opt-out that the platform also implies.
    if (!Has(feature.meaning.fits_platform)) return false;
    const bool tree_has_it = Has(feature.tree_default.value_or(feature.default_on.condition)) &&
                             Has(feature.meaning.has_requirements);
    return is_switched || is_enabled != tree_has_it;
  }

  void AddArguments(const std::vector<std::string>& arguments) {
    for (const std::string& argument : arguments) lines_.push_back({"build", "", {{argument}}});
  }

  // Hand-written targets know no default of the catalogue's, and no flag that tfconfig would make.
  void AddSetting(const Selection& selection) {
    const Selection::Value* value = SwitchedValue(selection, configuration_);
    if (uses_generated_) {
      if (value != nullptr)
        AddArguments(ValueArguments(catalogue_, selection, GivenText(*value, configuration_)));
    } else if (const auto text = ValueOf(catalogue_, selection, configuration_);
               text && (selection.flag.empty() || IsAbsoluteLabel(selection.flag)) &&
               (value != nullptr || selection.defaults.size() > 1)) {
      AddArguments({ValueArgument(catalogue_, selection, *text)});
    }
  }

  void AddFeature(FeatureId id) {
    const Feature& feature = catalogue_.features[id];
    const bool on = configuration_.enabled[id];
    if (uses_generated_ && !on && configuration_.switches[id] == Switch::kOn)
      return AddArguments(IgnoredArguments(catalogue_, feature));
    const std::vector<std::string> arguments = uses_generated_
                                                   ? ConfigArguments(catalogue_, feature, on)
                                                   : TreeArguments(catalogue_, feature, on);
    const std::string& config = feature.names.Side(on).config;
    if (!CanName(config)) CheckRawArguments(feature, on, arguments);
    AddConfig("build", config, arguments);
    for (const std::string& option : feature.names.Side(on).options) {
      if (uses_generated_ && IsForRepositories(option))
        lines_.push_back({"common", "", {{option}}});
    }
    if (uses_generated_ && configuration_.switches[id] == Switch::kAuto) {
      return AddConfig("build", AutoConfig(feature), ResetArguments(catalogue_, feature));
    }
    for (const std::string& command : CommandsThatOverride(feature, on))
      AddConfig(command, config, arguments);
  }

  // Beside generated targets, a hand-written config of the same name would not set the switch.
  bool CanName(const std::string& config) const {
    const Output* generated = catalogue_.FindOutput(OutputKind::kBazelrc);
    return !rc_.UndefinedConfig(config) &&
           (!uses_generated_ || (generated != nullptr && rc_.Includes(generated->path)));
  }

  void AddConfig(const std::string& command, const std::string& config,
                 const std::vector<std::string>& arguments) {
    if (!CanName(config)) {
      for (const std::string& argument : arguments) lines_.push_back({command, "", {{argument}}});
      return;
    }
    lines_.push_back({command, "", {{"--config=" + config}}});
    if (uses_generated_ && command == "build")
      lines_.push_back({command, config, {{"--logging=3"}}});
  }

  // A `test` line beats every `build` line, wherever it stands. TensorFlow has `test --config=v1`.
  std::set<std::string> CommandsThatOverride(const Feature& feature, bool on) const {
    const BazelSide& opposite = feature.names.Side(!on);
    const std::string setting = SwitchArgument(catalogue_, feature, !on);
    std::set<std::string> commands;
    for (const RcLine* line : lines_that_beat_build_) {
      if (Contains(ConfigsNamedIn(line->arguments), opposite.config, &RcWord::text) ||
          std::ranges::any_of(line->arguments, [&](const RcWord& word) {
            return word.text == setting || "--define=" + word.text == setting;
          })) {
        commands.insert(line->command);
      }
    }
    return commands;
  }

  void CheckRawArguments(const Feature& feature, bool on,
                         const std::vector<std::string>& arguments) {
    const auto words = Mapped(arguments, [](const std::string& text) { return RcWord{text}; });
    for (const RcWord& named : ConfigsNamedIn(words)) {
      if (const std::optional<std::string> undefined = rc_.UndefinedConfig(named.text)) {
        Refuse(feature, on,
               absl::StrCat("it needs --config=", *undefined, ", which is not defined"),
               "define that config in .bazelrc");
      }
    }
    if (!feature.names.flag.empty() && !IsAbsoluteLabel(feature.names.flag) && !uses_generated_) {
      Refuse(feature, on,
             absl::StrCat("there is no target ", catalogue_.LabelOf(feature.names.flag)),
             "run `tfconfig generate` first");
    }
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
  std::vector<const RcLine*> lines_that_beat_build_;
  std::vector<RcLine> lines_;
};

}  // namespace

std::vector<RcLine> SwitchLines(const Catalogue& catalogue, const Configuration& configuration,
                                const WorkspaceRc& rc, bool uses_generated,
                                Diagnostics& diagnostics, const std::vector<FeatureId>& left_out) {
  return SwitchPlanner(catalogue, configuration, rc, uses_generated, diagnostics).Plan(left_out);
}

}  // namespace tfconfig
