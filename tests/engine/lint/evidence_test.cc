// What it takes for a fault to be an error, a warning or only a note.
#include <gmock/gmock.h>

#include "engine/base/lists.h"
#include "tests/support/lint_workspace.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kForLinux =
    "filegroup(name = 't', srcs = select({'@platforms//os:linux': []}))";
constexpr const char* kWithWindows =
    "build --enable_platform_specific_config\nbuild:windows --copt=/W3";
constexpr const char* kEitherDefine =
    "filegroup(name = 't', srcs = select({'//c:a': ['x'], '//c:b': [], '//conditions:default': "
    "[]}))\nfilegroup(name = 'x')";

auto IsOne(const std::string& finding) { return ElementsAre(HasSubstr(finding)); }

std::vector<std::string> In(const Files& files) { return Findings(WithSettings(files)); }

TEST(Evidence, APlatformCountsAsFarAsTheProjectUsesIt) {
  const auto with = [](const std::string& attributes, const std::string& script = "") {
    return In({{"BUILD", kForLinux},
               {"ci.sh", script},
               {"p/BUILD",
                "platform(name = 'w', constraint_values = ['@platforms//os:windows', "
                "'@platforms//cpu:x86_64']" +
                    attributes + ")"}});
  };
  const std::string is_public = ", visibility = ['//visibility:public']";
  EXPECT_THAT(with(""), IsOne("error no-matching-condition"));
  EXPECT_THAT(with(is_public), IsOne("warning no-matching-condition"));
  EXPECT_THAT(with(is_public, "bazel build --platforms=//p:w //:t"), IsOne("error no-matching"));
}

TEST(Evidence, APorterCanAskAboutAPlatform) {
  const Files files = WithSettings(
      {{"BUILD", "filegroup(name = 't', srcs = select({'@platforms//cpu:x86_64': []}))"}});
  EXPECT_THAT(Findings(files), IsEmpty());
  api::LintRequest request;
  request.add_platforms("linux_s390x");
  const api::Report report = LintFiles(files, request);
  ASSERT_THAT(Findings(report), IsOne("error no-matching-condition"));
  EXPECT_EQ(report.diagnostics(0).platform(), "linux_s390x");
  request.set_platforms(0, "linux_s309x");
  EXPECT_THAT(LintFiles(files, request).diagnostics(0).help(), HasSubstr("linux_s390x"));
}

TEST(Evidence, ScriptsSayWhatIsBuiltOnASecondSystem) {
  const auto with = [](const std::string& command) {
    return In(
        {{"tools/BUILD", kForLinux}, {".bazelrc", kWithWindows}, {"ci/windows.bat", command}});
  };
  EXPECT_THAT(with(""), IsOne("error no-matching-condition"));
  EXPECT_THAT(with("bazel test //..."), IsOne("error no-matching-condition"));
  EXPECT_THAT(with("bazel test //tools/..."), IsOne("error no-matching-condition"));
  EXPECT_THAT(with("bazel test //src/..."), IsOne("note no-matching-condition"));
}

TEST(Evidence, ADownloadForEachMachineNeedNotExistForAll) {
  const auto in = [](const std::string& attribute) {
    return In({{".bazelrc", kWithWindows},
               {"BUILD",
                "cc_library(name = 't', " + attribute +
                    " = select({'@platforms//os:linux': ['@l'], '@platforms//os:osx': ['@m']}))"}});
  };
  EXPECT_THAT(in("data"), IsOne("note no-matching-condition"));
  EXPECT_THAT(in("deps"), IsOne("error no-matching-condition"));
}

TEST(Evidence, TwoTypedSwitchesCountIfAnyoneTypesThem) {
  EXPECT_THAT(In({{"BUILD", kEitherDefine}}), IsOne("warning ambiguous-select"));
  Files files = {{"BUILD", kEitherDefine}, {".bazelrc", "build:quick --copt=-O1"}};
  EXPECT_THAT(In(files), IsOne("note ambiguous-select"));
  files["README.md"] = "Run `bazel build --define a=1 \\\n  --define=b=1 //...`.";
  EXPECT_THAT(In(files), IsOne("warning ambiguous-select"));
}

