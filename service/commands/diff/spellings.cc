#include "service/commands/diff/spellings.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "emitters/profiles.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

using Reader = Spelling::Reader;

class SpellingCollector {
 public:
  explicit SpellingCollector(const Catalogue& catalogue) : catalogue_(catalogue) {}

  std::vector<Spelling> Run() {
    for (const Feature& feature : catalogue_.features) {
      builds_ = feature.builds;
      AddLiving(feature.name, feature.names);
      for (const FormerName& former : feature.former_names) {
        AddLiving(feature.name, former.names);
      }
    }
    for (const Selection* selection : catalogue_.CommittedSettings()) AddSetting(*selection);
    builds_ = kBothBuilds;
    AddExports();
    for (const Retired& retired : catalogue_.retired) {
      AddSwitch(retired.name, retired.names, false);
      AddResults(retired.name, retired.names);
    }
    for (const NamedSwitches& profile : ProfileSwitches(catalogue_)) {
      if (Has(OutputKind::kBazelrc)) AddOption("--config", profile.name, profile.name, "");
      if (Has(OutputKind::kPresets)) AddOption("--preset", profile.name, profile.name, "");
    }
    for (const Profile& profile : catalogue_.profiles) {
      AddOption("--profile", profile.name, profile.name, "");
    }
    for (const Setting& setting : catalogue_.settings.all) {
      for (const std::string& variable : setting.variables) {
        Add({"$" + variable, setting.name, "", {variable}, Reader::kEnvironment});
      }
    }
    return std::move(spellings_);
  }

 private:
  bool Has(OutputKind kind) const {
    const bool is_for_cmake = kind == OutputKind::kCmake || kind == OutputKind::kPresets;
    return (is_for_cmake ? builds_.cmake : builds_.bazel) && catalogue_.FindOutput(kind) != nullptr;
  }

  void AddSetting(const Selection& selection) {
    builds_ = selection.builds;
    const std::string& owner = selection.name;
    const std::string in_bazel = SwitchName(catalogue_, selection);
    if (Has(OutputKind::kBuild)) {
      Add({in_bazel, owner, "", {in_bazel + "=", in_bazel}});
      Add({catalogue_.LabelOf(selection.value_target), owner});
    }
    if (Has(OutputKind::kCmake))
      Add({"-D" + selection.cmake, owner, "", {selection.cmake}, Reader::kCmake});
    if (!selection.is_choice()) return;
    for (const Selection::Value& value : selection.values) {
      if (Has(OutputKind::kBuild)) {
        Add({catalogue_.LabelOf(value.condition), owner, value.text});
        for (const std::string& word : value.spellings.bazel)
          Add({absl::StrCat(in_bazel, "=", word), owner, value.text});
      }
      for (const std::string& word : value.spellings.cmake) {
        if (Has(OutputKind::kCmake))
          Add({absl::StrCat("-D", selection.cmake, "=", word), owner, value.text});
      }
    }
  }

  void AddExports() {
    if (!Has(OutputKind::kCmake) && !Has(OutputKind::kBzl)) return;
    for (const MacroRule& rule : catalogue_.macros) {
      Add({"#if " + rule.name,
           rule.selection ? catalogue_.selections[*rule.selection].name
                          : catalogue_.SubjectOf(rule.atom),
           "",
           {rule.name},
           Reader::kC});
    }
    for (const Probe& probe : catalogue_.probes) {
      const std::string& name = catalogue_.atom(probe.atom).name;
      if (!probe.is_top_level && Has(OutputKind::kBuild)) Add({catalogue_.LabelOf(name), name});
    }
    for (const Bundle& bundle : catalogue_.bundles) {
      for (const std::string& target : catalogue_.BundleTargetsOf(bundle.owner))
        Add({target, bundle.owner});
      if (!bundle.copts_macro.empty())
        Add({bundle.copts_macro + "()", bundle.owner, "", {bundle.copts_macro}});
    }
    if (!catalogue_.header) return;
    const std::string owner = "the header";
    Add({"#include " + StringLiteral(catalogue_.header->path),
         owner,
         "",
         {catalogue_.header->path}});
    if (Has(OutputKind::kBuild)) Add({catalogue_.LabelOf(kHeaderTarget), owner});
    if (Has(OutputKind::kCmake))
      Add({absl::StrCat(catalogue_.cmake_namespace, "::", kHeaderTarget), owner});
  }

  void Add(Spelling spelling) {
    if (spelling.words.empty()) spelling.words = {spelling.text};
    if (texts_.insert(spelling.text).second) spellings_.push_back(std::move(spelling));
  }

  void AddOption(string_view option, string_view value, const std::string& owner,
                 const std::string& role) {
    Spelling spelling{absl::StrCat(option, "=", value), owner, role};
    for (const string_view between : {"=", " ", "=\"", " \"", "='", " '"})
      spelling.words.push_back(absl::StrCat(option, between, value));
    Add(std::move(spelling));
  }

  void AddSwitch(const std::string& owner, const FeatureNames& names, bool on) {
    const std::string role = on ? "on" : "off";
    const BazelSide& side = names.Side(on);
    if (Has(OutputKind::kBazelrc)) AddOption("--config", side.config, owner, role);
    if (!Has(OutputKind::kBuild)) return;
    Spelling argument{SwitchArgument(catalogue_, names, on), owner, role};
    if (names.flag.empty()) {
      argument.words = {absl::StrCat(side.define, "=", side.value),
                        absl::StrCat(StringLiteral(side.define), ": ", StringLiteral(side.value))};
    }
    Add(std::move(argument));
  }

  void AddResults(const std::string& owner, const FeatureNames& names) {
    if (Has(OutputKind::kBzl)) Add({names.macro + "()", owner, "", {names.macro}});
    if (!Has(OutputKind::kBuild)) return;
    Add({catalogue_.LabelOf(names.condition), owner});
    if (!names.condition_off.empty()) Add({catalogue_.LabelOf(names.condition_off), owner});
    Add({catalogue_.LabelOf(names.on.config_setting), owner, "on"});
    Add({catalogue_.LabelOf(names.off.config_setting), owner, "off"});
  }

  void AddLiving(const std::string& owner, const FeatureNames& names) {
    AddSwitch(owner, names, true);
    AddSwitch(owner, names, false);
    if (Has(OutputKind::kCmake))
      Add({"-D" + names.cmake, owner, "", {names.cmake}, Reader::kCmake});
    Add({"$" + names.env, owner, "", {names.env}, Reader::kEnvironment});
    AddResults(owner, names);
    if (!names.c_macro.empty() && (Has(OutputKind::kCmake) || Has(OutputKind::kBzl))) {
      Add({"#if " + names.c_macro, owner, "", {names.c_macro}, Reader::kC});
    }
  }

  const Catalogue& catalogue_;
  BuildSet builds_ = kBothBuilds;  // Those of what is being added.
  std::vector<Spelling> spellings_;
  absl::flat_hash_set<std::string> texts_;
};

}  // namespace

std::vector<Spelling> SpellingsOf(const Catalogue& catalogue) {
  return SpellingCollector(catalogue).Run();
}

}  // namespace tfconfig
