// Finds the config that turns each switch on or off, and what else that config carries.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/builds/options/bazel_option.h"
#include "engine/builds/options/names.h"

namespace tfconfig::options {
namespace {

struct Config {
  std::string name;
  Location at;
  std::vector<std::string> arguments;  // Expanded, each with its value.
  Assignment values;
  bool is_taken = false;

  bool Sets(const Binding& setting) const {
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

// The flag that each --flag_alias stands for.
using Aliases = std::map<std::string, std::string>;

Aliases AliasesIn(const std::vector<std::string>& words) {
  Aliases aliases;
  for (const std::string& argument : Joined(words)) {
    const std::vector<std::string> parts = absl::StrSplit(argument, '=');
    if (parts.size() == 3 && parts[0] == "--flag_alias") aliases.emplace(parts[1], parts[2]);
  }
  return aliases;
}

// Each argument is later read on its own, so it cannot lean on a --flag_alias.
std::vector<std::string> WithoutAliases(std::vector<std::string> words, const Aliases& aliases) {
  for (std::string& word : words) {
    if (!word.starts_with("--")) continue;
    const std::string name = word.substr(2, word.find('=') - 2);
    if (aliases.contains(name)) {
      word.replace(2, name.size(), aliases.at(name));
    } else if (name.starts_with("no") && aliases.contains(name.substr(2))) {
      word = absl::StrCat("--", aliases.at(name.substr(2)), "=false");
    }
  }
  return words;
}

class ConfigAssigner {
 public:
  ConfigAssigner(const BazelInput& input, std::vector<BazelOption>& switches)
      : input_(input), switches_(switches), index_(switches) {
    GeneratedText generated;
    const Aliases aliases = AliasesIn(input.configs.CommandLine("linux", {}));
    for (const std::string& name : input.configs.names()) {
      const Location at = input.configs.LinesOf(name)[0]->at.location();
      if (input.platform_configs.contains(name) || generated.Holds(at)) continue;
      const std::vector<std::string> words =
          WithoutAliases(input.configs.Expand({"--config=" + name}), aliases);
      configs_.push_back({name, at, Joined(words), input.flags.Read(words).values});
      by_name_[name] = configs_.size() - 1;
      for (const auto& entry : configs_.back().values)
        by_value_[entry].push_back(configs_.size() - 1);
    }
  }

  void Assign(Diagram& diagram, BazelBuild& build) {
    for (int closeness = kSameName; closeness > 0; --closeness) {
      for (BazelOption& one : switches_) {
        for (const bool on : {true, false}) Choose(one, on, closeness);
      }
    }
    RemoveCompanions();
    index_ = OptionIndex(switches_);
    for (BazelOption& one : switches_) one.option.self = diagram.NewOption(one.option.name);
    for (BazelOption& one : switches_) {
      if (one.option.is_generated) continue;
      diagram.WorkOn(one.option.at);
      for (const bool on : {true, false}) FillSide(one, on);
    }
    std::set<std::string> value_names;
    for (const TextOption& value : build.values) value_names.insert(value.name);
    for (const Config& config : configs_) {
      if (!config.is_taken) AddOther(config, value_names, build);
    }
  }

 private:
  static constexpr int kSameName = 3;

  // 3 if the config has the switch's name, 2 if a name like it, 1 if it sets no other switch.
  int Closeness(const Config& config, const BazelOption& one, bool on) const {
    const std::string subject = ShortSubjectOf(one.option.name);
    string_view name = config.name;
    if (!on) absl::ConsumePrefix(&name, "no");
    if (name == subject || name == one.option.value_word) return kSameName;
    if (SubjectOf(name) == subject || SubjectOf(config.name) == SubjectOf(one.option.name))
      return 2;
    const auto sets_another = [&](size_t index) {
      const BazelOption& other = switches_[index];
      return &other != &one && (config.Sets(other.on.setting) || config.Sets(other.off.setting));
    };
    // One that does much else is for some other purpose.
    constexpr size_t kMaxArguments = 4;
    return config.arguments.size() <= kMaxArguments &&
                   std::ranges::none_of(index_.Using(config.values), sets_another)
               ? 1
               : 0;
  }

  void Choose(BazelOption& one, bool on, int closeness) {
    const Binding& setting = one.side(on).setting;
    for (const size_t index : by_value_[{setting.variable, setting.value}]) {
      Config& config = configs_[index];
      if (config.is_taken || !one.names(on).config.empty() ||
          Closeness(config, one, on) != closeness)
        continue;
      config.is_taken = true;
      one.names(on).config = config.name;
      const std::string comment = on ? CommentAbove(config.at, config.name) : "";
      if (!comment.empty()) one.option.help = comment;
    }
  }

  const Config* ConfigOf(const BazelOption& one, bool on) const {
    const auto found = by_name_.find(one.option.names.Side(on).config);
    return found == by_name_.end() ? nullptr : &configs_[found->second];
  }

  // Such as using_cuda_nvcc, which --config=cuda sets: it stays among that config's options.
  void RemoveCompanions() {
    std::set<std::string> companions;
    for (const BazelOption& owner : switches_) {
      const Config* config = ConfigOf(owner, true);
      if (config == nullptr) continue;
      for (const size_t index : index_.Using(config->values)) {
        const BazelOption& other = switches_[index];
        const FeatureNames& names = other.option.names;
        if (names.on.config.empty() && names.off.config.empty() && config->Sets(other.on.setting) &&
            SubjectOf(other.option.name).starts_with(SubjectOf(owner.option.name)))
          companions.insert(other.option.name);
      }
    }
    std::erase_if(switches_,
                  [&](const BazelOption& one) { return companions.contains(one.option.name); });
  }

  // The switch that an argument sets, if any.
  const BazelOption* SwitchIn(const std::string& argument) const {
    const std::set<size_t> found = index_.Using(input_.flags.Read({argument}).values);
    return found.empty() ? nullptr : &switches_[*found.begin()];
  }

  void FillSide(BazelOption& one, bool on) {
    const Config* config = ConfigOf(one, on);
    if (config == nullptr) return;
    std::vector<std::string>& options = one.names(on).options;
    std::set<std::string> seen(options.begin(), options.end());
    for (const std::string& argument : config->arguments) {
      const BazelOption* other = SwitchIn(argument);
      if (other == &one || !seen.insert(argument).second) continue;
      if (other != nullptr) {
        NoteOtherSwitch(one, on, *config, *other);
      } else if (!argument.starts_with("--") || argument != Printable(argument)) {
        one.option.config_remarks.push_back(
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

  static void NoteOtherSwitch(BazelOption& one, bool on, const Config& config,
                              const BazelOption& other) {
    const bool turns_on = config.Sets(other.on.setting);
    if (on) one.option.demanded &= turns_on ? other.option.self : !other.option.self;
    one.option.available = one.option.demanded;
    const char* taken_as = turns_on ? ", which was taken as a requirement: a build must now switch "
                                      "that on too, as `tfconfig enable` does"
                                    : ", which was taken as a conflict";
    one.option.config_remarks.push_back(
        {config.at, absl::StrCat("--config=", config.name, " also sets ", other.option.name,
                                 on ? taken_as : ", which a catalogue cannot say")});
  }

  void AddOther(const Config& config, const std::set<std::string>& value_names,
                BazelBuild& build) const {
    std::set<string_view> carried;  // By the configs of the switches that this one turns on.
    for (const size_t index : index_.Using(config.values)) {
      const std::vector<std::string>& options = switches_[index].option.names.on.options;
      if (config.Sets(switches_[index].on.setting)) carried.insert(options.begin(), options.end());
    }
    Preset preset{config.name, config.at};
    std::set<const BazelOption*> seen;
    size_t switching = 0;
    for (const std::string& argument : config.arguments) {
      const BazelOption* one = SwitchIn(argument);
      if (one != nullptr || carried.contains(argument)) ++switching;
      if (one != nullptr && seen.insert(one).second)
        preset.switches.emplace_back(one - switches_.data(), config.Sets(one->on.setting));
    }
    if (switching == config.arguments.size() && !preset.switches.empty()) {
      build.presets.push_back(std::move(preset));
      return;
    }
    std::string why = preset.switches.empty() ? " sets no switch that a config_setting tests"
                                              : " sets switches among other options";
    for (const auto& [variable, value] : config.values) {
      const std::string& name = input_.flags.logic().variable(variable).name;
      if (preset.switches.empty() && value_names.contains(name))
        why = absl::StrCat(" gives ", name, " a value, and settings have no configs: keep it");
    }
    build.left_out.push_back({config.at, absl::StrCat("--config=", config.name, why)});
  }

  const BazelInput& input_;
  std::vector<BazelOption>& switches_;
  OptionIndex index_;
  std::vector<Config> configs_;
  // Indexes of the configs.
  std::map<std::string, size_t> by_name_;
  std::map<std::pair<VariableId, int>, std::vector<size_t>> by_value_;
};

}  // namespace

void AssignConfigs(const BazelInput& input, Diagram& diagram, std::vector<BazelOption>& switches,
                   BazelBuild& build) {
  ConfigAssigner(input, switches).Assign(diagram, build);
}

}  // namespace tfconfig::options
