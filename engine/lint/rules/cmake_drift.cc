// Where the CMake build and the Bazel build have come apart: an option of both has another default
// or another C macro in one, or nothing reads an option.
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/platform_sets.h"
#include "engine/lint/both_builds.h"
#include "engine/solver/configuration.h"

namespace tfconfig::lint {
namespace {

using options::Option;
using options::Pair;

// The two builds seldom have the same tests.
bool IsForTests(const options::ControlledMacro& macro) {
  const std::vector<std::string> words =
      WordsOf(absl::StrCat(macro.name, " ", macro.at.file->name()));
  return Contains(words, "test") || Contains(words, "tests");
}

class DriftFinder {
 public:
  explicit DriftFinder(BothBuilds& builds)
      : builds_(builds),
        context_(builds.context),
        survey_(builds.survey),
        mentions_(builds.mentions) {}

  void Run() {
    FindPlatforms();
    for (const Pair& pair : survey_.pairs) CheckPair(pair);
    for (const Option& option : survey_.cmake.options) {
      if (option.is_generated || cmake::IsReadByCmakeItself(option.name) ||
          mentions_.IsRead(option))
        continue;
      builds_.Report(option.at, absl::StrCat("nothing reads the CMake option ", option.name),
                     "use it, or remove it");
    }
  }

 private:
  void FindPlatforms() {
    for (const bazel::BuildPlatform& platform : context_.builds.platforms()) {
      if (platform.is_offered())
        in_bazel_ |=
            PlatformsWhere(survey_.table, [&](Platform row) { return row == platform.row; });
    }
    for (const cmake::Refusal& refusal : survey_.project.refusals)
      accepted_ &= (!refusal.when).Possible();
  }

  void CheckPair(const Pair& pair) {
    const Option& bazel = survey_.bazel.options[pair.bazel];
    const Option& cmake = survey_.cmake.options[pair.cmake];
    if (!bazel.is_read && cmake.is_generated) return;  // The rule unread-option knows more.
    if (!bazel.is_read && bazel.macros.empty() && bazel.name.find("//") == std::string::npos)
      builds_.Report(bazel.at, absl::StrCat("no select reads the Bazel option ", bazel.name),
                     "use it, or remove it", &cmake);
    for (const options::ControlledMacro& macro : cmake.macros) {
      if (IsForTests(macro) || mentions_.InBazel(macro.name)) continue;
      builds_.Report(
          macro.at,
          absl::StrCat("only CMake defines ", macro.name, ", for the option ", cmake.name),
          "define it in Bazel too, or the two builds compile different code", &bazel);
    }
    for (const options::ControlledMacro& macro : bazel.macros) {
      if (context_.generated.Holds(macro.at) || IsForTests(macro) || mentions_.InCmake(macro.name))
        continue;
      builds_.Report(
          macro.at,
          absl::StrCat("only Bazel defines ", macro.name, ", for the option ", bazel.name),
          "define it in CMake too, or the two builds compile different code", &cmake);
    }
    if (bazel.is_generated && cmake.is_generated) return;
    if (bazel.is_generated) survey_.bazel_defaults[pair.bazel] = CatalogueDefault(cmake.name);
    if (cmake.is_generated) survey_.cmake_defaults[pair.cmake] = CatalogueDefault(cmake.name);
    // A default that singles a platform out shows that CMake builds for it.
    const PlatformSet on = survey_.cmake_defaults[pair.cmake].Possible();
    const PlatformSet singled_out = (on & kUnlistedPlatform) != 0 ? ~on : on;
    const std::string& difference = differences_[cmake.self.variable()] =
        survey_.DefaultsInWords(pair, (in_bazel_ | singled_out) & accepted_);
    // A default that follows another option's differs for that one's reason.
    const auto is_cause = [&](int variable) {
      return variable != cmake.self.variable() && differences_[variable] == difference;
    };
    if (difference.empty() || std::ranges::any_of(cmake.default_on.Variables(), is_cause)) return;
    builds_
        .Report(cmake.is_generated ? bazel.at : cmake.at,
                absl::StrCat(cmake.name, " is ", difference), "give both builds the same default",
                cmake.is_generated ? &cmake : &bazel)
        .subject = absl::StrCat("the default of ", cmake.name);
  }

  // As in DefaultStates, with what it requires taken as met.
  Fact CatalogueDefault(const std::string& cmake_name) {
    const Catalogue& catalogue = *context_.input.catalogue;
    const Feature& feature = *std::ranges::find(catalogue.features, cmake_name,
                                                [](const Feature& f) { return f.names.cmake; });
    return survey_.diagram.On(PlatformsWhere(survey_.table, [&](Platform platform) {
      const Configuration plain = EvaluateDefaults(catalogue, platform);
      return Holds(catalogue, feature.default_on.condition, plain) &&
             Holds(catalogue, feature.meaning.fits_platform, plain);
    }));
  }

  BothBuilds& builds_;
  Context& context_;
  options::Survey& survey_;
  BuildMentions& mentions_;
  PlatformSet in_bazel_ = survey_.bazel.tested_platforms;  // And those that it offers.
  PlatformSet accepted_ = kEveryPlatform;                  // Those that CMake does not refuse.
  std::map<int, std::string> differences_;                 // By the variable of a CMake option.
};

void CheckCmakeDrift(Context& context) {
  CompareBuilds(context, [](BothBuilds& builds) { DriftFinder(builds).Run(); });
}

}  // namespace

extern const LintRule kCmakeDrift{"cmake-drift",
                                  "An option differs between CMake and Bazel, or nothing reads it",
                                  "Give the option the same default and the same C macros in both "
                                  "builds. Remove one that nothing reads.",
                                  CheckCmakeDrift};

}  // namespace tfconfig::lint
