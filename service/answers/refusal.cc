#include "service/answers/refusal.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/quoting.h"
#include "engine/solver/fixes.h"
#include "engine/solver/solve.h"
#include "engine/solver/wording.h"
#include "service/api/outcome.h"

namespace tfconfig {
namespace {

class FixWriter {
 public:
  FixWriter(const Question& question, const Demand& subject)
      : question_(question),
        catalogue_(question.project.catalogue),
        is_about_enabling_(subject.kind == Demand::Kind::kRequest &&
                           question.requests[subject.index].enable) {}

  // Empty if the user could not carry the fix out.
  std::optional<api::Fix> Write(const Fix& fix) const {
    api::Fix written;
    if (fix.platform) {
      written.set_platform(catalogue_.platforms.NameOf(*fix.platform));
      written.set_text(
          absl::StrCat("build for ", written.platform(),
                       is_about_enabling_ ? ", where it is available" : ", where this holds"));
      return written;
    }
    if (fix.added) {
      if (Contains(question_.resetting, catalogue_.SubjectOf(fix.added->atom))) return std::nullopt;
      const string_view verb = VerbOf(catalogue_, *fix.added);
      *(verb == "assume"    ? written.add_assume()
        : verb == "set"     ? written.add_set()
        : fix.added->enable ? written.add_enable()
                            : written.add_disable()) = ArgumentOf(catalogue_, *fix.added);
    }
    for (const int index : fix.withdrawn) {
      const Request& request = question_.requests[index];
      *(request.origin == Request::Origin::kSaved ? written.add_reset() : written.add_omit()) =
          catalogue_.SubjectOf(request.atom);
    }
    const auto given =
        std::ranges::count(question_.requests, Request::Origin::kCommandLine, &Request::origin);
    if (question_.saves && given > 0 && written.omit_size() == given) return std::nullopt;
    if (written.reset_size() > 0) {
      for (const std::string& name : question_.resetting) written.add_reset(name);
    }
    const bool needs_command = fix.added || written.reset_size() > 0;
    if (needs_command && !AddCommand(fix, written) && !question_.takes_any_fix) return std::nullopt;
    AddText(fix, written);
    return written;
  }

 private:
  // A saving command is refused unless the saved requests hold after it, so that is solved too.
  bool AddCommand(const Fix& fix, api::Fix& written) const {
    if (fix.added && Contains(question_.requests, Request::Origin::kProfile, &Request::origin)) {
      return true;  // A profile ignores the saved requests.
    }
    if (fix.added && catalogue_.IsAssumed(fix.added->atom)) return true;  // It is no command.
    Requests after = question_.saved.For(catalogue_);
    std::erase_if(after, [&](const Request& request) {
      return Contains(written.reset(), catalogue_.SubjectOf(request.atom));
    });
    if (fix.added) after.push_back(*fix.added);

    std::vector<std::string> arguments(written.reset().begin(), written.reset().end());
    if (fix.added) arguments = {ArgumentOf(catalogue_, *fix.added)};
    Diagnostics ignored;
    const std::optional<Platform> usual =
        question_.project.DefaultPlatform(question_.saved, ignored);
    // After `reset platform`, the command solves what FindFixes did.
    const bool resets_platform = Contains(arguments, kPlatformWord);
    if (!resets_platform && (!usual || !CanHold(catalogue_, *usual, after))) {
      if (!CanHold(catalogue_, question_.platform, after)) return false;
      arguments.push_back("--platform=" + catalogue_.platforms.NameOf(question_.platform));
    }
    const string_view command = !fix.added ? "reset" : VerbOf(catalogue_, *fix.added);
    written.set_command(CommandLine(question_.context, command, arguments));
    return true;
  }

  void AddText(const Fix& fix, api::Fix& written) const {
    std::vector<std::string> parts;
    if (!written.command().empty()) {
      parts.push_back(written.command());
    } else if (fix.added) {
      parts.push_back(absl::StrCat("add --", VerbOf(catalogue_, *fix.added), "=",
                                   ArgumentOf(catalogue_, *fix.added)));
    }
    if (written.command().empty() && written.reset_size() > 0)
      parts.push_back("reset " + absl::StrJoin(written.reset(), " "));
    for (const int index : fix.withdrawn) {
      const Request& request = question_.requests[index];
      if (request.origin != Request::Origin::kEnvironment) continue;
      parts.push_back("unset " + request.author.substr(0, request.author.find('=')));
    }
    for (const auto origin : {Request::Origin::kProfile, Request::Origin::kCommandLine}) {
      std::vector<std::string> names;
      for (const int index : fix.withdrawn) {
        const Request& request = question_.requests[index];
        if (request.origin == origin) names.push_back(catalogue_.SubjectOf(request.atom));
      }
      if (names.empty()) continue;
      parts.push_back(origin == Request::Origin::kProfile
                          ? absl::StrCat("take ", ListInWords(names), " out of the profile")
                          : absl::StrCat("leave out ", ListInWords(names)));
    }
    written.set_text(absl::StrJoin(parts, ", and "));
  }

