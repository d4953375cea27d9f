#include "tests/support/configure.h"

#include <gmock/gmock.h>

#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kCatalogue = R"(
env: {prefix: WITH_}
features:
  gpu: {conflicts: [tiny]}
  fast_gpu: {requires: gpu}
  tiny:
  docs: {default: true}
profiles:
  small: {enable: tiny}
settings:
  python: {detect: python, env: PYTHON, default: /opt/python}
  level: {type: number, env: [LEVEL, OLD_LEVEL], default: 1, bazel: "build --define=level=${value}"}
  label: {default: "level-${level}", cmake: {LABEL: "${value}"}}
  compiler: {detect: gcc, when: gpu, env: GPU_CC}
configure:
  dependent: fast_gpu
  limits:
    - require: gpu implies compiler.version >= 9.10
)";

class Configuring : public testing::Test {
 protected:
  Configuring() {
    host.environment["PATH"] = "/bin";
    host.PutProgram("/bin/python3", "Python 3.11.2");
    host.PutProgram("/bin/gcc", "gcc (GCC) 12.2.0");
    for (const char* path : {"/opt/python", "/saved/python", "/env/python", "/flag/python"}) {
      host.PutProgram(path, "Python 3.12.0");
    }
  }

  std::string Rc() const { return host.Get(".tf_configure.bazelrc"); }
  std::string Saved() const { return host.Get("tfconfig.local.yaml"); }

  api::Report RunWhy(const std::string& name) {
    api::WhyRequest request;
    request.set_feature(name);
    return Why(host, request);
  }

  FakeHost host{{{"tfconfig.yaml", kCatalogue}}};
};

TEST_F(Configuring, EachSourceBeatsTheNext) {
  host.environment["PATH"] = "";
  EXPECT_EQ(ValueOf(RunConfigure(host), "python"), "/opt/python");
  EXPECT_THAT(host.ran, IsEmpty()) << "a program that the catalogue names is not run";
  host.environment["PATH"] = "/bin";
  EXPECT_EQ(ValueOf(RunConfigure(host), "python"), "/bin/python3");
  ASSERT_TRUE(RunSet(host, "PYTHON=/saved/python").ok());
  EXPECT_EQ(ValueOf(RunConfigure(host), "python"), "/saved/python");
  host.environment["PYTHON"] = "/env/python";
  EXPECT_EQ(ValueOf(RunConfigure(host), "python"), "/env/python");
  const api::Explanation why = RunWhy("PYTHON").explanation();
  EXPECT_THAT(why.steps(0).text(), HasSubstr("python is /env/python: from PYTHON"));
  EXPECT_THAT(why.steps(1).text(), HasSubstr("beats your saved value, /saved/python"));
  EXPECT_EQ(ValueOf(RunConfigure(host, {"python=/flag/python"}), "python"), "/flag/python");
}

TEST_F(Configuring, AVariableCountsUntilTheNextRun) {
  host.environment.insert({{"WITH_GPU", "1"}, {"OLD_LEVEL", "3"}});
  ASSERT_TRUE(RunConfigure(host).ok());
  host.environment.erase("WITH_GPU");
  host.environment.erase("OLD_LEVEL");
  host.ran.clear();
  EXPECT_THAT(EnabledIn(RunDisable(host, "docs")), ElementsAre("gpu"));
  EXPECT_THAT(Rc(), HasSubstr("--define=level=3"));
  EXPECT_THAT(host.Get(".tf_configure.cmake"), HasSubstr("(LABEL \"level-3\")"));
  EXPECT_THAT(RunWhy("gpu").explanation().steps(0).text(), HasSubstr("WITH_GPU=1 asked for it"));
  EXPECT_THAT(host.ran, IsEmpty());

  EXPECT_THAT(EnabledIn(RunConfigure(host)), IsEmpty());
  EXPECT_THAT(Rc(), HasSubstr("--define=level=1"));
  EXPECT_THAT(Saved(), Not(HasSubstr("gpu")));
}

TEST_F(Configuring, ACommandBeatsTheRememberedEnvironment) {
  host.environment.insert({{"WITH_GPU", "1"}, {"LEVEL", "3"}});
  ASSERT_TRUE(RunConfigure(host).ok());
  EXPECT_EQ(RunEnable(host, "tiny").refusal().fixes(0).command(), "tfconfig reset gpu");
  EXPECT_THAT(Said(RunReset(host, "gpu")), HasSubstr("gpu no longer follows WITH_GPU=1"));
  EXPECT_TRUE(RunEnable(host, "tiny").ok());
  EXPECT_EQ(ValueOf(RunSet(host, "level=4"), "level"), "4");
  EXPECT_EQ(ValueOf(RunReset(host, "level"), "level"), "1");
}

