#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel/switches.h"
#include "engine/solver/solve.h"
#include "engine/solver/wording.h"
#include "service/answers/foreign_rc.h"
#include "service/answers/question.h"
#include "service/answers/setting_report.h"
#include "service/answers/settings.h"
#include "service/api/outcome.h"
#include "service/commands/answers.h"
#include "service/commands/operations.h"
#include "service/workspace/tree_fit.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

void Spell(const Catalogue& catalogue, const Feature& feature, bool on, api::Spellings& spellings) {
  if (feature.builds.bazel) {
    spellings.set_config("--config=" + feature.names.Side(on).config);
    spellings.set_bazel(SwitchArgument(catalogue, feature, on));
  }
  if (feature.builds.cmake)
    spellings.set_cmake(absl::StrCat("-D", feature.names.cmake, on ? "=ON" : "=OFF"));
  spellings.set_env(absl::StrCat(feature.names.env, on ? "=1" : "=0"));
}

void DefineAtom(const Catalogue& catalogue, const Atom& atom, api::Definition& definition) {
  const auto text_of = [&](Formula limit) {
    return limit.is_true() ? "" : catalogue.TextOf(limit);
  };
  definition.set_help(atom.help);
  definition.set_platforms(text_of(atom.meaning.fits_platform));
  definition.set_requirement(text_of(atom.meaning.has_requirements));
  definition.set_file(Printable(atom.location.file->name()));
  definition.set_line(atom.location.line);
}

void Define(const Catalogue& catalogue, const Feature& feature, api::Definition& definition) {
  DefineAtom(catalogue, feature, definition);
  definition.set_default_(catalogue.TextOf(feature.default_on.condition));
  for (const Conflict& conflict : feature.conflicts) {
    definition.add_conflicts(catalogue.features[conflict.rival].name);
  }
  definition.set_manual(feature.manual);
  for (const FormerName& former : feature.former_names) {
    if (former.name != feature.name) definition.add_formerly(former.name);
  }
  Spell(catalogue, feature, true, *definition.mutable_enable());
  Spell(catalogue, feature, false, *definition.mutable_disable());
  if (feature.builds.bazel) {
    definition.set_macro(feature.names.macro);
    definition.set_condition(catalogue.LabelOf(feature.names.condition));
  }
  if (feature.builds.cmake) definition.set_cmake_variable(feature.names.cmake);
  definition.set_c_macro(feature.names.c_macro);
  for (const BuildSystem build : kBuildSystems) {
    if (feature.builds[build]) definition.add_builds(std::string(KeyOf(build)));
  }
  definition.set_soft(feature.is_soft);
  definition.set_advanced(feature.is_advanced);
  for (const std::string& target : catalogue.BundleTargetsOf(feature.name))
    definition.add_targets(target);
}

// A checkout has none of the names that `generate` would make, and of the others only some.
void KeepTreeSpellings(const Question& question, FeatureId id, api::Definition& definition) {
  const Catalogue& catalogue = question.project.catalogue;
  const Feature& feature = catalogue.features[id];
  definition.clear_macro();
  definition.clear_condition();
  definition.clear_cmake_variable();
  definition.clear_c_macro();
  for (const bool on : {true, false}) {
    api::Spellings& spellings = on ? *definition.mutable_enable() : *definition.mutable_disable();
    const bool has_config = question.project.own_rc->Defines(feature.names.Side(on).config);
    const std::vector<std::string> options = CorrectionFor(
        catalogue, feature, on, OptionsInEffect(TreeArguments(catalogue, feature, !on)));
    const bool is_whole = OptionInTree(catalogue, feature, on).has_value();
    spellings.clear_cmake();
    spellings.set_bazel(
        !is_whole || (has_config && options.size() > 1) ? "" : absl::StrJoin(options, " "));
    if (!has_config) spellings.clear_config();
    if (!on && !CanHold(catalogue, question.platform, {{id, false}})) spellings.Clear();
  }
}

void ListRest(const Catalogue& catalogue, api::Listing& listing) {
  for (const Platform platform : SupportedPlatforms(catalogue)) {
    listing.add_platforms(catalogue.platforms.NameOf(platform));
  }
  for (const Retired& from : catalogue.retired) {
    api::RetiredFeature& retired = *listing.add_retired();
    retired.set_name(from.name);
    retired.set_message(from.message);
  }
  for (const Profile& from : catalogue.profiles) {
    api::Profile& profile = *listing.add_profiles();
    profile.set_name(from.name);
    profile.set_help(from.help);
    profile.set_platform(from.platform);
    for (const Request& item : RequestsOf(from)) {
      *(item.atom >= catalogue.size() ? profile.add_set()
        : item.enable                 ? profile.add_enable()
                                      : profile.add_disable()) = ArgumentOf(catalogue, item);
    }
  }
}

