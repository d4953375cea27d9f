#include "emitters/bazel_switch_targets.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel_switch.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

void DefineSetting(const Catalogue& catalogue, const std::string& name, const FeatureNames& names,
                   bool on, BazelLogic& logic) {
  const bool is_flag = catalogue.style == SwitchStyle::kFlag;
  const BazelSwitch& side = names.Side(on);
  const std::string value = !is_flag ? side.value : on ? "on" : "off";
  logic.Define("config_setting", name,
               absl::StrCat(is_flag ? "    flag_values = {" : "    define_values = {",
                            StringLiteral(is_flag ? ":" + names.flag : side.define), ": ",
                            StringLiteral(value), "},\n"));
}

void DefineSide(const Catalogue& catalogue, const Feature& feature, bool on, BazelLogic& logic,
                std::vector<Notice>& notices) {
  const BazelSwitch& side = feature.names.Side(on);
  const std::vector<const FeatureNames*> old = OldSwitches(catalogue, feature, on);
  if (old.empty()) return DefineSetting(catalogue, side.setting, feature.names, on, logic);
  const auto define_alone = [&](const FeatureNames& names) {
    const std::string name = logic.FreeName(names.Side(on).setting + "_alone");
    DefineSetting(catalogue, name, names, on, logic);
    return ":" + name;
  };
  // The public name is an alias to whichever of the settings matches.
  std::string any = define_alone(feature.names);
  for (const FeatureNames* names : old) {
    const std::string key = define_alone(*names);
    const std::string& config = names->Side(on).config;
    notices.push_back({key, absl::StrCat(config == side.config ? "" : "--config=" + config + " or ",
                                         SwitchArgument(catalogue, *names, on),
                                         " is an old name: use --config=", side.config)});
    if (names == old.back()) {
      logic.DefineBranch(side.setting, {key}, key, any);
    } else {
      any = logic.Branch(side.setting + "_part", {key}, key, any);
    }
  }
}

}  // namespace

std::vector<Notice> DefineSwitches(const Catalogue& catalogue, const Feature& feature,
                                   BazelLogic& logic) {
  if (catalogue.style == SwitchStyle::kFlag) {
    std::vector<std::string> flags = OldSpellings(feature, &FeatureNames::flag);
    flags.insert(flags.begin(), feature.names.flag);
    for (const std::string& flag : flags) {
      logic.Define(kSwitchRule, flag, "    build_setting_default = \"auto\",\n");
    }
  }
  std::vector<Notice> notices;
  for (const bool on : {true, false}) DefineSide(catalogue, feature, on, logic, notices);
  return notices;
}

void DefineOldTargets(const Catalogue& catalogue, const Feature& feature, BazelLogic& logic) {
  const auto define = [&](const auto& name_of) {
    const std::string& name = std::invoke(name_of, feature.names);
    for (const std::string& old : OldSpellings(feature, name_of)) {
      DefineDeprecated(old, ":" + name,
                       RenamedText(catalogue.LabelOf(old), catalogue.LabelOf(name)), logic);
    }
  };
  define(&FeatureNames::condition);
  define([](const FeatureNames& names) { return names.on.setting; });
  define([](const FeatureNames& names) { return names.off.setting; });
}

void DefineDeprecated(string_view name, const std::string& actual, const std::string& message,
                      BazelLogic& logic) {
  // `manual` keeps //... from warning of it.
  logic.Define("alias", name,
               absl::StrCat("    actual = ", StringLiteral(actual), ",\n    deprecation = ",
                            StringLiteral(message), ",\n    tags = [\"manual\"],\n"));
}

bool GivesNotices(const Catalogue& catalogue) {
  const auto has_old_switch = [&](const Feature& feature) {
    return !OldSwitches(catalogue, feature, true).empty() ||
           !OldSwitches(catalogue, feature, false).empty();
  };
  return catalogue.FindOutput(OutputKind::kBzl) != nullptr &&
         (!catalogue.retired.empty() || std::ranges::any_of(catalogue.features, has_old_switch));
}

std::string DefineNotices(const Feature& feature, const std::vector<Notice>& notices,
                          BazelLogic& logic) {
  const auto select = [](std::string* out, const Notice& notice) {
    absl::StrAppend(out, "select({\n        ", StringLiteral(notice.key), ": [",
                    StringLiteral(notice.text),
                    "],\n        \"//conditions:default\": [],\n    })");
  };
  const std::string name = logic.FreeName(feature.name + "_notice");
  logic.Define(kNoticeRule, name,
               absl::StrCat("    messages = ", absl::StrJoin(notices, " + ", select), ",\n"));
  return ":" + name;
}

}  // namespace tfconfig
