#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "service/workspace/project.h"
#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

struct Fault {
  std::string yaml;
  std::string position;
  std::string words;  // In the message or the hint.
};

void ExpectEachAlone(const std::vector<Fault>& faults) {
  for (const Fault& fault : faults) {
    EXPECT_THAT(FaultsOf({{"tfconfig.yaml", fault.yaml}}),
                ElementsAre(AllOf(StartsWith("tfconfig.yaml:" + fault.position + ": "),
                                  HasSubstr(fault.words), Not(::testing::EndsWith("| ")))))
        << fault.yaml;
  }
}

std::string Parsed(const std::string& condition) {
  const Catalogue catalogue =
      CatalogueOf("features: {a: , b: , c: , y: }\nrules:\n- require: " + condition);
  return catalogue.TextOf(catalogue.rules.at(0).condition);
}

TEST(Load, NamesTheCauseOfBadYaml) {
  ExpectEachAlone({
      {"features:\n  a:\n    help: \"open\n  b:\n", "3:11", "never closed"},
      {"features:\n\ta:\n", "2:1", "tab"},
      {"features:\n  a:\n  a:\n", "3:3", "defined twice"},
      {"features:\n  a:\n    requires: !b\n", "3:15", "write 'not'"},
      {"features:\n  a:\n    requires: ! b\n", "3:15", "write 'not'"},
      {"features:\n  a:\n---\nfeatures:\n", "3:1", "one document"},
      {"  features:\n    a:\nrules:\n", "3:1", "indentation"},
      {"features: &x\n  a: *x\n", "2:6", "its own anchor"},
      {"features:\n  a:\n    help: Two: parts\n", "3:14", "in quotes"},
      {"features:\n  a:\n    help: \"C:\\users\"\n", "3:20", "single quotes"},
      {"features:\n  a:\n    help: caf\xE9\n", "3:11", "UTF-8"},
      {"platforms:\n  windows:\n    bazel: @x//:y\nfeatures:\n", "3:12", "single quotes"},
      {"```yaml\nfeatures:\n```\n", "1:1", "code fence"},
      {"format:\u00A01\nfeatures:\n", "1:7", "no-break space"},
      {"format: 1\rfeatures:\r  a: {}\r", "1:10", "carriage return"},
      {"include: [*.yaml]\n", "1:11", "single quotes"},
      {"features:\n<<<<<<< HEAD\n  a:\n=======\n  b:\n>>>>>>> x\n", "2:1", "merge conflict"},
      {"features: " + std::string(100, '['), "1:43", "nested"},
  });
}

TEST(Load, RefusesWhatABuildWouldMisread) {
  ExpectEachAlone({
      {"features:\n  a: {platforms: [not windows, not macos]}", "2:18",
       "not windows and not macos"},
      {"features:\n  a: {default: [not linux, not arm64]}", "2:16", "leaves out none"},
      {"supported: [not ios, not android]\nfeatures: {a: }", "1:12", "leaves out none"},
      {"features: {a: }\nprofiles:\n  linux: {enable: a}", "3:3", "by itself on that system"},
      {"features:\n  openbsd:", "2:3", "by itself on that system"},
      {"features:\n  a: {bazel: {disable: {config: macos}}}", "2:33", "by itself on that system"},
      {"features:\n  a: {c_macro: true}", "2:16", "C macro"},
      {"features:\n  a: {c_macro: inline}", "2:16", "C macro"},
      {"features:\n  a: {cmake: NULL_, c_macro: defined}", "2:30", "C macro"},
  });
}

TEST(Load, RefusesAnAliasBomb) {
  std::string yaml = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    absl::StrAppend(&yaml, "a", i, ": &a", i, " [");
    for (int j = 0; j < 9; ++j) absl::StrAppend(&yaml, "*a", i - 1, ",");
    yaml += "]\n";
  }
  EXPECT_THAT(FaultsOf({{"tfconfig.yaml", yaml}}), ElementsAre(HasSubstr("aliases expand")));
}

