#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tests/support/catalogues.h"
#include "tests/support/operations.h"

namespace tfconfig {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kCatalogue = R"(
features:
  cuda: {conflicts: rocm}
  rocm: {manual: true}
  nccl: {default: true, platforms: not windows, requires: cuda or rocm}
)";
constexpr const char* kSaved = "tfconfig.local.yaml";
constexpr const char* kLocalRc = ".tf_configure.bazelrc";

// The local rc without its first line and its settings.
std::string Switches(const FakeHost& host) {
  const std::string text = host.Get(kLocalRc);
  const std::string switches = text.substr(0, text.find("\n# Settings"));
  return switches.substr(switches.find('\n') + 1);
}

FakeHost TensorFlowCheckout() {
  std::string rc = "try-import %workspace%/.tf_configure.bazelrc\n";
  for (const char* config : {"cuda", "cuda_clang", "xla", "monolithic", "nonccl", "nohdfs"}) {
    absl::StrAppend(&rc, "build:", config, " --define=x=y\n");
  }
  return FakeHost({{"WORKSPACE", ""},
                   {".bazelrc", rc},
                   {"tensorflow/core/public/version.h", "#define TF_MAJOR_VERSION 1"}});
}

// The rc files are read once more with cuda's config, and the place must outlive that reading.
TEST(Change, TellsWhereTheUsersRcHasAValue) {
  FakeHost host = TensorFlowCheckout();
  host.Put(".bazelrc", host.Get(".bazelrc") + "try-import %workspace%/.bazelrc.user\n");
  host.Put(".bazelrc.user", "\nbuild --action_env=TF_CUDA_COMPUTE_CAPABILITIES=7.5\n");
  const api::Report report = RunEnable(host, "cuda");
  EXPECT_THAT(Mapped(report.settings(), &api::Setting::reason), Contains("from .bazelrc.user:2"));
}

TEST(Change, SavesOnlyRequestsSoThatResetLetsGo) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  EXPECT_THAT(EnabledIn(RunEnable(host, "nccl")), ElementsAre("cuda", "nccl"));
  EXPECT_THAT(host.Get(kSaved), EndsWith("format: 1\nrequests:\n  nccl: on\n"));
  EXPECT_THAT(EnabledIn(RunReset(host, "nccl")), IsEmpty());
  EXPECT_EQ(Switches(host), "");
}

TEST(Change, TouchesNothingWhenRefusedOrUnchanged) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  RunEnable(host, "nccl");
  host.written.clear();
  EXPECT_EQ(RunEnable(host, "nccl").exit_code(), 0);
  EXPECT_EQ(RunDisable(host, "cuda").exit_code(), 1);
  EXPECT_EQ(RunEnable(host, "cuda", "windows").exit_code(), 1);
  EXPECT_EQ(RunEnable(host, "cdua").exit_code(), 2);
  EXPECT_EQ(RunEnable(host, "cuda", "all").exit_code(), 2);
  EXPECT_THAT(host.written, IsEmpty());
}

TEST(Change, SavesAndResetsThePlatform) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  EXPECT_THAT(RulesIn(RunEnable(host, "cuda", "Windows")), ElementsAre("saved-platform"));
  EXPECT_EQ(RunCheck(host).platform(), "windows_x86_64");
  EXPECT_EQ(RunReset(host, "platform").platform(), "linux_x86_64");
  EXPECT_THAT(host.Get(kSaved), Not(HasSubstr("platform")));
}

TEST(Change, FindsTheWorkspaceAboveAndTheHostsPlatform) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {"a/b/BUILD", ""}});
  host.current_directory = "/w/a/b";
  host.machine = {"Darwin", "arm64"};
  EXPECT_EQ(RunEnable(host, "cuda").platform(), "macos_arm64");
  EXPECT_THAT(host.written, ElementsAre(kSaved, kLocalRc, ".tf_configure.cmake"));
}

