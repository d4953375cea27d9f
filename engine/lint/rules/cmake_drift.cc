// Where the CMake build and the Bazel build have come apart: an option or a C macro that only one
// has, an option that nothing reads, or defaults that differ.

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/builds/options/names.h"
#include "engine/builds/options/survey.h"
#include "engine/lint/build_mentions.h"
#include "engine/lint/context.h"
#include "engine/solver/configuration.h"

namespace tfconfig::lint {
namespace {

using options::Option;
using options::Pair;

// In Bazel such things are a matter of which targets and flags one names, and need no option.
bool IsAboutBuilding(const Option& option) {
  return option.macros.empty() && options::IsAboutBuilding(option.name);
}

class DriftFinder {
 public:
  DriftFinder(Context& context, const std::string& folder)
      : context_(context),
        top_file_(JoinPath(folder, "CMakeLists.txt")),
        survey_(context.host, context.input.workspace, folder, options::BazelInput(context),
                context.input.owns_catalogue ? context.input.catalogue : nullptr),
        mentions_(context, survey_) {}

  void Run() {
    const cmake::Project& project = survey_.project;
    for (const Remark& error : project.errors)
      context_.ReportAs(kSyntaxError, Severity::kError, error);
    if (project.was_cut_short)
      context_.ReportAs(kNotChecked, Severity::kWarning, project.gaps.back());
    // What a file that was not read would define is unknown.
    if (!project.errors.empty() || project.was_cut_short) return;
    std::set<const Option*> paired;
    for (const Pair& pair : survey_.pairs) {
      paired.insert({&survey_.bazel.options[pair.bazel], &survey_.cmake.options[pair.cmake]});
      CheckPair(pair);
    }
    for (const Option& option : survey_.cmake.options)
      CheckCmakeOption(option, paired.contains(&option));
    const std::set<std::string> declared_alone = DefinesOfBazelAlone();
    for (const Option& option : survey_.bazel.options) {
      if (paired.contains(&option) || option.is_generated || IsVendored(option.at.file->name()) ||
          IsAboutBuilding(option) || declared_alone.contains(option.name))
        continue;
      Report(option.at, absl::StrCat("only Bazel has the option ", option.name),
             "add it to CMake, or accept the difference with --update-baseline");
    }
  }

 private:
  Finding& Report(const Location& at, std::string message, std::string help,
                  const Option* other = nullptr) {
    Finding& finding = context_.Report(Severity::kWarning, at, std::move(message), std::move(help));
    finding.shares_place = true;
    finding.causes.push_back(top_file_);
    if (other != nullptr)
      finding.diagnostic.related.push_back(
          {other->at, absl::StrCat("the other build's option, ", other->name)});
    return finding;
  }

  // The defines that the catalogue keeps out of CMake, or has as former names.
  std::set<std::string> DefinesOfBazelAlone() const {
    std::set<std::string> defines;
    if (!context_.input.owns_catalogue) return defines;
    const auto add = [&](const FeatureNames& names) {
      defines.insert({names.on.define, names.off.define});
    };
    for (const Feature& feature : context_.input.catalogue->features) {
      if (!feature.builds.cmake) add(feature.names);
      for (const FormerName& former : feature.former_names) add(former.names);
    }
    return defines;
  }

  void CheckCmakeOption(const Option& option, bool is_paired) {
    if (option.is_generated || cmake::IsReadByCmakeItself(option.name)) return;
    const bool has_bazel = !context_.loaded.files().empty();
    if (!option.is_read && !mentions_.InOtherCmakeFiles(option.name)) {
      Report(option.at, absl::StrCat("nothing reads the CMake option ", option.name),
             "use it, or remove it");
    } else if (has_bazel && !is_paired && !IsAboutBuilding(option)) {
      Report(option.at, absl::StrCat("only CMake has the option ", option.name),
             "add it to Bazel, or accept the difference with --update-baseline");
    }
  }

  void CheckPair(const Pair& pair) {
    const Option& bazel = survey_.bazel.options[pair.bazel];
    const Option& cmake = survey_.cmake.options[pair.cmake];
    if (!bazel.is_read && cmake.is_generated) return;  // The rule unread-option knows more.
    if (!bazel.is_read && bazel.macros.empty() && bazel.name.find("//") == std::string::npos)
      Report(bazel.at, absl::StrCat("no select reads the Bazel option ", bazel.name),
             "use it, or remove it", &cmake);
    for (const options::ControlledMacro& macro : cmake.macros) {
      if (mentions_.InBazel(macro.name)) continue;
      Report(macro.at,
             absl::StrCat("only CMake defines ", macro.name, ", for the option ", cmake.name),
             "define it in Bazel too, or the two builds compile different code", &bazel);
    }
    for (const options::ControlledMacro& macro : bazel.macros) {
      if (context_.generated.Holds(macro.at) || mentions_.InCmake(macro.name)) continue;
      Report(macro.at,
             absl::StrCat("only Bazel defines ", macro.name, ", for the option ", bazel.name),
             "define it in CMake too, or the two builds compile different code", &cmake);
    }
    if (bazel.is_generated && cmake.is_generated) return;
    if (bazel.is_generated) survey_.bazel_defaults[pair.bazel] = CatalogueDefault(cmake.name);
    if (cmake.is_generated) survey_.cmake_defaults[pair.cmake] = CatalogueDefault(cmake.name);
    const std::string& difference = differences_[cmake.self.variable()] =
        survey_.DefaultsInWords(pair);
    // A default that follows another option's differs for that one's reason.
    const auto is_cause = [&](int variable) {
      return variable != cmake.self.variable() && differences_[variable] == difference;
    };
    if (difference.empty() || std::ranges::any_of(cmake.default_on.Variables(), is_cause)) return;
    Report(cmake.is_generated ? bazel.at : cmake.at, absl::StrCat(cmake.name, " is ", difference),
           "give both builds the same default", cmake.is_generated ? &cmake : &bazel)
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

  Context& context_;
  std::string top_file_;
  options::Survey survey_;
  BuildMentions mentions_;
  std::map<int, std::string> differences_;  // By the variable of a CMake option.
};

void CheckCmakeDrift(Context& context) {
  std::optional<std::string> folder = context.input.cmake_folder;
  if (!folder) folder = options::FindCmakeFolder(context.loaded.tree());
  try {
    if (folder) DriftFinder(context, *folder).Run();
  } catch (const PastCap& cap) {
    context.ReportAs(kNotChecked, Severity::kWarning, {cap.place, cap.message});
  }
}

}  // namespace

extern const LintRule kCmakeDrift{
    "cmake-drift", "The CMake and Bazel builds differ in an option, a C macro or a default",
    CheckCmakeDrift};

}  // namespace tfconfig::lint
