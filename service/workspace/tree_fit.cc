#include "service/workspace/tree_fit.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {
namespace {

constexpr string_view kOverruledRule = "overruled";
constexpr string_view kUsualCrosstool = "--crosstool_top=@bazel_tools//tools/cpp:toolchain";

// Something that Bazel does not get as it is meant.
struct Gap {
  std::string subject;  // "xla cannot be on"
  std::string rival;    // The option that is in its way, if there is one.
  std::vector<std::string> correction;
  Severity severity = Severity::kError;
};

class Fitter {
 public:
  Fitter(const Project& project, const Configuration& solution,
         const std::vector<SettingLine>& settings, const std::vector<FeatureId>& left_out,
         LocalRcLines& lines)
      : project_(project),
        catalogue_(project.catalogue),
        solution_(solution),
        settings_(settings),
        left_out_(left_out),
        lines_(lines) {}

  std::vector<Diagnostic> Fit() {
    Reread();
    const BazelCommand command = CommandFor(project_, *rc_, solution_.platform);
    // The platform's config is named on the command line, and so beats every plain line.
    Correct({command.host_os}, command);
    if (!command.config.empty()) Correct(command, command);
    std::vector<Diagnostic> misfits = Mapped(GapsIn(command), [&](const Gap& gap) {
      return Diagnostic{
          gap.severity, std::string(kOverruledRule), rc_->PlaceOf(gap.rival, command),
          absl::StrCat(gap.subject, gap.rival.empty()
                                        ? ": no option is known to bring that about here"
                                        : ": this gives Bazel " + Printable(gap.rival)),
          absl::StrCat("nothing in ", catalogue_.local_bazelrc,
                       " can undo it, so change that line or the request")};
    });
    if (project_.TargetBazel().TakesRepoEnvEverywhere()) RepeatForQuery({command.host_os});
    return misfits;
  }

 private:
  void Reread() {
    rc_ = ReadOwnRc(project_, EmitLocalBazelrc(catalogue_, solution_.platform, lines_));
  }

  // Closes the gaps that both commands have, with lines that apply to the first.
  void Correct(const BazelCommand& at, const BazelCommand& command) {
    const std::vector<Gap> real = GapsIn(command);
    if (real.empty()) return;
    for (const Gap& gap : GapsIn(at)) {
      if (!Contains(real, gap.subject, &Gap::subject)) continue;
      for (const std::string& option : gap.correction)
        lines_.corrections.push_back({"build", at.config, {{option}}});
    }
    Reread();
  }

  std::vector<Gap> GapsIn(const BazelCommand& command) const {
    const OptionsInEffect options = rc_->OptionsOf(command);
    std::vector<Gap> gaps;
    for (const auto& [id, state] : Disagreements(catalogue_, solution_, options)) {
      const Feature& feature = catalogue_.features[id];
      if (Contains(left_out_, id)) continue;
      gaps.push_back({absl::StrCat(feature.name, " cannot be ", state.is_on ? "off" : "on"),
                      state.option, CorrectionFor(catalogue_, feature, !state.is_on, options)});
    }
    std::vector<std::string> meant;
    for (const SettingLine& setting : settings_) {
      if (setting.line.is_for_every_build())
        Append(meant, Mapped(setting.line.arguments, &RcWord::text));
    }
    const OptionsInEffect own(meant);
    for (const SettingLine& setting : settings_) {
      if (!setting.line.is_for_every_build()) continue;
      for (const std::string& option : OptionsOn(setting.line)) {
        if (SubjectOfOption(option).empty() || !own.Has(option) || options.Has(option)) continue;
        const std::string rival = options.InPlaceOf(option).value_or(option);
        gaps.push_back({absl::StrCat(setting.source.author, " has no effect"),
                        rival,
                        {options.Prevailing(option)},
                        setting.source.is_given ? Severity::kError : Severity::kWarning});
      }
    }
    return gaps;
  }

