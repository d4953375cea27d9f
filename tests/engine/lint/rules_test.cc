// The rules that Bazel cannot judge. The others have their cases in tests/cases/lint.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "engine/lint/lint.h"
#include "tests/support/lint_workspace.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> InPackage(const std::string& text, const std::string& rc = "") {
  const std::string loads =
      "load('@bazel_skylib//lib:selects.bzl', 'selects'); "
      "load('@bazel_skylib//rules:common_settings.bzl', 'string_flag')";
  return Findings(WithSettings({{"BUILD", loads + text}, {".bazelrc", rc}}));
}

TEST(LintRules, EachHasItsSectionInTheManual) {
  std::stringstream manual;
  manual << std::ifstream(SOURCE_DIR "/docs/lint-rules.md").rdbuf();
  for (const lint::LintRule* entry : lint::LintRules()) {
    const lint::LintRule& rule = *entry;
    EXPECT_TRUE(manual.str().find("\n### " + std::string(rule.name) + "\n") != std::string::npos)
        << rule.name;
  }
}

TEST(DeadBranch, FindsEachWayToBeDead) {
  EXPECT_THAT(InPackage(R"(
config_setting(name = "a2", define_values = {"a": "2"})
selects.config_setting_group(name = "never", match_all = ["//c:a", ":a2"])
string_flag(name = "f", build_setting_default = "x", values = ["x"])
config_setting(name = "typo", flag_values = {":f": "y"})
config_setting(name = "linux", constraint_values = ["@platforms//os:linux"])
filegroup(name = "t", srcs = select({
    ":never": [],
    ":typo": [],
    "@platforms//os:linux": ["x"],
    "//:linux": ["y"],
    ":linux": [],
    "@platforms//os:haiku": [],
    "//conditions:default": [],
})))"),
              ElementsAre("BUILD:8 warning dead-branch", "BUILD:9 warning dead-branch",
                          "BUILD:10 warning dead-branch", "BUILD:11 warning dead-branch"));
}

TEST(InvertedSwitch, TellsTheSlipFromTheIdiom) {
  EXPECT_THAT(InPackage(R"(
config_setting(name = "enable_simd_true", define_values = {"enable_simd": "true"})
config_setting(name = "enable_simd_false", define_values = {"enable_simd": "false"})
alias(name = "simd_enabled", actual = select({
    ":enable_simd_true": ":enable_simd_true", "//conditions:default": ":enable_simd_false"}))
alias(name = "use_simd", actual = select({
    ":enable_simd_false": ":enable_simd_true", "//conditions:default": "//c:a"}))
config_setting(name = "with_gpu", define_values = {"with_gpu": "false"})
config_setting(name = "with_log", define_values = {"no_log": "false"})
config_setting(name = "use_static", define_values = {"shared": "false"})
)"),
              ElementsAre("BUILD:4 warning inverted-switch --define=enable_simd=false",
                          "BUILD:8 warning inverted-switch --define=with_gpu=false"));
}

TEST(OverruledConstraint, NeedsTwoUnrelatedPlatformKeys) {
  const auto against_arm = [](const std::string& setting) {
    return InPackage("\nconfig_setting(name = 's', " + setting +
                     ")\nfilegroup(name = 't', srcs = select({"
                     "'@platforms//cpu:aarch64': ['x'], ':s': [], '//conditions:default': []}))");
  };
  EXPECT_THAT(against_arm("values = {'apple_platform_type': 'ios'}"),
              ElementsAre(HasSubstr("BUILD:3 warning overruled-constraint")));
  EXPECT_THAT(against_arm("constraint_values = ['@platforms//os:ios', '@platforms//cpu:arm64']"),
              IsEmpty());
  EXPECT_THAT(against_arm("define_values = {'simd': 'off'}"), IsEmpty());
}

TEST(NoMatchingCondition, AMessageSaysThatItIsMeant) {
  EXPECT_THAT(
      InPackage(
          "\nfilegroup(name = 't', srcs = select({'//c:a': []}, no_match_error = 'needs a'))"),
      IsEmpty());
}

TEST(NoMatchingCondition, APhoneIsAnErrorOnlyForASelectThatKnowsOfPhones) {
  const std::string start =
      "\nplatform(name = 'p', constraint_values = ['@platforms//os:ios', "
      "'@platforms//cpu:arm64'])\n"
      "filegroup(name = 't', srcs = select({'@platforms//os:linux': []";
  EXPECT_THAT(InPackage(start + "}))"),
              ElementsAre("BUILD:3 note no-matching-condition --platforms=//:p"));
  EXPECT_THAT(InPackage(start + ", '@platforms//os:android': []}))"),
              ElementsAre("BUILD:3 error no-matching-condition --platforms=//:p"));
}

TEST(UnusedSwitch, RunsOnlyWhenAskedFor) {
  const Files files = WithSettings(
      {{".bazelrc",
        "build --define=a=1 --define P=/usr --define=L=$(P)/lib\nbuild:old --define=gone=1"},
       {"BUILD", "genrule(name = 'g', outs = ['o'], cmd = 'ls $(L)')"}});
  EXPECT_THAT(Findings(files), IsEmpty());
  api::LintRequest request;
  request.add_enable("unused-switch");
  EXPECT_THAT(Findings(LintFiles(files, request)),
              ElementsAre(".bazelrc:2 warning unused-switch --config=old"));
}

TEST(UndefinedConfig, ReadsScriptsDocsAndConfigure) {
  EXPECT_THAT(
      Findings({
          {".bazelrc", "build:cuda --define=a=1\nbuild --config=opt"},
          {".github/workflows/ci.yml", "run: >\n  bazel test //...\n  --config=tsan\n"},
          {"README.md", "Run `bazel build --config=nccl`, or with --config=cuda."},
          {"ci.sh", "bazelisk build \\\r\n  --config cuda \\\r\n  //... --config=\"asan\"\n"},
          {"configure.py",
           "\ndef info(name):\n  print('--config=%s' % name)\ninfo('cuda')\ninfo(\n  'numa')\n"
           "write('build:opt --copt=-O2')"},
      }),
      ElementsAre(".github/workflows/ci.yml:3 warning undefined-config --config=tsan",
                  "README.md:1 warning undefined-config --config=nccl",
                  "ci.sh:3 warning undefined-config --config=asan",
                  "configure.py:6 warning undefined-config --config=numa"));
}

TEST(UndefinedConfig, LeavesWhatIsNotOursOrNotAName) {
  EXPECT_THAT(Findings({
                  {"CHANGELOG.md", "Removed `bazel build --config=old`."},
                  {"a.sh",
                   "cmake --build . --config Release\nbazel build --config=$X --config=gpu_${Y} "
                   "--config=<name>\n"
                   "bazel --bazelrc=ci.rc build --config=ci\nbazel run :tool -- --config=app.ini\n"
                   "bazel build //... && pylint --config=strict\n"},
                  {"sub/ci.bazelrc", "build:own -c opt"},
                  {"sub/b.sh", "bazel build --config=own"},
              }),
              IsEmpty());
}

TEST(RcFiles, BadImportsAreFoundAtTheImport) {
  EXPECT_THAT(Findings({{".bazelrc",
                         "import %workspace%/a.rc\nimport %workspace%/gone.rc\ntry-import user.rc"},
                        {"a.rc", "\nimport %workspace%/.bazelrc"}}),
              ElementsAre(".bazelrc:2 warning missing-import", "a.rc:2 error config-cycle"));
}

}  // namespace
}  // namespace tfconfig
