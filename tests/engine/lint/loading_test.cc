// What lint reads, and what it does about all that it cannot know.
#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "tests/support/lint_workspace.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kClash = "select({'@//c:a': ['x'], '@//c:b': ['y'], '//conditions:default': []})";
const std::string kClashing = "filegroup(name = 't', srcs = " + kClash + ")";
const std::string kFound = " warning ambiguous-select --define=a=1 --define=b=1";

TEST(LintLoading, AFileThatDoesNotParseIsOneFindingAndTheRestAreChecked) {
  EXPECT_THAT(Findings(WithSettings({
                  {"bad/BUILD", "config_setting(name = 's'\n"},
                  {"bad/defs.bzl", "def f(:\n"},
                  {"p/BUILD",
                   "load('//bad:defs.bzl', 'f')\nf(name = 'u', deps = select({'//bad:s': []}))\n" +
                       kClashing},
              })),
              ElementsAre("bad/BUILD:1 error syntax-error", "bad/defs.bzl:1 error syntax-error",
                          "p/BUILD:3" + kFound));
}

TEST(LintLoading, WhatIsUnknownIsCountedAndRaisesNoAlarm) {
  const api::Report report = LintFiles(WithSettings({{"BUILD", R"(
load("@far//:defs.bzl", "FILES", "KEY", "LIMITS", "macro")
macro(name = "m", deps = ["x", "x", select({"//c:a": [], "//conditions:default": []})])
filegroup(name = "a", srcs = select({"//c:a": ["x"], "//c:b": ["y"], "@far//:c": []}))
filegroup(name = "b", srcs = select({KEY: []}))
filegroup(name = "c", srcs = select({":made_by_the_macro": []}))
filegroup(name = "d", srcs = select({"//c:a": FILES, "//c:b": [], "//conditions:default": []}))
filegroup(name = "e", srcs = select({"//c:a": []}), target_compatible_with = LIMITS)
[][1]
)"}}));
  EXPECT_THAT(Findings(report), IsEmpty());
  EXPECT_EQ(report.lint().selects(), 6);
  EXPECT_EQ(report.lint().resolved_selects(), 3);
  EXPECT_EQ(report.lint().failed_statements(), 1);
  EXPECT_THAT(report.lint().absent_repositories(), ElementsAre("far"));
}

TEST(LintLoading, ASelectIsCheckedInTheRuleOfAnAbsentRepository) {
  EXPECT_THAT(Findings(WithSettings({{"BUILD",
                                      "load('@rules_go//go:def.bzl', 'go_library', 'X')\n"
                                      "go_library(name = 't', deps = X + " +
                                          kClash + ")"}})),
              ElementsAre("BUILD:2" + kFound));
}

TEST(LintLoading, ASelectThatNothingRunsIsOnlyANote) {
  EXPECT_THAT(Findings(WithSettings({{"c/defs.bzl", "def f():\n  return " + kClash}})),
              ElementsAre(HasSubstr("c/defs.bzl:2 note ambiguous-select")));
}

TEST(LintLoading, FindsRepositoriesInsideTheTree) {
  const std::string rule =
      "vendored = repository_rule(implementation = None)\n"
      "def deps():\n  if not native.existing_rule('lib'):\n    vendored(name = 'lib', relpath = "
      "'v')";
  const Files declarations[] = {
      {{"WORKSPACE", "local_repository(name = 'lib', path = 'v')"}},
      {{"WORKSPACE", "load('//c:r.bzl', 'deps')\ndeps()"}, {"c/r.bzl", rule}},
      {{"MODULE.bazel",
        "bazel_dep(name = 'm', repo_name = 'lib')\nlocal_path_override(module_name = 'm', path = "
        "'v')"}},
      {{"v/MODULE.bazel", "module(name = 'lib')"}},
  };
  for (Files files : declarations) {
    files["v/k/BUILD"] = "config_setting(name = 's', define_values = {'s': '1'})";
    files["BUILD"] = "filegroup(name = 't', srcs = select({'@lib//k:s': []}))";
    EXPECT_THAT(Findings(WithSettings(files)), ElementsAre("BUILD:1 error no-matching-condition"));
  }
}

TEST(LintLoading, TakesARepositoryFromOutside) {
  const Files files = WithSettings(
      {{"/far/defs.bzl", "def f():\n  native." + kClashing},
       {"/far/broken.bzl", "("},
       {"BUILD", "load('@far//:defs.bzl', 'f')\nload('@far//:broken.bzl', 'g')\nf()"}});
  EXPECT_THAT(Findings(files), IsEmpty());
  api::LintRequest request;
  request.add_repositories("far=../far");
  EXPECT_THAT(Findings(LintFiles(files, request)), ElementsAre("../far/defs.bzl:2" + kFound));
}

TEST(LintLoading, ReadsTheTemplatesOfARepositoryRule) {
  EXPECT_THAT(Findings(WithSettings({
                  {"WORKSPACE",
                   "load('//gpus:rule.bzl', 'configure')\nconfigure(name = 'local_config_cuda')"},
                  {"gpus/rule.bzl", "configure = repository_rule(implementation = None)"},
                  {"gpus/cuda/BUILD.tpl",
                   "config_setting(name = 'on', define_values = {'cuda': '1'})\n%{rules}"},
                  {"BUILD",
                   "filegroup(name = 't', srcs = select({'@local_config_cuda//cuda:on': []}))\n"
                   "filegroup(name = 'u', srcs = select({'@local_config_cuda//cuda:other': []}))"},
              })),
              ElementsAre("BUILD:1 error no-matching-condition"));
}

TEST(LintLoading, ABuildFileForADownloadHasLabelsOfItsOwn) {
  EXPECT_THAT(Findings(WithSettings(
                  {{"third_party/z.BUILD",
                    "filegroup(name = 'u', srcs = select({'//z:s': []}))\n" + kClashing}})),
              ElementsAre("third_party/z.BUILD:2" + kFound));
}

TEST(LintLoading, LeavesOutOtherWorkspacesAndIgnoredFolders) {
  const api::Report report = LintFiles({{"example/MODULE.bazel", ""},
                                        {"example/BUILD", "load('//own:defs.bzl', 'f')"},
                                        {"REPO.bazel", "ignore_directories(['**/node_modules'])"},
                                        {"web/node_modules/x/BUILD", "("}});
  EXPECT_THAT(Findings(report), IsEmpty());
  EXPECT_THAT(report.lint().other_workspaces(), ElementsAre("example"));
}

TEST(LintLoading, LeavesOutDeletedPackages) {
  EXPECT_THAT(
      Findings({{".bazelrc", "common --deleted_packages=a,b"}, {"b/BUILD", "("}, {"c/BUILD", "("}}),
      ElementsAre("c/BUILD:1 error syntax-error"));
}

TEST(LintLoading, ALabelIsSpeltAsItsReleaseOfBazelDoes) {
  Files files = {{"defs.bzl", "X = [] if str(Label('//a:b')) == '//a:b' else ['//a:b']"},
                 {"BUILD", "load(':defs.bzl', 'X')\nfilegroup(name = 't', srcs = ['//a:b'] + X)"},
                 {"a/BUILD", "filegroup(name = 'b', visibility = ['//visibility:public'])"}};
  EXPECT_THAT(Findings(files), ElementsAre("defs.bzl:1 error duplicate-label"));
  files[".bazelversion"] = "5.4.1";
  EXPECT_THAT(Findings(files), IsEmpty());
}

TEST(LintLoading, RunsWorkspaceBesideAModuleOnlyWhereBazelDoes) {
  const std::tuple<const char*, const char*, bool> cases[] = {
      {"7.7.1", "", true},
      {"7.7.1", "common --noenable_workspace", false},
      {"8.4.2", "", false},
      {"8.4.2", "common --enable_bzlmod", false},
      {"8.4.2", "common --noenable_workspace", false},
      {"8.4.2", "common --enable_workspace=0", false},
      {"8.4.2", "common --enable_workspace", true},
      {"8.4.2", "common --noenable_workspace --enable_workspace=yes", true},
      {"9.0.0", "common --enable_workspace", false}};
  for (const auto& [release, rc, runs] : cases) {
    const Files files = {{".bazelversion", release},
                         {".bazelrc", rc},
                         {"MODULE.bazel", ""},
                         {"BUILD", ""},
                         {"WORKSPACE", "("}};
    EXPECT_EQ(Contains(Findings(files), "WORKSPACE:1 error syntax-error"), runs)
        << release << " " << rc;
  }
}

TEST(LintLoading, AMacroCannotChangeWhatAnotherFileMade) {
  const api::Report report = LintFiles({{"defs.bzl", "ALL = []\ndef f():\n  ALL.append(1)"},
                                        {"BUILD", "load(':defs.bzl', 'f')\nf()"}});
  EXPECT_EQ(report.lint().failed_statements(), 1);
}

// Under the sanitizers, whose frames are larger, this shows that the limits fit the stack.
TEST(LintLoading, TheDeepestNestingAtTheEndOfTheDeepestLoadsEnds) {
  Files files = {{"a/BUILD", "load('//:0.bzl', 'X')"}, {"b/BUILD", "load('//:0.bzl', 'X')"}};
  for (int i = 0; i < 98; ++i)
    files[absl::StrCat(i, ".bzl")] = absl::StrCat("load(':", i + 1, ".bzl', Y = 'X')\nX = Y");
  std::string calls;
  std::string brackets;
  for (int i = 0; i < 99; ++i) {
    absl::StrAppend(&calls, "def f", i, "():\n if CcInfo:\n  sorted([1], key = lambda x: f", i + 1,
                    "())\n");
    brackets += "f(f(f(f(f(";
  }
  files["98.bzl"] = "load(':99.bzl', 'Y')\n" + calls + "f99 = list\nX = f0()";
  files["99.bzl"] = brackets;
  EXPECT_THAT(Findings(files),
              ElementsAre(HasSubstr("warning not-checked"), "99.bzl:1 warning not-checked"));
}

TEST(LintLoading, AChainOfAliasesHasAnyLength) {
  EXPECT_THAT(Findings(WithSettings({{"BUILD", R"(
[alias(name = 'a%d' % n, actual = ':a%d' % (n + 1)) for n in range(5000)]
alias(name = 'a5000', actual = '//c:a')
filegroup(name = 't', srcs = select({':a0': []})))"}})),
              ElementsAre("BUILD:4 error no-matching-condition"));
}

TEST(LintLoading, AFileThatRunsAgainWithTheFullBudgetIsReportedOnce) {
  const api::Report report =
      LintFiles(WithSettings({{"BUILD", "[][1]\n'a' * 1000 * 20000\n" + kClashing}}));
  EXPECT_THAT(Findings(report), ElementsAre("BUILD:3" + kFound));
  EXPECT_EQ(report.lint().selects(), 1);
  EXPECT_EQ(report.lint().failed_statements(), 1);
}

TEST(LintLoading, AliasCyclesEnd) {
  const api::Report report = LintFiles({{"BUILD",
                                         "alias(name = 'a', actual = ':b')\n"
                                         "alias(name = 'b', actual = select({':a': ':a'}))"}});
  EXPECT_EQ(report.lint().selects() - report.lint().resolved_selects(), 1);
}

}  // namespace
}  // namespace tfconfig
