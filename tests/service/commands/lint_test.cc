#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "service/commands/operations.h"
#include "tests/support/lint_workspace.h"

namespace tfconfig {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kEqualMatches =
    "filegroup(name = 't', srcs = select({'//c:a': [], '//c:b': [], '//conditions:default': "
    "[]}))\n";
const std::string kNoDefault = "filegroup(name = 'u', srcs = select({'//c:a': []}))\n";

TEST(Lint, TheVersionComesFromTheFlagTheCatalogueOrTheFile) {
  Files files = WithSettings({{"BUILD", kEqualMatches}});
  api::LintRequest request;
  const auto fails = [&] { return LintFiles(files, request).diagnostics_size() > 0; };
  EXPECT_FALSE(fails());
  files[".bazelversion"] = "6.1.2\r\n";
  EXPECT_TRUE(fails());
  files["tfconfig.yaml"] = "bazel: {version: 6.2.0}\nfeatures: {x: {}}";
  EXPECT_FALSE(fails());
  request.set_bazel_version("5");
  EXPECT_TRUE(fails());
}

TEST(Lint, OnlyErrorsFailUnlessStrict) {
  const Files warns = WithSettings({{"BUILD", kEqualMatches}, {".bazelversion", "5.4.1"}});
  api::LintRequest strict;
  strict.set_strict(true);
  EXPECT_EQ(LintFiles(warns).exit_code(), 0);
  EXPECT_EQ(LintFiles(warns, strict).exit_code(), 1);
  EXPECT_EQ(LintFiles(WithSettings({{"BUILD", kNoDefault}})).exit_code(), 1);
}

TEST(Lint, BadRequestsAreExitTwo) {
  std::vector<api::LintRequest> requests(7);
  requests[0].set_bazel_version("new");
  requests[1].add_disable("dead-brunch");
  requests[2].add_repositories("far");
  requests[3].add_repositories("far=nowhere");
  requests[4].add_files("nowhere/BUILD");
  requests[5].set_baseline("nowhere.json");
  requests[6].set_baseline("BUILD");
  requests[6].set_update_baseline(true);
  for (const api::LintRequest& request : requests) {
    FakeHost host(WithSettings({{"BUILD", kNoDefault}}));
    const api::Report report = Lint(host, request);
    EXPECT_EQ(report.exit_code(), 2) << request.DebugString();
    EXPECT_EQ(report.diagnostics_size(), 1);
    EXPECT_THAT(host.written, IsEmpty());
  }
  EXPECT_EQ(LintFiles({{"tfconfig.yaml", "feature: {}"}}).exit_code(), 2);
}

TEST(Lint, NamingAFileBringsTheFindingsThatItCauses) {
  const Files files =
      WithSettings({{"p/BUILD", "filegroup(name = 't', srcs = select({'//c:gone': []}))"},
                    {"q/BUILD", "load('//c:deleted.bzl', 'f')"},
                    {"r/BUILD", ""}});
  const auto about = [&](const char* file) {
    api::LintRequest request;
    request.add_files(file);
    return Findings(LintFiles(files, request));
  };
  EXPECT_THAT(about("c/BUILD"), ElementsAre("p/BUILD:1 error unknown-condition"));
  EXPECT_THAT(about("./c/deleted.bzl"), ElementsAre("q/BUILD:1 error unknown-symbol"));
  EXPECT_THAT(about("r"), IsEmpty());
  EXPECT_EQ(about(".").size(), 2);
}

TEST(Lint, ACommentSilencesItsOwnRuleAtItsOwnPlace) {
  const auto count = [](const std::string& text) {
    return Findings(WithSettings({{"BUILD", text}})).size();
  };
  EXPECT_EQ(
      count("# tfconfig: ignore=no-matching-condition (a is required)\n# More.\n" + kNoDefault), 0);
  EXPECT_EQ(count(kNoDefault.substr(0, kNoDefault.size() - 1) +
                  " # tfconfig: ignore=dead-branch, no-matching-condition\r\n"),
            0);
  EXPECT_EQ(count(kNoDefault + "\n# tfconfig: ignore-file=no-matching-condition"), 0);
  EXPECT_EQ(count("# tfconfig: ignore=dead-branch\n" + kNoDefault), 1);
  EXPECT_EQ(count("# tfconfig: ignore=no-matching-condition\n\n" + kNoDefault), 1);
}

TEST(Lint, TheBaselineSurvivesMovedLinesAndAdmitsNothingNew) {
  FakeHost host(WithSettings({{"BUILD", kNoDefault + kEqualMatches}, {".bazelversion", "5"}}));
  api::LintRequest update;
  update.set_update_baseline(true);
  EXPECT_EQ(Lint(host, update).exit_code(), 0);

  host.Put("BUILD", "\n\n" + kEqualMatches + "# Moved.\n  \n" + kNoDefault);
  EXPECT_THAT(Findings(Lint(host, {})), IsEmpty());
  EXPECT_EQ(Lint(host, {}).lint().baselined(), 2);

  host.Put("BUILD", kNoDefault + "filegroup(name = 'v', srcs = select({'//c:a': []}))");
  EXPECT_THAT(Findings(Lint(host, {})), ElementsAre("BUILD:2 error no-matching-condition"));
  EXPECT_EQ(Lint(host, {}).lint().unused_baseline_entries(), 1);

  host.Put("BUILD", kEqualMatches);
  host.Put(".bazelrc", "build:all --define=a=1 --define=b=1");
  EXPECT_THAT(Findings(Lint(host, {})), ElementsAre("BUILD:1 error ambiguous-select --config=all"));
}

// This file never changes: every later release must open it, and know the same findings by it.
TEST(Lint, OpensABaselineOfFormatOne) {
  std::stringstream stored;
  stored << std::ifstream(SOURCE_DIR "/tests/cases/formats/1/tfconfig.baseline.json").rdbuf();
  const api::Report report = LintFiles(
      WithSettings({{"BUILD", kNoDefault + "gone"}, {"tfconfig.baseline.json", stored.str()}}));
  EXPECT_THAT(Findings(report), IsEmpty());
  EXPECT_EQ(report.lint().baselined(), 2);
}

TEST(Lint, ANewerBaselineIsRefusedByNameAndNotReplaced) {
  api::LintRequest update;
  update.set_update_baseline(true);
  for (const char* text : {R"({"format": 2})", R"({"findings": {"a": 1}, "b": 1, "format": 2})"}) {
    FakeHost host(Files{{"tfconfig.baseline.json", text}});
    const api::Report report = Lint(host, update);
    EXPECT_EQ(report.exit_code(), 2);
    ASSERT_EQ(report.diagnostics_size(), 1);
    EXPECT_THAT(report.diagnostics(0).message(), HasSubstr("has format 2"));
    EXPECT_THAT(host.written, IsEmpty());
  }
}

TEST(Lint, FindingsThatAreNotShownStillFailAndGoIntoTheBaseline) {
  std::string text;
  for (int i = 0; i < 600; ++i) text += "u" + std::to_string(i) + "\n";
  FakeHost host(Files{{"BUILD", text}});
  EXPECT_EQ(Lint(host, {}).diagnostics_size(), 501);
  api::LintRequest update;
  update.set_update_baseline(true);
  EXPECT_EQ(Lint(host, update).lint().baselined(), 600);
  host.Put("BUILD", text + "last");
  EXPECT_THAT(Findings(Lint(host, {})), ElementsAre("BUILD:601 error unknown-symbol"));
}

class LintWithCatalogue : public testing::TestWithParam<std::string> {
 protected:
  void Generate(const std::string& features) {
    host_.Put("tfconfig.yaml", "bazel: {switches: " + GetParam() + "}\nfeatures:\n" + features);
    ASSERT_TRUE(tfconfig::Generate(host_, {}).ok());
  }
  std::vector<std::string> With(const std::string& srcs) {
    host_.Put(
        "BUILD",
        "load('//tfconfig:features.bzl', 'if_cuda', 'if_nccl')\nfilegroup(name = 't', srcs = " +
            srcs + ")\n[filegroup(name = n) for n in ('x', 'y')]");
    return Findings(Lint(host_, {}));
  }