  const Question& question_;
  const Catalogue& catalogue_;
  bool is_about_enabling_;
};

std::string Headline(const Question& question, const Demand& first) {
  const Catalogue& catalogue = question.project.catalogue;
  const std::string platform = catalogue.platforms.NameOf(question.platform);
  if (first.kind != Demand::Kind::kRequest) {
    return absl::StrCat("the catalogue's rules cannot hold on ", platform);
  }
  const Request& request = question.requests[first.index];
  if (catalogue.IsAssumed(first.atom)) {
    return absl::StrCat("no configuration is valid on ", platform, " if ",
                        AssumptionText(catalogue, first.atom, request.enable));
  }
  return absl::StrCat(catalogue.SubjectOf(first.atom), " cannot be ",
                      catalogue.atom(first.atom).is_value() ? RequestedText(catalogue, request)
                      : request.enable                      ? "enabled"
                                                            : "disabled",
                      " on ", platform);
}

}  // namespace

Location DescribeRefusal(const Question& question, api::Refusal& refusal) {
  const Catalogue& catalogue = question.project.catalogue;
  const std::vector<Demand> reasons =
      ExplainRefusal(catalogue, question.platform, question.requests);
  refusal.set_message(Headline(question, reasons[0]));
  for (const Demand& reason : reasons) {
    AddStep({0, DemandText(catalogue, reason, question.platform, question.requests),
             LocationOf(catalogue, reason, question.requests)},
            *refusal.mutable_reasons());
    if (reason.kind == Demand::Kind::kRequest)
      refusal.mutable_reasons()->rbegin()->set_request(catalogue.SubjectOf(reason.atom));
  }
  const FixWriter writer(question, reasons[0]);
  const auto can_be_written = [&](const Fix& fix) { return writer.Write(fix).has_value(); };
  for (const Fix& fix :
       FindFixes(catalogue, question.platform, question.requests, reasons, can_be_written)) {
    *refusal.add_fixes() = *writer.Write(fix);
  }
  if (refusal.fixes().empty())
    refusal.set_help("tfconfig found no fix short of changing the catalogue");
  // The command line and the environment have no lines, and every chain has a link in a file.
  for (const Demand& reason : reasons) {
    const Location location = LocationOf(catalogue, reason, question.requests);
    if (location.line > 0) return location;
  }
  return {};
}

void Refuse(const Question& question, api::Report& report, Diagnostics& diagnostics) {
  api::Refusal& refusal = *report.mutable_refusal();
  const Location location = DescribeRefusal(question, refusal);
  const auto text = [](std::string* out, const auto& item) { out->append(item.text()); };
  diagnostics
      .Error(kRefusalRule, location,
             absl::StrCat(refusal.message(), ": ", absl::StrJoin(refusal.reasons(), "; ", text)),
             refusal.help() + absl::StrJoin(refusal.fixes(), "; or ", text))
      .role = Role::kRefusal;
}

std::optional<Configuration> SolveOrRefuse(const Question& question, Survey& survey,
                                           api::Report& report, Diagnostics& diagnostics,
                                           const std::function<void(Configuration&)>& settle) {
  Configuration solution = SolveOrEvaluate(question);
  if (solution.errors.empty() && settle) settle(solution);
  DescribeFeatures(question, solution, survey, report);
  if (solution.errors.empty()) return solution;
  Refuse(question, report, diagnostics);
  return std::nullopt;
}

std::string CommandLine(const api::Context& context, string_view command,
                        const std::vector<std::string>& arguments) {
  std::string line = absl::StrCat("tfconfig ", command);
  for (const std::string& argument : arguments) absl::StrAppend(&line, " ", ShellWord(argument));
  if (!context.workspace().empty()) {
    absl::StrAppend(&line, " --workspace=", ShellWord(context.workspace()));
  }
  if (!context.catalogue().empty()) {
    absl::StrAppend(&line, " --catalogue=", ShellWord(context.catalogue()));
  }
  return Printable(line);
}

}  // namespace tfconfig