TEST(Load, ChecksAgainstTheSchema) {
  ExpectEachAlone({
      {"", "1:1", "no 'features'"},
      {"format: 2\nnovelty: 1\n", "1:9", "newer tfconfig"},
      {"featurs:\n", "1:1", "did you mean 'features'"},
      {"features:\n  a:\n    require: b\n", "3:5", "did you mean 'requires'"},
      {"features:\n  a: {default:true}\n", "2:7", "space after the colon"},
      {"features: [a, b]\n", "1:11", "without '-'"},
      {"features:\n  a: true\n", "2:6", "'a: {default: true}'"},
      {"features:\n  a: {help: x, y and z}\n", "2:16", "comma in quotes"},
      {"features:\n  a:\n    default:\n  b:\n", "3:5", "needs a value"},
      {"features:\n  a: {help: é, manual: maybe}\n", "2:24", "true or false"},
      {"features:\nrules: {require: linux}\n", "2:8", "a list"},
      {"features:\nrules:\n- message: x\n", "3:3", "no 'require'"},
      {"features:\nbazel: {switches: flags}\n", "2:19", "did you mean 'flag'"},
      {"features:\nbazel: {version: latest}\n", "2:18", "not a Bazel version"},
      {"features:\ncmake: {prefix: A-}\n", "2:17", "C macro"},
      {"features: {a: }\nprofiles: {p: {platform: linx}}\n", "2:26", "did you mean 'linux'"},
  });
}

TEST(Load, PointsIntoConditions) {
  const std::string start = "features:\n  cuda:\n  a:\n    ";
  ExpectEachAlone({
      {start + "requires: linux and cdua", "4:25", "did you mean 'cuda'"},
      {start + "requires: 'linux and cdua'", "4:26", "did you mean 'cuda'"},
      {start + "requires: >\n      linux and\n      cdua\n", "6:7", "did you mean 'cuda'"},
      {start + "requires: cuda && linux", "4:20", "write 'and'"},
      {start + "requires: cuda AND linux", "4:20", "write 'and'"},
      {start + "requires: (cuda", "4:20", "')' should follow"},
      {start + "requires: [cuda, linux]", "4:15", "all of these or any"},
      {start + "platforms: [linux, cuda]", "4:24", "is a feature"},
      {start + "conflicts: [a]", "4:17", "itself"},
      {start + "requires: " + std::string(5000, '(') + "cuda", "4:80", "nested"},
      {start + "default: a", "4:14", "cycle: a -> a"},
      {"features:\n  x: {requires: a}\n  a: {requires: b}\n  b: {default: a}", "3:17",
       "a -> b -> a"},
  });
}

TEST(Load, RefusesNamesThatCollideOrCannotBeWritten) {
  ExpectEachAlone({
      {"features: {nccl: , nonccl: }", "1:20", "share the Bazel config 'nonccl'"},
      {"features: {a-b: , a_b: }", "1:19", "would share"},
      {"features: {Zip: , zip: }", "1:19", "share the CMake option 'ENABLE_ZIP'"},
      {"features: {a: , no_a_support: }", "1:17", "share the Bazel target"},
      {"features: {a: , b: {bazel: {macro: if_a}}}", "1:36", "share the Starlark macro"},
      {"features: {a: , b: {c_macro: ENABLE_A}}", "1:30", "share the C macro"},
      {"features: {check: }", "1:12", "reserved word"},
      {"features: {a: }\nprofiles: {noa: }", "1:12", "a profile"},
      {"features: {windows: }", "1:12", "is a platform"},
      {"features: {a: , b: {bazel: {enable: {options: --config=a}}}}", "1:47",
       "switches a in Bazel alone"},
      {"features: {a: , b: {bazel: {disable: {options: --define=no_a_support=true}}}}", "1:48",
       "switches a"},
      {"cmake: {prefix: ''}\nfeatures: {unix: }", "2:12", "reserved word"},
      {"features: {or: }", "1:12", "reserved"},
      {"features: {'a b;$': }", "1:12", "cannot name a feature"},
      {"cmake: {prefix: ''}\nfeatures: {test: }", "2:12", "reserved word"},
      {"features: {a: {bazel: {enable: {options: [--copt=a,b]}}}}", "1:52", "commas in quotes"},
      {"features: {a: {bazel: {enable: {options: \"--copt=C:\\new\"}}}}", "1:42", "single quotes"},
  });
}

TEST(Load, RefusesProbesThatNoBuildCouldAnswer) {
  const std::string start = "features: {a: }\nprobes:\n  ";
  ExpectEachAlone({
      {start + "p: {cmake: ZLIB}", "3:14", "{package: ZLIB}"},
      {start + "p: {cmake: {package: ZLIB >= 1}}", "3:24", "ZLIB 1.2 for that version"},
      {start + "p: {cmake: {components: x}}", "3:15", "needs 'package'"},
      {start + "p: {cmake: {header: <a.h>}}", "3:23", "without < >"},
      {start + "p: {cmake: {compiler_at_least: {gnu: 5}}}", "3:35", "gcc, clang"},
      {start + "p: {bazel: cond}", "3:14", "absolute Bazel label"},
      {start + "a:", "3:3", "it is a feature"},
      {"probes: {p: }\nfeatures: {a: {platforms: p}}", "2:27", "under 'requires'"},
  });
}