TEST(Change, KeepsARequestForAFeatureThatIsGone) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {kSaved, "requests:\n  kafka: on\n"}});
  EXPECT_THAT(RulesIn(RunEnable(host, "cuda")), ElementsAre("unknown-request"));
  EXPECT_EQ(host.Get(kSaved), "requests:\n  kafka: on\n  cuda: on\n");
  EXPECT_THAT(RulesIn(RunReset(host, "kafka")), IsEmpty());
  EXPECT_EQ(host.Get(kSaved), "requests:\n  cuda: on\n");
}

TEST(Change, LeavesAnRcThatAnotherProgramWrote) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {kLocalRc, "build --python_path=/bin/python\n"}});
  EXPECT_THAT(RulesIn(RunEnable(host, "cuda")), ElementsAre("foreign-file"));
  EXPECT_THAT(host.written, IsEmpty());
}

TEST(Change, ReportsAFullDisk) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  host.disk_is_full = true;
  const api::Report report = RunEnable(host, "cuda");
  EXPECT_EQ(report.exit_code(), 2);
  EXPECT_THAT(report.diagnostics(0).message(), HasSubstr("disk full"));
}

TEST(Check, WarnsUntilAHandEditReachesTheBuilds) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {kSaved, "requests: {nccl: yes}"}});
  EXPECT_THAT(RulesIn(RunCheck(host)), Contains("stale-local-file"));
  RunEnable(host, "nccl");
  EXPECT_THAT(RulesIn(RunCheck(host)), ElementsAre("not-generated"));
  EXPECT_EQ(host.Get(kSaved), "requests: {nccl: yes}");
}

TEST(Check, ForAllPlatformsSaysNoOnlyIfTheRequestsHoldNowhere) {
  FakeHost host({{"tfconfig.yaml", kCatalogue}, {kSaved, "requests: {nccl: on}"}});
  EXPECT_EQ(RunCheck(host, "all").exit_code(), 0);
  host.Put("tfconfig.yaml", absl::StrCat(kCatalogue, "supported: windows"));
  EXPECT_EQ(RunCheck(host, "all").platforms_size(), 2);
  EXPECT_EQ(RunCheck(host, "all").exit_code(), 1);
  EXPECT_THAT(RulesIn(RunCheck(host)), Contains("unsupported-platform"));
}

TEST(LocalRc, UsesTheTreesOwnConfigsAndElseRawOptions) {
  FakeHost host = TensorFlowCheckout();
  RunEnable(host, "mpi");
  RunDisable(host, "hdfs");
  EXPECT_EQ(Switches(host),
            "build --config=xla\nbuild --config=nohdfs\n"
            "build --define=with_mpi_support=true\nbuild --define=no_mpi_support=false\n");
}

TEST(LocalRc, LeavesOutAnOptOutThatThePlatformImplies) {
  FakeHost host = TensorFlowCheckout();
  RunChange(host, api::ChangeRequest::disable, {"nccl", "hdfs"}, "windows");
  EXPECT_EQ(Switches(host), "build --config=monolithic\n");
}

TEST(LocalRc, PassesOneCudaCompilersConfigOnly) {
  FakeHost host = TensorFlowCheckout();
  RunEnable(host, "cuda_clang");
  EXPECT_EQ(Switches(host), "build --config=cuda_clang\nbuild --config=xla\n");
}

TEST(LocalRc, AnswersATestLineThatWouldBeatIt) {
  FakeHost host = TensorFlowCheckout();
  host.Put(".bazelrc", host.Get(".bazelrc") + "build:v1 --x\nbuild:v2 --y\ntest --config=v1\n");
  RunEnable(host, "v2");
  EXPECT_EQ(Switches(host), "build --config=xla\nbuild --config=v2\ntest --config=v2\n");
}

TEST(LocalRc, DoesNotTakeAHandWrittenConfigForTheGeneratedOne) {
  FakeHost host({{"tfconfig.yaml", "features: {debug: }"}, {".bazelrc", "build:debug -c dbg\n"}});
  RunGenerate(host);
  RunEnable(host, "debug");
  EXPECT_THAT(Switches(host), HasSubstr("build --define=with_debug_support=true\n"));
}