TEST(Evidence, SwitchesThatClashEverywhereAreAlternatives) {
  Files files = {{"x/BUILD", kEitherDefine},
                 {"y/BUILD", kEitherDefine},
                 {".bazelrc", "build:a --define=a=1\nbuild:b --define=b=1"}};
  EXPECT_THAT(In(files), ElementsAre(HasSubstr("warning"), HasSubstr("warning")));
  files["z/BUILD"] = kEitherDefine;
  EXPECT_THAT(In(files), ElementsAre(HasSubstr("note"), HasSubstr("note"), HasSubstr("note")));
}

TEST(Evidence, ACommandForAnotherProjectHasItsOwnConfigs) {
  EXPECT_THAT(In({{"doc/a.md", "bazel build --config=release //c:all"}}),
              IsOne("undefined-config"));
  EXPECT_THAT(In({{"doc/a.md", "bazel build --config=release //server:all"}}), IsEmpty());
}

TEST(Evidence, AFlagThatComesOnlyWithItsCureIsANote) {
  Files files = {{"BUILD", kEitherDefine}, {".bazelrc", "build --define=a=1"}};
  EXPECT_THAT(In(files), IsOne("warning ambiguous-select --define=b=1"));
  files["package.sh"] = "bazel build --define=b=1 --define=a=0 //...";
  EXPECT_THAT(In(files), IsOne("note ambiguous-select --define=b=1"));
}

TEST(Evidence, AManualTargetCountsAsItsUsersDo) {
  const auto with = [](const std::string& user) {
    return In(
        {{"BUILD",
          "filegroup(name = 'm', srcs = select({'//c:a': []}), tags = ['manual'])\n" + user}});
  };
  EXPECT_THAT(with(""), IsOne("note no-matching-condition"));
  EXPECT_THAT(with("alias(name = 'u', actual = 'm')"), IsOne("error no-matching-condition"));
  EXPECT_THAT(with("toolchain(name = 'u', toolchain = 'm')"),
              IsOne("warning no-matching-condition"));
  EXPECT_THAT(with("toolchain(name = 'u', toolchain = 'm', target_settings = ['//c:a'])"),
              IsEmpty());
  EXPECT_THAT(with("load('@absent//:a.bzl', 'app')\napp(name = 'u', deps = [':m'])"), IsEmpty());
}