TEST(Load, RefusesWhatOneBuildCouldNotDo) {
  ExpectEachAlone({
      {"features: {a: {builds: cmake}, b: {requires: a}}", "1:46", "which Bazel does not have"},
      {"features: {a: {builds: []}}", "1:16", "in no build"},
      {"features: {a: {builds: cmake}, b: {builds: bazel}}\nrules: [{require: a or b}]", "2:19",
       "a rule for each build"},
      {"features: {a: {unmet: ignore, conflicts: b}, b: }", "1:42", "cannot be in a conflict"},
      {"features: {a: {brings: {libraries: ZLIB::ZLIB}}}", "1:36", "under 'bazel' or 'cmake'"},
      {"features: {a: {brings: {defines: -DX}}}", "1:34", "without -D"},
      {"features: {a: {bazel: {enable: {value: 2}}}}", "1:33", "label of an existing flag"},
      {"features: {a: {bazel: {flag: //x:y}}, b: {bazel: {flag: //x:y}}}", "1:57", "would share"},
      {"header: x.h\nfeatures: {config: }", "1:1", "would share the Bazel target"},
      {"header: ../x.h\nfeatures: {a: }", "1:9", "as #include has it"},
      {"features: {a: {c_macro: {if_off: none}}}", "1:34", "a number, or undefined"},
  });
}

TEST(Load, RefusesSettingsThatTheBuildsCouldNotDecide) {
  const std::string start = "settings: {s: {choices: [a, b], default: a}}\n";
  ExpectEachAlone({
      {start + "features: {f: {requires: s == c}}", "2:31", "not a choice of s"},
      {start + "features: {f: {requires: s}}", "2:26", "as in s == a"},
      {start + "profiles: {p: {set: {s: c}}}", "2:25", "not among the choices"},
      {"settings: {s: {detect: python}}\nfeatures: {f: {requires: s.version >= 3}}", "2:26",
       "configure: limits:"},
      {"settings: {s: {choices: {a: {cmake: X}, b: {cmake: X}}, default: a}}", "1:41",
       "two choices as 'X'"},
      {"settings: {s: {type: number, default: 1, c_macro: S}}", "1:51", "needs a config header"},
      {"settings: {s: {type: number, default: 1, min: 5, max: 2}}", "1:55", "less than 'min'"},
      {"settings: {s: {type: label, default: foo}}", "1:38", "absolute Bazel label"},
  });
}

TEST(Load, KeepsOutputsInTheirPlace) {
  const std::string start = "features:\noutputs: ";
  ExpectEachAlone({
      {start + "{cmake: ../x.cmake}", "2:18", "outside"},
      {start + "{cmake: /etc/x}", "2:18", "outside"},
      {start + "{help: .git/hooks/pre-commit}", "2:17", "outside"},
      {start + "{help: tfconfig.yaml}", "2:17", "another job"},
      {start + "{help: true}", "2:17", "path of a file"},
      {start + "{build: x/rules.txt}", "2:18", "BUILD.bazel"},
      {start + "{build: x/BUILD}\nbazel: {package: //y}", "2:18", "not in the package //y"},
      {start + "{build: false}", "2:18", "'bzl: false'"},
  });
  EXPECT_EQ(CatalogueOf(start + "{build: a/b/BUILD}").FindOutput(OutputKind::kBzl)->path,
            "a/b/features.bzl");
}

TEST(Load, ReportsAllFaultsOfAllFilesInOneRun) {
  EXPECT_THAT(
      FaultsOf({{"tfconfig.yaml", "include: [f/*.yaml]\nfeatures:\n  a: {hepl: x, requires: zz}\n"},
                {"f/one.yaml", "features:\n  a:\n  b: {manual: 7, platforms: windoze}\n"}}),
      ElementsAre(StartsWith("f/one.yaml:3:15"), StartsWith("f/one.yaml:3:29"),
                  StartsWith("tfconfig.yaml:3:3: 'a' is defined twice"),
                  StartsWith("tfconfig.yaml:3:7")));
}

TEST(Load, DoesNotBlameNamesThatAnUnreadableFileMayDefine) {
  EXPECT_THAT(FaultsOf({{"tfconfig.yaml", "include: cdua.yaml\nfeatures: {a: {requires: cuda}}"},
                        {"cuda.yaml", ""}}),
              ElementsAre(AllOf(StartsWith("tfconfig.yaml:1:10"), HasSubstr("'cuda.yaml'?"))));
}

