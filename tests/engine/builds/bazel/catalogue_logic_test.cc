// Lint's view of a catalogue, against the evaluator.
#include "engine/builds/bazel/catalogue_logic.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/builds/bazel/model.h"
#include "engine/solver/feature_table.h"
#include "tests/support/catalogues.h"
#include "tests/support/configurations.h"
#include "tests/support/operations.h"

namespace tfconfig {
namespace {

// Spelled as the manual spells them, so that nothing here comes from the code under test.
std::vector<std::string> FlagsFor(const Catalogue& catalogue, const Configuration& configuration) {
  std::vector<std::string> flags;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (configuration.switches[id] == Switch::kAuto) continue;
    const bool on = configuration.switches[id] == Switch::kOn;
    const std::string& name = catalogue.features[id].name;
    flags.push_back(catalogue.style == SwitchStyle::kFlag
                        ? absl::StrCat("--//tfconfig:", name, "_switch=", on ? "on" : "off")
                        : absl::StrCat("--define=", on ? "with_" : "no_", name, "_support=true"));
  }
  const bool has_flags = catalogue.style == SwitchStyle::kFlag;
  for (const Selection* setting : catalogue.CommittedSettings()) {
    if (const Selection::Value* value = SwitchedValue(*setting, configuration))
      flags.push_back(
          absl::StrCat(has_flags ? "--//tfconfig:" : "--define=", setting->name, "=", value->text));
  }
  if (catalogue.probe_ids.contains("p") && !configuration.enabled[catalogue.probe_ids.at("p")])
    flags.emplace_back("--define=tfconfig_without_p=true");
  return flags;
}

struct Counts {
  int valid = 0;
  int refused = 0;
};

void ExpectAgreement(const std::string& yaml, Counts& counts) {
  FakeHost host({{"tfconfig.yaml", yaml}, {"WORKSPACE", ""}});
  ASSERT_TRUE(RunGenerate(host).ok());
  const Catalogue catalogue = CatalogueOf(yaml);
  bazel::Model model(host, {.root = FakeHost::kWorkspace, .catalogue = &catalogue});
  Budget endless;
  const Circuit is_valid(
      endless,
      TranslateCatalogue(catalogue, model.builds, model.options, model.conditions).is_valid);
  std::vector<Circuit> keys;
  const std::vector<AtomId> ids = TableRows(catalogue);
  for (const AtomId id : ids) {
    const std::string label = model.options.LabelOf(
        "//tfconfig:" + absl::StrReplaceAll(catalogue.atom(id).name, {{" == ", "_"}}));
    keys.emplace_back(endless, model.conditions.Resolve(label).matches);
  }
  for (const string_view name : {"linux_x86_64", "linux_arm64", "windows_x86_64", "macos_arm64"}) {
    const auto& platforms = model.builds.platforms();
    const auto platform =
        std::ranges::find(platforms, PlatformOf(catalogue, name), &bazel::BuildPlatform::row);
    ASSERT_NE(platform, platforms.end()) << name;
    for (const Configuration& expected : AllConfigurations(catalogue, platform->row)) {
      // Lint takes each platform to have its usual compiler.
      if (std::ranges::any_of(catalogue.selections, [&](const Selection& one) {
            return !one.setting && SwitchedValue(one, expected);
          }))
        continue;
      const std::vector<std::string> flags = FlagsFor(catalogue, expected);
      const Assignment changes = model.options.Read(flags).values;
      ASSERT_EQ(is_valid.Holds(platform->values, changes), expected.errors.empty())
          << name << " " << testing::PrintToString(flags);
      ++(expected.errors.empty() ? counts.valid : counts.refused);
      for (size_t i = 0; i < ids.size() && expected.errors.empty(); ++i) {
        ASSERT_EQ(keys[i].Holds(platform->values, changes), expected.enabled[ids[i]])
            << catalogue.atom(ids[i]).name << " on " << name << " "
            << testing::PrintToString(flags);
      }
    }
  }
}

TEST(CatalogueLogic, AgreesWithTheEvaluatorOnEverySettingOfTheSwitches) {
  Counts counts;
  for (int seed = 0; seed < 120 && !HasFailure(); ++seed) {
    Random random(seed);
    const std::string yaml =
        absl::StrCat(seed % 2 == 0 ? "" : "bazel: {switches: flag}\n",
                     seed % 3 == 0 ? RandomCatalogue(random, 3, Kinds::kAll)
                                   : RandomCatalogue(random, 2 + seed / 2 % 4));
    SCOPED_TRACE(yaml);
    ExpectAgreement(yaml, counts);
  }
  EXPECT_GT(counts.valid, 5000);
  EXPECT_GT(counts.refused, 5000);
}

}  // namespace
}  // namespace tfconfig