TEST_F(Configuring, OtherCommandsSayWhenItMustRunAgain) {
  ASSERT_TRUE(RunConfigure(host).ok());
  EXPECT_THAT(RulesIn(RunDisable(host, "docs")), IsEmpty());
  EXPECT_THAT(Said(RunEnable(host, "gpu")), HasSubstr("compiler has yet to be looked up"));
  EXPECT_THAT(RulesIn(RunCheck(host)), Contains("needs-configure"));
  ASSERT_TRUE(RunConfigure(host).ok());
  EXPECT_THAT(RulesIn(RunCheck(host)), Not(Contains("needs-configure")));
  EXPECT_THAT(Said(RunSet(host, "python=/opt/python")),
              HasSubstr("python has yet to be looked up"));
}

TEST_F(Configuring, AnImpossibleRequestNamesItsVariable) {
  host.environment.insert({{"WITH_GPU", "1"}, {"WITH_TINY", "yes"}});
  const api::Report report = RunConfigure(host);
  EXPECT_EQ(report.exit_code(), 1);
  EXPECT_THAT(Said(report), HasSubstr("WITH_TINY=yes asked for tiny"));
  EXPECT_THAT(Said(report), HasSubstr("unset WITH_GPU"));
  EXPECT_THAT(host.written, IsEmpty());
}

TEST_F(Configuring, VariablesThatDoNothingAreNamed) {
  host.environment.insert({{"WITH_FAST_GPU", "1"}, {"GPU_CC", "/nowhere"}, {"WITH_TINNY", "1"}});
  const api::Report report = RunConfigure(host);
  EXPECT_THAT(EnabledIn(report), ElementsAre("docs"));
  EXPECT_THAT(Said(report), HasSubstr("WITH_FAST_GPU=1 is set, but not used"));
  EXPECT_THAT(Said(report), HasSubstr("GPU_CC is set, but not used\nthat needs: gpu"));
  EXPECT_THAT(Said(report), HasSubstr("did you mean 'WITH_TINY'?"));
}

TEST_F(Configuring, AllBadValuesAreReportedInOneRun) {
  host.environment.insert({{"PYTHON", "/nowhere"}, {"LEVEL", "high"}});
  const api::Report report = RunConfigure(host);
  EXPECT_EQ(report.exit_code(), 2);
  EXPECT_THAT(Said(report), HasSubstr("PYTHON: /nowhere does not exist"));
  EXPECT_THAT(Said(report), HasSubstr("LEVEL: 'high' is not a number"));
  for (const char* bad : {"level=", "level", "level=x", "levl=1", "gpu=1", "label=a\nb"}) {
    EXPECT_EQ(RunSet(host, bad).exit_code(), 2) << bad;
  }
  EXPECT_THAT(host.written, IsEmpty());
}

TEST_F(Configuring, VersionsCompareAsNumbers) {
  host.environment["WITH_GPU"] = "1";
  host.PutProgram("/bin/gcc", "gcc (GCC) 9.2.0");
  const api::Report report = RunConfigure(host);
  EXPECT_EQ(report.exit_code(), 1);
  EXPECT_THAT(Said(report), HasSubstr("compiler.version is 9.2.0"));
  host.PutProgram("/bin/gcc", "gcc (GCC) 9.10.1");
  EXPECT_TRUE(RunConfigure(host).ok());
}

TEST_F(Configuring, AProfileStandsInForTheSavedRequestsUntilTheNextRun) {
  ASSERT_TRUE(RunEnable(host, "gpu").ok());
  api::ConfigureRequest request;
  request.mutable_what_if()->set_profile("small");
  EXPECT_THAT(EnabledIn(RunConfigure(host, {}, request)), ElementsAre("tiny", "docs"));
  EXPECT_THAT(EnabledIn(RunCheck(host)), ElementsAre("tiny", "docs"));
  EXPECT_THAT(EnabledIn(RunConfigure(host)), ElementsAre("gpu", "docs"));
}

TEST_F(Configuring, TheUsersPartOfTheSavedFileStays) {
  for (const std::string own :
       {"# mine\r\nsettings:\r\n  level: 2  # two\r\n  gone: 'it''s'\r\n",
        "\xEF\xBB\xBFrequests: {docs: off}\nsettings: {level: \"2\", gone: [a, b]}",
        R"({"settings": {"level": "2", "gone": "x"}})",
        "found:\n  settings: {}\n# below\nsettings:\n  gone:\n    - a\n  level: 2\n"}) {
    host.Put("tfconfig.local.yaml", own);
    EXPECT_EQ(ValueOf(RunConfigure(host), "level"), "2") << own;
    const std::string once = Saved();
    EXPECT_THAT(Said(RunConfigure(host)), HasSubstr("no setting 'gone'"));
    EXPECT_EQ(Saved(), once);
    for (const char* kept : {"# mine\r\n", "# two", "'it''s'", "# below", "[a, b]"}) {
      EXPECT_EQ(once.find(kept) == std::string::npos, own.find(kept) == std::string::npos) << once;
    }
    EXPECT_EQ(ValueOf(RunSet(host, "label=a: \"b\" \\ #c"), "label"), "a: \"b\" \\ #c") << once;
    EXPECT_EQ(ValueOf(RunSet(host, "label=null"), "label"), "null");
    EXPECT_TRUE(RunReset(host, "gone").ok()) << Saved();
    EXPECT_THAT(Saved(), Not(HasSubstr("gone")));
  }
}