void DefineChoices(const Catalogue& catalogue, api::Report& report) {
  for (const Selection* selection : catalogue.CommittedSettings()) {
    auto& choices = *report.mutable_settings(*selection->setting)->mutable_choices();
    for (int i = 0; i < choices.size(); ++i) {
      const Selection::Value& value = selection->values[i];
      api::Definition& definition = *choices[i].mutable_definition();
      DefineAtom(catalogue, catalogue.atom(value.atom), definition);
      if (selection->builds.bazel) {
        definition.mutable_enable()->set_bazel(ValueArgument(catalogue, *selection, value.text));
        definition.set_condition(catalogue.LabelOf(value.condition));
      }
      if (selection->builds.cmake) {
        definition.mutable_enable()->set_cmake(absl::StrCat(
            "-D", selection->cmake, "=", selection->Spelled(BuildSystem::kCmake, value.text)));
      }
    }
  }
}

void NameProbes(const Catalogue& catalogue, api::Report& report) {
  for (api::Probe& listed : *report.mutable_probes()) {
    if (listed.is_compiler()) continue;
    const AtomId id = catalogue.probe_ids.at(listed.name());
    const Probe& probe = catalogue.probes[catalogue.atom(id).owner];
    if (!probe.is_top_level) listed.add_names(catalogue.LabelOf(catalogue.SelectKeyOf(id)));
    listed.add_names(WithoutArgument(catalogue, id));
    for (const std::string& name : {probe.bazel_condition, probe.variable}) {
      if (!name.empty()) listed.add_names(name);
    }
    if (!probe.package.empty()) {
      listed.add_names(probe.package + "_ROOT");
      listed.add_names("CMAKE_DISABLE_FIND_PACKAGE_" + probe.package);
    }
    for (const MacroRule& macro : catalogue.macros) {
      if (macro.atom == id) listed.add_names(macro.name);
    }
  }
}

void ListOwnValues(const Question& question, api::Report& report) {
  const Catalogue& catalogue = question.project.catalogue;
  Diagnostics ignored;  // SettingsFor reports the same.
  for (SettingId id = 0; id < catalogue.settings.size(); ++id) {
    const std::optional<Given> own =
        OwnValue(question.project, question.saved, catalogue.settings.all[id], ignored);
    if (own && !own->value.empty()) report.mutable_settings(id)->set_request(Printable(own->value));
  }
  for (const Request& request : question.requests) {
    if (catalogue.IsAssumed(request.atom) && catalogue.atom(request.atom).is_value())
      report.mutable_listing()->set_compiler(catalogue.atom(request.atom).name);
  }
}

}  // namespace

Outcome AnswerList(const Question& question, Survey& survey, api::Report& report,
                   Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  const Configuration configuration = SolveOrEvaluate(question);
  DescribeFeatures(question, configuration, survey, report);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    api::Definition& definition = *report.mutable_features(id)->mutable_definition();
    Define(catalogue, catalogue.features[id], definition);
    if (question.project.is_checkout()) KeepTreeSpellings(question, id, definition);
  }
  ListRest(catalogue, *report.mutable_listing());
  const SettingValues values = SettingsFor(question, configuration, diagnostics);
  DescribeSettings(values, report);
  DefineSettings(values, report);
  DescribeChoices(question, configuration, survey, report);
  DefineChoices(catalogue, report);
  NameProbes(catalogue, report);
  ListOwnValues(question, report);
  return diagnostics.error_count() > 0 ? Outcome::kBadInput : Outcome::kFine;
}

api::Report List(Host& host, const api::ListRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const auto opened = OpenWithRequests(host, request.context(), Access::kRead, diagnostics);
    if (!opened) return Outcome::kBadInput;
    std::optional<Question> question =
        ReadQuestion(*opened, request.context(), {}, false, diagnostics);
    if (!question) return Outcome::kBadInput;

    AskAboutForeignRc(*question, diagnostics);
    Survey survey(opened->project.catalogue);
    return AnswerList(*question, survey, report, diagnostics);
  });
}

}  // namespace tfconfig
