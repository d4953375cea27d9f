#include "service/commands/configure/interview.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/solver/solve.h"
#include "service/answers/refusal.h"
#include "service/api/outcome.h"
#include "service/commands/configure/environment.h"
#include "service/commands/configure/search.h"

namespace tfconfig {
namespace {

std::string Titled(const std::string& help, const std::string& name) {
  return help.empty() ? name : absl::StrCat(help, " (", name, ")");
}

Prompt PromptFor(const Setting& setting, const SettingValue& value, const Diagnostics& faults) {
  Prompt prompt{.question = Titled(setting.help, setting.name), .choices = value.text.value_or("")};
  if (IsOnOrOff(setting.type)) prompt.choices = value.text == "1" ? "Y/n" : "y/N";
  if (setting.type == SettingType::kChoice) {
    absl::StrAppend(&prompt.question, ": ", ListInWords(setting.choices, "or"));
  }
  for (const Diagnostic& fault : faults.Sorted()) {
    if (fault.severity != Severity::kError) continue;
    prompt.faults.push_back(fault.message);
    for (const Remark& tried : fault.related) prompt.faults.push_back("  " + tried.message);
    if (fault.role != Role::kNotFound) prompt.faults.push_back("  " + fault.help);
  }
  return prompt;
}

}  // namespace

std::optional<std::string> Interview::Put(const Prompt& prompt) {
  const std::optional<std::string> line = ask_(prompt);
  was_cut_short_ = !line;
  return line ? std::optional(std::string(absl::StripAsciiWhitespace(*line))) : std::nullopt;
}

// Whether nobody has answered for it, and either answer can hold without changing another.
bool Interview::IsOpen(FeatureId id, const Configuration& now) const {
  const Catalogue& catalogue = project_.catalogue;
  const Feature& feature = catalogue.features[id];
  const std::optional<std::vector<FeatureId>>& asked = catalogue.settings.asked;
  if ((asked && !Contains(*asked, id)) || question_.saved.Names(feature.name) ||
      now.switches[id] != Switch::kAuto ||
      !Holds(catalogue, feature.meaning.has_requirements, now)) {
    return false;
  }
  Requests requests = question_.requests;
  requests.push_back({id, !now.enabled[id]});
  return CanHold(catalogue, question_.platform, requests);
}

void Interview::AskForDecisive(const Selection& selection, Configuration& now) {
  const Catalogue& catalogue = project_.catalogue;
  const Setting& setting = catalogue.settings.all[*selection.setting];
  const SettingValue usual{.text = ValueOf(catalogue, selection, now)};
  if (!usual.text || SwitchedValue(selection, now) != nullptr ||
      question_.saved.settings().Has(setting.name) ||
      VariableOf(project_.workspace.host(), setting) ||
      !NewSettingValues(project_, now).Holds(setting.ask)) {
    return;
  }
  for (Diagnostics faults;;) {
    const std::optional<std::string> answer = Put(PromptFor(setting, usual, faults));
    if (!answer) return;
    faults = {};
    const std::optional<Given> given =
        answer->empty() ? std::nullopt
                        : ReadGiven(project_, setting, {*answer, Source::kCommandLine}, faults);
    if (faults.error_count() > 0) continue;
    answers_.settings[setting.name] = given ? given->value : "";
    if (!given) return;
    question_.requests.push_back(*RequestForValue(catalogue, *selection.setting, given->value));
    if (std::optional<Configuration> solution =
            Solve(catalogue, question_.platform, question_.requests)) {
      now = *std::move(solution);
      return;
    }
    api::Refusal refusal;
    DescribeRefusal(question_, refusal);
    faults.Error(kRefusalRule, {}, refusal.message(),
                 absl::StrJoin(Mapped(refusal.reasons(), &api::Step::text), "; "));
    question_.requests.pop_back();
  }
}

// From an answer or the profile, which beat the saved value.
std::optional<Given> Interview::RequestedValue(const Selection& selection) const {
  const Requests& requests = question_.requests;
  const auto last = std::find_if(requests.rbegin(), requests.rend(), [&](const Request& request) {
    return project_.catalogue.SelectionOf(request.atom) == &selection;
  });
  if (last == requests.rend()) return std::nullopt;
  if (last->origin == Request::Origin::kCommandLine) return Given{last->text, Source::kCommandLine};
  if (last->origin == Request::Origin::kProfile)
    return Given{last->text, Source::kEnvironment, "the profile " + profile_};
  return std::nullopt;
}

void Interview::SettleFeatures(Configuration& now) {
  const Catalogue& catalogue = project_.catalogue;
  if (!CanAsk()) return;
  for (const AtomId id : catalogue.order) {
    if (const Selection* selection = catalogue.SelectionOf(id);
        selection != nullptr && selection->setting && selection->is_decisive &&
        selection->values[0].atom == id) {
      AskForDecisive(*selection, now);
    }
    if (was_cut_short_) return;
    if (id >= catalogue.size() || !IsOpen(id, now)) continue;
    const Feature& feature = catalogue.features[id];
    Prompt prompt{.question = absl::StrCat("Enable ", Titled(feature.help, feature.name), "?"),
                  .choices = now.enabled[id] ? "Y/n" : "y/N"};
    std::optional<std::string> answer = Put(prompt);
    prompt.faults = {"Answer y or n, or nothing for the default."};
    while (answer && !answer->empty() && !ParseAnswer(*answer).has_value()) answer = Put(prompt);
    if (!answer) return;
    if (const std::optional<bool> enable = answers_.features[feature.name] = ParseAnswer(*answer)) {
      question_.requests.push_back({id, *enable});
      now = SolveOrEvaluate(question_);
    }
  }
}

std::optional<Given> Interview::GivenFor(SettingId id, const Assignments& assignments,
                                         const RcValues& in_rc, Diagnostics& faults) {
  if (assignments.contains(id)) return assignments.at(id);
  const Host& host = project_.workspace.host();
  const Setting& setting = project_.catalogue.settings.all[id];
  if (const auto answer = answers_.settings.find(setting.name);
      answer != answers_.settings.end() && !answer->second.empty()) {
    return Given{answer->second, Source::kCommandLine};
  }
  std::optional<Given> given = VariableOf(host, setting);
  if (given) given = ReadGiven(project_, setting, *given, faults);
  // Every later command reads the saved value, so it must be sound even when it is beaten.
  std::optional<Given> saved = SavedValue(project_, question_.saved, setting, faults);
  if (const Selection* selection = project_.catalogue.SelectionOfSetting(id);
      selection != nullptr && !given)
    given = RequestedValue(*selection);
  if (given) return given;
  if (!saved) saved = ValueInRc(project_, in_rc, id, faults);
  return saved ? saved : BlankVariableOf(host, setting);
}

// Returns the faults of the value that stands in the end.
Diagnostics Interview::AskFor(SettingId id, const std::optional<Given>& blank, Diagnostics faults,
                              SettingValues& values) {
  const Setting& setting = project_.catalogue.settings.all[id];
  const SettingValues unanswered = values;
  for (Diagnostics last = faults;;) {
    const std::optional<std::string> answer = Put(PromptFor(setting, unanswered[id], last));
    values = unanswered;
    if (!answer || answer->empty()) {
      answers_.settings[setting.name] = "";
      return faults;
    }
    last = {};
    const std::optional<Given> given =
        ReadGiven(project_, setting, {*answer, Source::kCommandLine}, last);
    if (last.error_count() == 0) Search(question_, id, given ? given : blank, values, last);
    if (last.error_count() > 0) continue;
    answers_.settings[setting.name] = given ? given->value : "";
    if (given) AddValueRequests({{id, *given}}, question_);
    return last;
  }
}

SettingValues Interview::SettleSettings(const Configuration& solution,
                                        const Assignments& assignments) {
  const Settings& settings = project_.catalogue.settings;
  SettingValues values = NewSettingValues(project_, solution);
  const RcValues in_rc = RcValues::OfOwnFiles(project_, solution);
  faults_ = {};
  std::set<SettingId> failed;
  std::set<std::string> said;  // Several searches can come upon the same thing.
  for (SettingId id = 0; id < settings.size(); ++id) {
    const Setting& setting = settings.all[id];
    if (!values.Holds(setting.when)) continue;
    Diagnostics faults;
    const std::optional<Given> given = GivenFor(id, assignments, in_rc, faults);
    const std::optional<SettingId> basis = values.BasisOf(id);
    if (faults.error_count() > 0 || (basis && failed.contains(*basis))) {
      values.Begin(id, std::nullopt, faults);
      failed.insert(id);
    } else {
      Search(question_, id, given, values, faults);
      const Selection* selection = project_.catalogue.SelectionOfSetting(id);
      const bool is_open = (!given || (given->value.empty() && setting.keeps_empty)) &&
                           (selection == nullptr || !selection->is_decisive) &&
                           !answers_.settings.contains(setting.name);
      const bool is_wanted =
          values.Holds(setting.ask) && !question_.saved.settings().Has(setting.name);
      const std::vector<Diagnostic> found = faults.Sorted();
      const bool is_missing =
          faults.error_count() > 0 && Contains(found, Role::kNotFound, &Diagnostic::role);
      if (CanAsk() && is_open && (is_missing || (is_wanted && faults.error_count() == 0))) {
        faults = AskFor(id, given, faults, values);
      }
      if (faults.error_count() > 0) failed.insert(id);
    }
    for (Diagnostic& fault : faults.Sorted()) {
      if (said.insert(fault.message).second) faults_.Add(std::move(fault));
    }
  }
  return values;
}

}  // namespace tfconfig