TEST_F(Configuring, LoneCarriageReturnsAreNamed) {
  host.Put("tfconfig.local.yaml", "# mine\rsettings:\r  level: 3\r");
  EXPECT_THAT(Said(RunConfigure(host)), HasSubstr("lone carriage return"));
}

TEST_F(Configuring, OnlyTheBazelrcOfAnotherToolIsReplaced) {
  host.Put(".tf_configure.bazelrc", "build --config=old\n");
  host.Put(".tf_configure.cmake", "set(MINE 1)\n");
  EXPECT_THAT(RulesIn(RunConfigure(host)), ElementsAre("foreign-file"));
  host.Remove(".tf_configure.cmake");
  EXPECT_TRUE(RunConfigure(host).ok());
  EXPECT_THAT(Rc(), Not(HasSubstr("old")));
}

TEST_F(Configuring, ACatalogueNeedsConsentToTouchOtherFiles) {
  host.Put("notes/a.txt", "mine");
  for (const char* effect : {"delete: {notes: .txt}", "scripts: {notes/a.txt: x}",
                             "links: {notes/a.txt: ../tfconfig.yaml}",
                             "edits: [{file: notes/a.txt, from: mine, to: yours}]"}) {
    host.Put("tfconfig.yaml", absl::StrCat("features: {}\nconfigure: {effects: [{", effect, "}]}"));
    EXPECT_THAT(RulesIn(RunConfigure(host)), ElementsAre("foreign-file")) << effect;
  }
  api::ConfigureRequest request;
  request.set_force(true);
  EXPECT_TRUE(RunConfigure(host, {}, request).ok());
  EXPECT_EQ(host.Get("notes/a.txt"), "yours");
}

TEST_F(Configuring, ACatalogueCannotHaveAProgramOfTheWorkspaceRun) {
  host.PutProgram("kit/bin/nvcc", "Cuda compilation tools, release 12.4");
  host.Put("tfconfig.yaml",
           "features: {}\nsettings: {kit: {detect: cuda, inputs: {roots: /w/kit}}}");
  EXPECT_THAT(Said(RunConfigure(host)), HasSubstr("only the catalogue names it"));
  host.Put("tfconfig.yaml",
           "features: {}\nsettings:\n  python: {detect: python, default: /opt/python}\n"
           "  library: {detect: python_library}");
  host.environment["PATH"] = "";
  EXPECT_FALSE(RunConfigure(host).ok());
  EXPECT_THAT(host.ran, IsEmpty());
}

TEST(SettingsInACatalogue, FaultsAreLocated) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"settings: {a: {type: flag}}", "2:22: 'type' cannot be 'flag' | did you mean 'flags'?"},
      {"settings: {a: {detect: cudn}}", "2:24: 'detect' cannot be 'cudn'"},
      {"settings: {a: {detect: cuda, inputs: {root: x}}}", "2:39: the detector cuda has no input"},
      {"settings: {a: {type: version, default: new}}", "2:40: 'new' is not a version"},
      {"settings: {a: {choices: [x, y], default: z}}", "2:42: 'z' is not among the choices"},
      {"settings: {a: {when: b}, b: }", "2:22: b has no value yet"},
      {"settings: {a: {bazel: 'build --x=${valeu}'}}", "2:34: unknown setting 'valeu'"},
      {"settings: {a: {bazel: --define=x=1}}", "2:23: this is not a line of a bazelrc"},
      {"settings: {a: {detect: gcc}, b: {when: a.verison > 1}}", "2:40: a has no fact 'verison'"},
      {"settings: {a: , b: {when: a >= new}}", "2:32: expected a version or a number"},
      {"settings: {a: {when: host.os == linus}}", "2:33: unknown os 'linus'"},
      {"settings: {f: }", "2:12: 'f' cannot name a setting: it is a feature"},
      {"settings: {a: {env: ENABLE_F}}", "2:21: ENABLE_F is already the variable of f"},
      {"settings: {a: }\nrules: [{require: a}]", "3:19: builds cannot check a"},
      {"configure: {effects: [{scripts: {../x: y}}]}", "2:34: '../x' is not among the workspace's"},
      {"configure: {effects: [{links: {.git/hooks/x: y}}]}", "2:32: '.git/hooks/x' is not among"},
  };
  for (const auto& [yaml, fault] : cases) {
    EXPECT_THAT(FaultsOf({{"tfconfig.yaml", "features: {f: }\n" + yaml}}),
                ElementsAre(HasSubstr(fault)))
        << yaml;
  }
}

}  // namespace
}  // namespace tfconfig