TEST(Load, IncludesInByteOrderAndEachFileOnce) {
  const FakeHost host(Files{
      {"tfconfig.yaml", "features: {own: }\ninclude: ['**/*.yaml', f/a.yaml]"},
      {"tfconfig.local.yaml", "requests: {a: on}"},
      {"f/a.yaml", "features: {a: }"},
      {"f/B.yaml", "features: {b: }\ninclude: ../g/c.yml"},
      {"f/.hidden.yaml", "nonsense"},
      {"g/c.yml", "features: {c: }"},
  });
  Diagnostics diagnostics;
  EXPECT_THAT(LoadCatalogue({&host, "/w", "tfconfig.yaml"}, diagnostics).value().FeatureNameList(),
              ElementsAre("c", "b", "a", "own"));
  EXPECT_THAT(
      FaultsOf({{"tfconfig.yaml", "include: a.yaml"}, {"a.yaml", "include: tfconfig.yaml"}}),
      ElementsAre(StartsWith("a.yaml:1:10: include cycle")));
}

TEST(Load, ReadsConditionsWithTheUsualPrecedence) {
  EXPECT_EQ(Parsed("a or b and not c implies y implies a"),
            "(a or (b and not c)) implies (y implies a)");
  EXPECT_EQ(Parsed("not (a or darwin) and exactly_one(a, b or c)"),
            "not (a or macos) and exactly_one(a, b or c)");
  EXPECT_EQ(Parsed("y and Yes and linux_aarch64"), "y and linux_arm64");
}

TEST(Load, TakesTheFirstDeclaredFeatureThatIsReady) {
  EXPECT_THAT(CatalogueOf("features: {a: {requires: c}, b: {default: d}, c: , d: , e: }").order,
              ElementsAre(2, 0, 3, 1, 4));
}

TEST(Load, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = "features:\n  a:\n    help: Café\n    default: true\n";
  std::string utf16 = "\xFF\xFE";
  for (const char16_t c : std::u16string(u"features:\r\n  a: {help: Café, default: on}\r\n")) {
    utf16 += {static_cast<char>(c), static_cast<char>(c >> 8)};
  }
  for (const std::string& yaml : {
           "\xEF\xBB\xBF" + clean,
           "---\n" + clean + "...\n",
           utf16,
           std::string("features:\r\n  a:\r\n    help: |\r\n      Café\r\n    default: YES"),
           std::string(R"({"features": {"a": {"help": "Caf\u00e9", "default": true}}})"),
           std::string("features:\n  b: &x {help: Café, default: no}\n  a: {<<: *x, default: On}"),
       }) {
    const Catalogue catalogue = CatalogueOf(yaml);
    EXPECT_EQ(catalogue.features.back().help, "Café") << yaml;
    EXPECT_EQ(catalogue.features.back().default_on.condition, Constant(true)) << yaml;
  }
}

TEST(Platforms, TakeAliasesAndCanBeExtended) {
  const Catalogue catalogue =
      CatalogueOf("features:\nplatforms: {haiku_mips: , haiku: {kind: os}, mips: {kind: cpu}}");
  const PlatformTable& table = catalogue.platforms;
  const auto find = [&](string_view name) {
    const auto platform = table.Find(name, table.OfMachine({"Linux", "aarch64"}));
    return platform ? table.NameOf(*platform) : "unknown";
  };
  EXPECT_EQ(find("Linux"), "linux_arm64");
  EXPECT_EQ(find("WINDOWS"), "windows_x86_64");
  EXPECT_EQ(find("darwin-AArch64"), "macos_arm64");
  EXPECT_EQ(find("android-arm64-v8a"), "android_arm64");
  EXPECT_EQ(find("x64_windows"), "windows_x86_64");
  EXPECT_EQ(find("haiku"), "haiku_mips");
  EXPECT_EQ(find("x86_64"), "unknown");
  EXPECT_EQ(table.NameOf(table.OfMachine({"Plan9", "amd64"})), "other_x86_64");
}

TEST(Load, AConditionMayNameAChoiceThatOnlyAFileLists) {
  const auto faults = [](const std::string& more) {
    return FaultsOf({{"tfconfig.yaml", "features:\nsettings:\n  a: {type: list, choices: [x]" +
                                           more + "}\n  b: {when: a == y}\n"}});
  };
  EXPECT_THAT(faults(""), ::testing::ElementsAre(::testing::HasSubstr("not a choice of a")));
  EXPECT_THAT(faults(", choices_from: more.txt"), ::testing::IsEmpty());
}

}  // namespace
}  // namespace tfconfig
