// Renamed and retired features, as tfconfig's own commands treat them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/catalogues.h"
#include "tests/support/operations.h"

namespace tfconfig {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr char kCatalogue[] = R"(
features:
  cuda: {formerly: [gpu, nvidia]}
retired:
  kafka: {message: use TensorFlow I/O}
)";
constexpr char kSaved[] = "tfconfig.local.yaml";

std::vector<std::string> Faults(const std::string& yaml) {
  return FaultsOf({{"tfconfig.yaml", yaml}});
}

TEST(OldNames, AFormerNameIsSavedAsTodays) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  const api::Report report = RunChange(host, api::ChangeRequest::enable, {"gpu", "cuda"});
  EXPECT_THAT(EnabledIn(report), ElementsAre("cuda"));
  EXPECT_THAT(RulesIn(report), ElementsAre("renamed-feature"));
  EXPECT_THAT(host.Get(kSaved), testing::EndsWith("requests:\n  cuda: on\n"));
}

TEST(OldNames, ARequestSavedUnderAFormerNameCountsUntilItIsReplaced) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {kSaved, "requests:\n  gpu: on\n"}});
  EXPECT_THAT(EnabledIn(RunCheck(host)), ElementsAre("cuda"));
  EXPECT_THAT(EnabledIn(RunReset(host, "cuda")), IsEmpty());
  EXPECT_THAT(host.Get(kSaved), Not(HasSubstr("gpu")));
  host.Put(kSaved, "requests:\n  cuda: off\n  gpu: on\n");
  EXPECT_THAT(EnabledIn(RunCheck(host)), IsEmpty());
}

TEST(OldNames, ARetiredFeatureExplainsItself) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  const api::Report refused = RunEnable(host, "kafka");
  EXPECT_EQ(refused.exit_code(), 2);
  EXPECT_EQ(refused.diagnostics(0).message(), "kafka is retired: use TensorFlow I/O");
  EXPECT_THAT(host.written, IsEmpty());

  const api::Report needless = RunDisable(host, "kafka");
  EXPECT_TRUE(needless.ok());
  EXPECT_THAT(RulesIn(needless), ElementsAre("retired-feature"));
  EXPECT_THAT(host.Get(kSaved), Not(HasSubstr("kafka")));
}

TEST(OldNames, ASavedRequestForARetiredFeatureIsKeptUntilItIsReset) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {kSaved, "requests:\n  kafka: on\n"}});
  EXPECT_THAT(RulesIn(RunEnable(host, "cuda")), ElementsAre("retired-feature"));
  EXPECT_THAT(host.Get(kSaved), HasSubstr("kafka: on"));
  EXPECT_THAT(RulesIn(RunReset(host, "kafka")), IsEmpty());
  EXPECT_THAT(host.Get(kSaved), Not(HasSubstr("kafka")));
}

TEST(OldNames, OverridesAreRead) {
  const Catalogue catalogue = CatalogueOf(R"(
features:
  cuda: {formerly: gpu, former_names: {gpu: {env: USE_GPU}, cuda: {cmake: WITH_CUDA}}}
retired:
  aws: {message: gone, env: TF_NEED_S3})");
  const std::vector<FormerName>& former = catalogue.features[0].former_names;
  ASSERT_EQ(former.size(), 2);
  EXPECT_EQ(former[0].names.env, "USE_GPU");
  EXPECT_EQ(former[0].names.cmake, "ENABLE_GPU");
  EXPECT_EQ(former[1].names.cmake, "WITH_CUDA");
  EXPECT_EQ(catalogue.retired[0].names.env, "TF_NEED_S3");
}

TEST(OldNames, FaultsHaveAPlace) {
  for (const auto& [yaml, fault] : std::vector<std::pair<std::string, std::string>>{
           {"features: {a: {formerly: b}, b: }", "1:26: 'b' is defined twice"},
           {"features: {a: {formerly: c}, b: {formerly: c}}", "1:44: 'c' is defined twice"},
           {"features: {a: {formerly: a}}", "1:26: 'a' is defined twice"},
           {"features: {a: }\nretired: {a: {message: x}}", "2:11: 'a' is defined twice"},
           {"features: {a: {formerly: b c}}", "1:26: 'b c' cannot have named a feature"},
           {"features: {a: {formerly: linux}}", "1:26: 'linux' cannot have named a feature"},
           {"features:\nretired: {a: }", "2:11: the retired a has no 'message'"},
           {"features: {a: {formerly: c}, b: {cmake: ENABLE_C}}", "1:26: a and b would share"},
           {"features: {noa: }\nretired: {a: {message: x}}", "2:11: a and noa would share"},
           {"features: {a: {formerly: noa}}", "1:26: a uses the Bazel config 'noa' for two"},
           {"features: {a: {former_names: {b: {cmake: 'x y'}}}}", "1:42: 'x y' cannot name"},
           {"features: {b: {requires: a}}\nretired: {a: {message: x}}", "1:26: a is retired: x"},
           {"features: {a: {formerly: c}, b: {bazel: {enable: {options: --config=c}}}}",
            "this option switches a in Bazel alone"}}) {
    EXPECT_THAT(Faults(yaml), ElementsAre(HasSubstr(fault))) << yaml;
  }
}

TEST(OldNames, AFormerNameWorksInTheCatalogueItself) {
  const std::string yaml = "features: {a: {formerly: old}, b: {requires: old}}";
  EXPECT_THAT(Faults(yaml), ElementsAre(HasSubstr("1:46: old is now called a")));
  EXPECT_EQ(AtomsIn(CatalogueOf(yaml).features[1].requirements[0].condition).at(0), 0);
}

TEST(OldNames, ARenamedFeatureMayKeepItsSpellings) {
  EXPECT_THAT(Faults("features: {a: {formerly: b, cmake: ENABLE_B, bazel: {macro: if_b}}}"),
              IsEmpty());
}

}  // namespace
}  // namespace tfconfig