TEST(Check, WarnsOfSwitchesThatOutliveTheirRequests) {
  FakeHost host(Files{{"tfconfig.yaml", kCatalogue}});
  RunEnable(host, "cuda");
  host.Remove(kSaved);
  EXPECT_THAT(RulesIn(RunCheck(host)), Contains("stale-local-file"));
  RunGenerate(host);
  EXPECT_EQ(Switches(host), "");
  EXPECT_THAT(RulesIn(RunCheck(host)), IsEmpty());
}

TEST(Check, SaysWhenTheDefaultsOrAProfileDoNotBuild) {
  FakeHost host(Files{
      {"tfconfig.yaml", "features: {a: }\nrules: [{require: a}]\nprofiles: {p: {disable: a}}"}});
  EXPECT_THAT(RulesIn(RunCheck(host)), ElementsAre("stale-local-file", "not-generated",
                                                   "defaults-break-rule", "impossible-profile"));
  EXPECT_THAT(RunDisable(host, "a").refusal().help(), HasSubstr("no fix"));
}

TEST(LocalRc, RefusesWhatTheWorkspaceCannotExpress) {
  for (const char* catalogue : {"bazel: {switches: flag}\nfeatures: {a: }",
                                "features: {a: {bazel: {enable: {options: --config=gone}}}}"}) {
    FakeHost host(Files{{"tfconfig.yaml", catalogue}});
    EXPECT_THAT(RulesIn(RunEnable(host, "a")), ElementsAre("cannot-express"));
    EXPECT_THAT(host.written, IsEmpty());
  }
}

// Runs the fix as it is printed.
api::Report RunFix(Host& host, const std::string& command) {
  std::vector<std::string> words = absl::StrSplit(command, ' ');
  std::string platform;
  if (string_view last = words.back(); absl::ConsumePrefix(&last, "--platform=")) {
    platform = std::string(last);
    words.pop_back();
  }
  api::ChangeRequest::Action action{};
  EXPECT_TRUE(api::ChangeRequest::Action_Parse(words.at(1), &action));
  return RunChange(host, action, {words.begin() + 2, words.end()}, platform);
}

TEST(Fixes, EachWorksWhenItIsCarriedOutAsPrinted) {
  int carried_out = 0;
  for (int seed = 0; seed < 1000 && !HasFailure(); ++seed) {
    Random random(seed);
    std::string saved = "requests:\n";
    for (int i = 0; i < 6; ++i) {
      if (random.Percent(35)) absl::StrAppend(&saved, "  f", i, ": ", random.Below(2), "\n");
    }
    const FakeHost start({{"tfconfig.yaml", RandomCatalogue(random, 6)}, {kSaved, saved}});
    const auto action = static_cast<api::ChangeRequest::Action>(random.Below(3));
    const std::vector<std::string> names = {absl::StrCat("f", random.Below(6))};
    const std::string platform = random.Percent(30) ? "windows" : "";
    FakeHost first = start;
    const api::Report refused = RunChange(first, action, names, platform);
    for (const api::Fix& fix : refused.refusal().fixes()) {
      SCOPED_TRACE(absl::StrCat("seed ", seed, ": ", fix.text()));
      FakeHost host = start;
      EXPECT_TRUE(fix.command().empty() || RunFix(host, fix.command()).ok());
      EXPECT_TRUE(
          RunChange(host, action, names, fix.platform().empty() ? platform : fix.platform()).ok());
      ++carried_out;
    }
  }
  EXPECT_GT(carried_out, 300);
}

TEST(Refused, NoDefaultFollowsAFeatureThatIsImpossible) {
  FakeHost host(
      Files{{"tfconfig.yaml",
             "features: {gpu: {platforms: linux}, nccl: {default: true, requires: gpu}}"}});
  const api::Report report = RunEnable(host, "gpu", "macos");
  EXPECT_TRUE(report.has_refusal());
  EXPECT_FALSE(report.features(1).enabled());
  EXPECT_EQ(report.features(1).reason(), "cannot be enabled here");
}

}  // namespace
}  // namespace tfconfig