TEST(Evidence, AFindingShowsTheUsersThatLeadToIt) {
  const api::Report report = LintFiles(WithSettings({{"BUILD", R"(
filegroup(name = "leaf", srcs = select({"//c:a": []}), tags = ["manual"])
filegroup(name = "unused", srcs = select({"//c:a": [":leaf"]}), tags = ["manual"], target_compatible_with = ["@platforms//os:ios"])
filegroup(name = "middle", data = [":leaf"], tags = ["manual"])
genrule(name = "top", tools = [":middle"]))"}}));
  ASSERT_THAT(Findings(report), IsOne("BUILD:2 error"));
  EXPECT_THAT(report.diagnostics(0).message(), HasSubstr("as a tool"));
  const auto describe = [](const api::Related& note) {
    return std::to_string(note.line()) + " " + note.message();
  };
  EXPECT_THAT(Mapped(report.diagnostics(0).related(), describe),
              ElementsAre("2 this key does not match", "4 needed by 'data' of this target",
                          "5 needed by 'tools' of this target"));
}

TEST(Evidence, TheBuildFileOfADownloadMayHaveAnyName) {
  EXPECT_THAT(
      In({{"MODULE.bazel", "use_repo_rule('@a//:h.bzl', 'h')(name = 'z', build_file = '//:z.txt')"},
          {"z.txt", "filegroup(name = 'z', srcs = ['x', 'x'])"}}),
      IsOne("z.txt:1 error duplicate-label"));
}

TEST(Evidence, AnOutputLeadsToItsRule) {
  EXPECT_THAT(In({{"BUILD",
                   "genrule(name = 'm', outs = ['o'], cmd = select({'//c:a': ''}), "
                   "tags = ['manual'])\nfilegroup(name = 'u', srcs = ['o'])"}}),
              IsOne("error no-matching-condition"));
}

TEST(Evidence, ATargetInACycleIsReachedWhereverTheSearchStarts) {
  const std::string ring = R"(
filegroup(name = "first", srcs = [":second"] + select({"//c:b": []}), tags = ["manual"])
filegroup(name = "second", srcs = select({"//c:a": [":first"]}), tags = ["manual"])
filegroup(name = "top", srcs = [":first"]))";
  EXPECT_THAT(In({{"BUILD", ring}}),
              ElementsAre(HasSubstr("BUILD:2 error"), HasSubstr("BUILD:3 error")));
}

TEST(Evidence, OnlyWhatATransitionComputesIsUnknown) {
  const auto behind = [](const std::string& key) {
    return In({{"r.bzl", R"(
change = transition(implementation = lambda settings, attr: settings, inputs = ["//:f"], outputs = ["//:f"])
wrap = rule(implementation = None, attrs = {"inner": attr.label(cfg = change)}))"},
               {"BUILD", R"(
load("@bazel_skylib//rules:common_settings.bzl", "bool_flag")
load(":r.bzl", "wrap")
bool_flag(name = "f", build_setting_default = False)
config_setting(name = "on", flag_values = {":f": "True"})
wrap(name = "t", inner = ":m")
filegroup(name = "m", tags = ["manual"], srcs = select({")" +
                             key + "\": []}))"}});
  };
  EXPECT_THAT(behind(":on"), IsEmpty());
  EXPECT_THAT(behind("//c:a"), IsOne("error no-matching-condition"));
}

TEST(Evidence, AFileThatIsYetToBeMadeMayBeAbsent) {
  const auto with = [](const std::string& path, const std::string& text) {
    return In({{"app/BUILD", "load('//gen:host.bzl', 'X')"}, {"gen/BUILD", ""}, {path, text}});
  };
  EXPECT_THAT(with(".gitignore", "*.o\n"), IsOne("error unknown-symbol"));
  for (const char* rules : {"/gen/\r\n", "host.bzl", "gen/*.bzl  \n", "**/host.*"})
    EXPECT_THAT(with(".gitignore", rules), IsEmpty()) << rules;
  EXPECT_THAT(with("gen/.gitignore", "*\n!BUILD\n"), IsEmpty());
  EXPECT_THAT(with("gen/.gitignore", "*\n!*.bzl\n"), IsOne("error unknown-symbol"));
  EXPECT_THAT(with(".gitignore", "host.bzl/\n/host.bzl\n"), IsOne("error unknown-symbol"));
  EXPECT_THAT(with("release.sh", "cp gen/host.bzl /out/"), IsOne("error unknown-symbol"));
  EXPECT_THAT(with("setup.sh", "cp linux.txt gen/host.bzl"), IsEmpty());
  EXPECT_THAT(with("setup.sh", "echo 'X = 1' > gen/host.bzl"), IsEmpty());
}

TEST(Evidence, AScriptMayUseTheConfigsOfAWorkspaceThatItNames) {
  Files files = {{"src/.bazelrc", "build:release -c opt"},
                 {"ci.yml", "bazel build --config=release"}};
  EXPECT_THAT(In(files), IsOne("warning undefined-config"));
  files["ci.yml"] += "\nworking-directory: src";
  EXPECT_THAT(In(files), IsEmpty());
}

TEST(Evidence, ASettingThatNothingUsesCannotFail) {
  Files files = {{"BUILD", "config_setting(name = 's', constraint_values = ['//gone:x'])\n"}};
  EXPECT_THAT(In(files), IsOne("note unknown-condition"));
  files["BUILD"] += "filegroup(name = 't', srcs = select({':s': [], '//conditions:default': []}))";
  EXPECT_THAT(In(files), IsOne("error unknown-condition"));
}

TEST(Evidence, AnUnknownKeyMaySettleWhatItCanName) {
  const auto with = [](const std::string& first, const std::string& unknown) {
    return In(
        {{"BUILD", R"(
load("@bazel_skylib//rules:common_settings.bzl", "bool_flag")
bool_flag(name = "f", build_setting_default = True)
config_setting(name = "on", flag_values = {":f": "True"})
filegroup(name = "t", srcs = select({")" +
                       first + R"(": ["x"], "//c:b": ["y"], "@absent//:k": )" + unknown + "}))"}});
  };
  EXPECT_THAT(with("//c:a", "[]"), IsEmpty());
  EXPECT_THAT(with(":on", "['x']"), IsEmpty());
  EXPECT_THAT(with(":on", "[]"), IsOne("warning ambiguous-select --define=b=1"));
}

TEST(Evidence, ATargetThatAPlaceholderBringsHasTheVisibilityOfItsPackage) {
  const std::string load = "load('@local_gpu//:defs.bzl', 'GPUS')\n";
  EXPECT_THAT(
      Findings(
          {{"WORKSPACE", "load('//gpu:rule.bzl', 'find')\nfind(name = 'local_gpu')"},
           {"gpu/rule.bzl", "find = repository_rule(implementation = None)"},
           {"gpu/defs.bzl.tpl", "def _all():\n  return ['k'] if %{has_gpu} else []\nGPUS = _all"},
           {"lib/BUILD", load + "package(default_visibility = ['//visibility:public'])\n"
                                "[filegroup(name = n) for n in GPUS()]"},
           {"BUILD", load + "filegroup(name = 't', srcs = ['//lib:' + n for n in GPUS()])"}}),
      IsEmpty());
}

TEST(Evidence, APlaceholderIsTriedBothWays) {
  const auto with = [](const std::string& test) {
    return LintFiles(
        {{"WORKSPACE", "load('//gpu:rule.bzl', 'find')\nfind(name = 'local_gpu')"},
         {"gpu/rule.bzl", "find = repository_rule(implementation = None)"},
         {"gpu/defs.bzl.tpl", "def maybe(x):\n  return x if " + test + " else []\n"},
         {"BUILD",
          "load('@local_gpu//:defs.bzl', 'maybe')\n"
          "filegroup(name = 't', srcs = ['k'] + maybe(['k']))\nfilegroup(name = 'k')"}});
  };
  const api::Report filled = with("%{has_gpu}");
  ASSERT_THAT(Findings(filled), IsOne("warning duplicate-label"));
  EXPECT_THAT(filled.diagnostics(0).message(), HasSubstr("if %{has_gpu} is True"));
  EXPECT_THAT(Findings(with("not %{has_gpu}")), IsOne("error duplicate-label"));
}

TEST(Evidence, WhatFollowsALoopOverUnknownItemsStillRuns) {
  EXPECT_THAT(In({{"m.bzl", R"(
load("@absent//:a.bzl", "ITEMS")
def make():
    for item in ITEMS:
        if item:
            continue
    native.filegroup(name = "t", srcs = select({"//c:a": []})))"},
                  {"BUILD", "load(':m.bzl', 'make')\nmake()"}}),
              IsOne("error no-matching-condition"));
}

TEST(Evidence, TheRepositoryOfAMacroThatDeclaresAKeyIsNamedAsAbsent) {
  const api::Report report =
      LintFiles(WithSettings({{"BUILD",
                               "load('@more//:a.bzl', 'tools')\ntools.negate(name = 'k')\n"
                               "filegroup(name = 't', srcs = select({':k': []}))"}}));
  EXPECT_THAT(report.lint().absent_repositories(), ElementsAre("more"));
}

}  // namespace
}  // namespace tfconfig