  // A repository is fetched again whenever a variable that it reads changes. What a user's own file
  // sets may be secret, and is not copied.
  void RepeatForQuery(const BazelCommand& command) {
    const bool sees_action_env = project_.TargetBazel().ShowsActionEnvToRepositories() ||
                                 (project_.is_built_in() && !project_.NamedBazel());
    const OptionsInEffect options = rc_->OptionsOf(command);
    for (const std::string& option : options.All()) {
      const string_view variable = VariableSetBy(option);
      if (!absl::StrContains(variable, '=') || options.InPlaceOf(option) != option) continue;
      const RcWord repeated{absl::StrCat("--repo_env=", variable)};
      const SourceFile* file = rc_->PlaceOf(option, command).file;
      const bool is_local = file->name() == catalogue_.local_bazelrc;
      const bool is_common = std::ranges::any_of(lines_.settings, [&](const RcLine& line) {
        return line.command == "common" && Contains(line.arguments, repeated.text, &RcWord::text);
      });
      const bool is_checkouts = project_.is_built_in() && file == rc_->top_file();
      if (is_common || (!is_local && !is_checkouts)) continue;
      if (sees_action_env || IsForRepositories(option)) {
        lines_.for_query.push_back({"query", "", {repeated}});
      } else if (is_local && project_.is_built_in()) {
        // The built-in catalogues pass paths to repository rules as configure.py does.
        lines_.corrections.push_back({"common", "", {repeated}});
      }
    }
  }

  const Project& project_;
  const Catalogue& catalogue_;
  const Configuration& solution_;
  const std::vector<SettingLine>& settings_;
  const std::vector<FeatureId>& left_out_;
  LocalRcLines& lines_;
  std::unique_ptr<const OwnRc> rc_;
};

}  // namespace

std::vector<std::string> CorrectionFor(const Catalogue& catalogue, const Feature& feature, bool on,
                                       const OptionsInEffect& options) {
  std::vector<std::string> wanted = feature.names.Side(on).options;
  if (const auto sign = OptionInTree(catalogue, feature, on)) wanted.insert(wanted.begin(), *sign);
  for (const std::string& option : on ? std::vector<std::string>() : feature.names.on.options) {
    const std::string subject = SubjectOfOption(option);
    // A define that is false may be so for any other reason too.
    if (!options.Has(option) || ValueOfOption(option) == "false" || ValueOfOption(option) == "0" ||
        Contains(wanted, subject, SubjectOfOption)) {
      continue;
    }
    if (const std::optional<std::string> negated = NegatedOption(option))
      wanted.push_back(*negated);
    if (subject == SubjectOfOption(kUsualCrosstool)) wanted.emplace_back(kUsualCrosstool);
  }
  std::vector<std::string> lacking;
  for (std::string& option : wanted) {
    if (!options.Has(option)) AddOnce(lacking, std::move(option));
  }
  return lacking;
}

std::vector<std::string> CorrectionsFor(const Catalogue& catalogue,
                                        const Configuration& configuration, const OwnRc& rc,
                                        const BazelCommand& command) {
  const OptionsInEffect options = rc.OptionsOf(command);
  std::vector<std::string> corrections;
  const auto correct = [&](const OptionsInEffect& judged, const std::vector<std::string>& kept) {
    for (const auto& [id, state] : Disagreements(catalogue, configuration, judged)) {
      for (std::string& option :
           CorrectionFor(catalogue, catalogue.features[id], !state.is_on, options)) {
        if (!Contains(kept, SubjectOfOption(option), SubjectOfOption))
          AddOnce(corrections, std::move(option));
      }
    }
  };
  correct(options, {});
  // An argument may change the one option that tells a state, and leave others that go with it. Of
  // those, what the arguments set anew belongs to another feature now, as a toolchain may.
  const OptionsInEffect before = rc.OptionsOf({command.host_os, command.config});
  std::vector<std::string> anew = options.All();
  std::erase_if(anew, [&](const std::string& option) { return before.Has(option); });
  correct(before, anew);
  return corrections;
}

std::vector<Diagnostic> FitToTree(const Project& project, const Configuration& solution,
                                  const std::vector<SettingLine>& settings,
                                  const std::vector<FeatureId>& left_out, LocalRcLines& lines) {
  return Fitter(project, solution, settings, left_out, lines).Fit();
}

}  // namespace tfconfig
