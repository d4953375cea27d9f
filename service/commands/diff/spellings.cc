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
      AddLiving(feature.name, feature.names);
      for (const FormerName& former : feature.former_names) {
        AddLiving(feature.name, former.names);
      }
    }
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
  bool Has(OutputKind kind) const { return catalogue_.FindOutput(kind) != nullptr; }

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
    if (catalogue_.style == SwitchStyle::kDefine) {
      argument.words = {absl::StrCat(side.define, "=", side.value),
                        absl::StrCat(StringLiteral(side.define), ": ", StringLiteral(side.value))};
    }
    Add(std::move(argument));
  }

  void AddResults(const std::string& owner, const FeatureNames& names) {
    if (Has(OutputKind::kBzl)) Add({names.macro + "()", owner, "", {names.macro}});
    if (!Has(OutputKind::kBuild)) return;
    Add({catalogue_.LabelOf(names.condition), owner});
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
  std::vector<Spelling> spellings_;
  absl::flat_hash_set<std::string> texts_;
};

}  // namespace

std::vector<Spelling> SpellingsOf(const Catalogue& catalogue) {
  return SpellingCollector(catalogue).Run();
}

}  // namespace tfconfig