  FakeHost host_{{{"WORKSPACE", ""}, {".bazelrc", "import %workspace%/tfconfig/features.bazelrc"}}};
};

TEST_P(LintWithCatalogue, AValidConfigurationIsAnErrorHoweverManyFlagsItTakes) {
  Generate("  cuda: {}\n  nccl: {requires: cuda}");
  EXPECT_THAT(With("if_cuda(['x']) + if_nccl(['y'])"), IsEmpty());
  EXPECT_THAT(With("if_cuda(['x']) + if_nccl(['x'])"),
              ElementsAre("BUILD:2 error duplicate-label --config=cuda --config=nccl"));
}

TEST_P(LintWithCatalogue, AForbiddenCombinationRaisesNoAlarm) {
  host_.Put("c/BUILD", GetParam() == "define"
                           ? "[config_setting(name = n, define_values = {'with_%s_support' % n: "
                             "'true'}) for n in ['cuda', 'nccl']]"
                           : "[config_setting(name = n, flag_values = {'//tfconfig:%s_switch' % n: "
                             "'on'}) for n in ['cuda', 'nccl']]");
  const std::string both =
      "select({'//c:cuda': ['x'], '//c:nccl': ['y'], '//conditions:default': []})";
  Generate("  cuda: {}\n  nccl: {}");
  EXPECT_THAT(With(both),
              ElementsAre("BUILD:2 error ambiguous-select --config=cuda --config=nccl"));
  Generate("  cuda: {}\n  nccl: {conflicts: [cuda]}");
  EXPECT_THAT(With(both), IsEmpty());
}

TEST_P(LintWithCatalogue, AHandWrittenSelectMustKeepToTheFeaturesPlatforms) {
  host_.Put("c/BUILD",
            GetParam() == "define"
                ? "config_setting(name = 'off', define_values = {'no_nccl_support': 'true'})"
                : "config_setting(name = 'off', flag_values = {'//tfconfig:nccl_switch': 'off'})");
  Generate("  cuda: {}\n  nccl: {default: true, platforms: not windows}");
  EXPECT_THAT(With("select({'//c:off': [], '//conditions:default': ['x']})"),
              ElementsAre("BUILD:2 error feature-drift"));
  EXPECT_EQ(Lint(host_, {}).diagnostics(0).platform(), "windows_x86_64");
  EXPECT_THAT(
      With("select({'//c:off': [], '@platforms//os:windows': [], '//conditions:default': ['x']})"),
      IsEmpty());
  EXPECT_THAT(
      With("if_nccl(['x']) + select({'//tfconfig:nccl': ['y'], '//conditions:default': []})"),
      IsEmpty());
}

TEST_P(LintWithCatalogue, ARollbackLeavesStaleOutputsAndThenAnUnknownSymbol) {
  Generate("  cuda: {}\n  nccl: {}");
  const std::string catalogue = host_.Get("tfconfig.yaml");
  host_.Put("tfconfig.yaml", catalogue.substr(0, catalogue.find("  nccl")));
  EXPECT_THAT(With("if_nccl(['x'])"), Contains(HasSubstr("error stale-output")));
  Generate("  cuda: {}");
  EXPECT_THAT(With("if_nccl(['x'])"), ElementsAre("BUILD:1 error unknown-symbol"));
}

INSTANTIATE_TEST_SUITE_P(Switches, LintWithCatalogue, testing::Values("define", "flag"));

}  // namespace
}  // namespace tfconfig
