// Finds the config that turns each switch on or off, and what else that config carries.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/options/bazel_switch.h"
#include "engine/options/names.h"

namespace tfconfig::options {
namespace {

struct Config {
  std::string name;
  Location at;
  std::vector<std::string> arguments;  // Expanded, each with its value.
  bazel::Assignment values;
  bool is_taken = false;

  bool Sets(const bazel::Setting& setting) const {
    return values.contains(setting.variable) && values.at(setting.variable) == setting.value;
  }
};

// Inside a config, a word that is no option is the value of the one before it.
std::vector<std::string> Joined(const std::vector<std::string>& words) {
  std::vector<std::string> arguments;
  for (const std::string& word : words) {
    const bool lacks_value = !arguments.empty() && !absl::StrContains(arguments.back(), '=');
    if (lacks_value && (!word.starts_with("-") || arguments.back().ends_with("opt"))) {
      absl::StrAppend(&arguments.back(), "=", word);
    } else if (!word.starts_with("--config=")) {
      arguments.push_back(word == "-c" ? "--compilation_mode" : word);
    }
  }
  return arguments;
}

// With the flags that --flag_alias stands for, since each argument is later read on its own.
std::vector<std::string> WithoutAliases(std::vector<std::string> words,
                                        const std::vector<std::string>& common) {
  for (const std::string& argument : Joined(common)) {
    const std::vector<std::string> parts = absl::StrSplit(argument, '=');
    if (parts.size() != 3 || parts[0] != "--flag_alias") continue;
    for (std::string& word : words) {
      const std::string name = word.substr(0, word.find('='));
      if (name == "--" + parts[1]) word.replace(2, parts[1].size(), parts[2]);
      if (name == "--no" + parts[1]) word = absl::StrCat("--", parts[2], "=false");
    }
  }
  return words;
}

class ConfigAssigner {
 public:
  ConfigAssigner(const BazelInput& input, std::vector<Switch>& switches)
      : input_(input), switches_(switches) {
    GeneratedText generated;
    const std::vector<std::string> common = input.configs.CommandLine("linux", {});
    for (const std::string& name : input.configs.names()) {
      const Location at = input.configs.LinesOf(name)[0]->location;
      if (input.platform_configs.contains(name) || generated.Holds(at)) continue;
      const std::vector<std::string> words =
          WithoutAliases(input.configs.Expand({"--config=" + name}), common);
      configs_.push_back({name, at, Joined(words), input.flags.Read(words).values});
    }
  }

  void Assign(Diagram& diagram, BazelBuild& build) {
    for (int closeness = kSameName; closeness > 0; --closeness) {
      for (Switch& one : switches_) {
        for (const bool on : {true, false}) Choose(one, on, closeness);
      }
    }
    RemoveCompanions();
    for (Switch& one : switches_) one.option.self = diagram.NewOption(one.option.name);
    for (Switch& one : switches_) {
      if (one.option.is_generated) continue;
      for (const bool on : {true, false}) FillSide(one, on);
    }
    for (const Config& config : configs_) {
      if (!config.is_taken) AddOther(config, build);
    }
  }

 private:
  static constexpr int kSameName = 3;

  // 3 if the config has the switch's name, 2 if a name like it, 1 if it sets no other switch.
  int Closeness(const Config& config, const Switch& one, bool on) const {
    const std::string subject = ShortSubjectOf(one.option.name);
    string_view name = config.name;
    if (!on) absl::ConsumePrefix(&name, "no");
    if (name == subject || name == one.option.value_word) return kSameName;
    if (SubjectOf(name) == subject || SubjectOf(config.name) == SubjectOf(one.option.name))
      return 2;
    const auto sets_another = [&](const Switch& other) {
      return &other != &one && (config.Sets(other.on.setting) || config.Sets(other.off.setting));
    };
    // One that does much else is for some other purpose.
    constexpr size_t kMaxArguments = 4;
    return config.arguments.size() <= kMaxArguments && std::ranges::none_of(switches_, sets_another)
               ? 1
               : 0;
  }

  void Choose(Switch& one, bool on, int closeness) {
    for (Config& config : configs_) {
      if (config.is_taken || !one.names(on).config.empty() || !config.Sets(one.side(on).setting) ||
          Closeness(config, one, on) != closeness)
        continue;
      config.is_taken = true;
      one.names(on).config = config.name;
      const std::string comment = on ? CommentAbove(config.at, config.name) : "";
      if (!comment.empty()) one.option.help = comment;
    }
  }

  const Config* ConfigOf(const Switch& one, bool on) const {
    const auto found = std::ranges::find(configs_, one.option.names.Side(on).config, &Config::name);
    return found == configs_.end() ? nullptr : &*found;
  }

  // Such as using_cuda_nvcc, which --config=cuda sets: it stays among that config's options.
  void RemoveCompanions() {
    std::set<std::string> companions;
    for (const Switch& owner : switches_) {
      const Config* config = ConfigOf(owner, true);
      for (const Switch& other : switches_) {
        const FeatureNames& names = other.option.names;
        if (config != nullptr && names.on.config.empty() && names.off.config.empty() &&
            config->Sets(other.on.setting) &&
            SubjectOf(other.option.name).starts_with(SubjectOf(owner.option.name)))
          companions.insert(other.option.name);
      }
    }
    std::erase_if(switches_,
                  [&](const Switch& one) { return companions.contains(one.option.name); });
  }

  // The switch that an argument sets, if any.
  const Switch* SwitchIn(const std::string& argument) const {
    const bazel::Assignment values = input_.flags.Read({argument}).values;
    const auto found = std::ranges::find_if(switches_, [&](const Switch& one) {
      return values.contains(one.on.setting.variable) || values.contains(one.off.setting.variable);
    });
    return found == switches_.end() ? nullptr : &*found;
  }

  void FillSide(Switch& one, bool on) {
    const Config* config = ConfigOf(one, on);
    if (config == nullptr) return;
    std::vector<std::string>& options = one.names(on).options;
    for (const std::string& argument : config->arguments) {
      const Switch* other = SwitchIn(argument);
      if (other == &one || std::ranges::count(options, argument) > 0) continue;
      if (other != nullptr) {
        NoteOtherSwitch(one, on, *config, *other);
      } else if (!argument.starts_with("--") || argument != Printable(argument)) {
        one.option.remarks.push_back(
            {config->at, absl::StrCat("--config=", config->name, " also has ", argument)});
      } else {
        options.push_back(argument);
      }
      string_view macro = argument;
      if (absl::ConsumePrefix(&macro, "--copt=-D") || absl::ConsumePrefix(&macro, "--cxxopt=-D"))
        one.option.macros.push_back({std::string(macro.substr(0, macro.find('='))), config->at,
                                     on == absl::EndsWith(macro, "=0")});
    }
  }

  static void NoteOtherSwitch(Switch& one, bool on, const Config& config, const Switch& other) {
    const bool turns_on = config.Sets(other.on.setting);
    if (on) one.option.available &= turns_on ? other.option.self : !other.option.self;
    const char* taken_as = turns_on ? ", which was taken as a requirement: a build must now switch "
                                      "that on too, as `tfconfig enable` does"
                                    : ", which was taken as a conflict";
    one.option.remarks.push_back(
        {config.at, absl::StrCat("--config=", config.name, " also sets ", other.option.name,
                                 on ? taken_as : ", which a catalogue cannot say")});
  }

  void AddOther(const Config& config, BazelBuild& build) const {
    Preset preset{config.name, config.at};
    size_t switching = 0;
    for (const std::string& argument : config.arguments) {
      const Switch* one = SwitchIn(argument);
      const auto carries = [&](const Switch& owner) {
        return config.Sets(owner.on.setting) &&
               std::ranges::count(owner.option.names.on.options, argument) > 0;
      };
      if (one == nullptr && std::ranges::none_of(switches_, carries)) continue;
      ++switching;
      if (one == nullptr) continue;
      const std::pair entry(static_cast<size_t>(one - switches_.data()),
                            config.Sets(one->on.setting));
      if (std::ranges::count(preset.switches, entry) == 0) preset.switches.push_back(entry);
    }
    if (switching == config.arguments.size() && !preset.switches.empty()) {
      build.presets.push_back(std::move(preset));
      return;
    }
    std::string why = preset.switches.empty() ? " sets no switch that a config_setting tests"
                                              : " sets switches among other options";
    for (const Value& value : build.values) {
      const auto is_it = [&](const auto& entry) {
        return input_.flags.logic().variable(entry.first).name == value.name;
      };
      if (!preset.switches.empty() || std::ranges::none_of(config.values, is_it)) continue;
      why = absl::StrCat(" gives ", value.name, " a value, and settings have no configs: keep it");
    }
    build.left_out.push_back({config.at, absl::StrCat("--config=", config.name, why)});
  }

  const BazelInput& input_;
  std::vector<Switch>& switches_;
  std::vector<Config> configs_;
};

}  // namespace

void AssignConfigs(const BazelInput& input, Diagram& diagram, std::vector<Switch>& switches,
                   BazelBuild& build) {
  ConfigAssigner(input, switches).Assign(diagram, build);
}

}  // namespace tfconfig::options
