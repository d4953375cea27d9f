#include "service/commands/configure/environment.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

Location InEnvironment() {
  static const SourceFile kEnvironment("environment", "");
  return {&kEnvironment};
}

bool IsSet(const Host& host, const std::string& variable) {
  return !host.Environment(variable).value_or("").empty();
}

std::string AreSet(const std::vector<std::string>& variables) {
  return absl::StrCat(ListInWords(variables), variables.size() == 1 ? " is set" : " are set");
}

// Today's variable first.
std::vector<std::string> VariablesOf(const Feature& feature) {
  std::vector<std::string> names = {feature.names.env};
  for (const FormerName& former : feature.former_names) {
    if (former.names.env != feature.names.env) names.push_back(former.names.env);
  }
  return names;
}

std::optional<Request> RequestFor(const Question& question, FeatureId id,
                                  Diagnostics& diagnostics) {
  const Feature& feature = question.project.catalogue.features[id];
  std::optional<Request> request;
  for (const std::string& name : VariablesOf(feature)) {
    const std::optional<std::string> text = question.project.workspace.host().Environment(name);
    if (!text || absl::EqualsIgnoreCase(*text, "auto")) continue;
    const std::optional<bool> enable = ParseAnswer(*text);
    if (!enable) {
      diagnostics.Error("bad-value", {},
                        text->empty() ? absl::StrCat(name, " is set, but empty")
                                      : absl::StrCat(name, ": '", *text, "' is not on or off"),
                        "write 1 or 0, or unset it");
    } else if (!request) {
      request = {id, *enable, Request::Origin::kEnvironment, InEnvironment(),
                 absl::StrCat(name, "=", absl::StripAsciiWhitespace(*text))};
      if (name == feature.names.env) continue;
      diagnostics.Warning(kRenamedRule, {}, RenamedText(name, feature.names.env),
                          "the old name still works");
    } else if (request->enable != *enable) {
      diagnostics.Warning("unused-variable", {},
                          absl::StrCat(name, " is passed over for ", request->author),
                          absl::StrCat("it is an old name of ", feature.names.env));
    }
  }
  return request;
}

void Add(Request request, Requests& requests) {
  requests.insert(std::ranges::find(requests, Request::Origin::kCommandLine, &Request::origin),
                  std::move(request));
}

void ReportRetired(const Host& host, const Catalogue& catalogue, Diagnostics& diagnostics) {
  std::vector<std::string> already_off;
  for (const Retired& retired : catalogue.retired) {
    const std::optional<std::string> text = host.Environment(retired.names.env);
    if (text && ParseAnswer(*text).value_or(!text->empty())) {
      diagnostics.Add({retired.severity,
                       std::string(kRetiredRule),
                       {},
                       absl::StrCat(retired.names.env, " does nothing: ", RetiredText(retired)),
                       "take it out of the recipe"});
    } else if (text) {
      already_off.push_back(retired.names.env);
    }
  }
  if (already_off.empty()) return;
  diagnostics.Warning(kRetiredRule, {},
                      absl::StrCat(AreSet(already_off), " for what this release no longer has"),
                      "the build is the same without");
}

// A condition on the host is not the user's to change, so nothing is said of it.
void ReportInapplicable(const Host& host, const SettingValues& values, Diagnostics& diagnostics) {
  const Settings& settings = values.catalogue().settings;
  std::map<std::string, std::vector<std::string>> by_condition;
  for (SettingId id = 0; id < settings.size(); ++id) {
    const Setting& setting = settings.all[id];
    const std::optional<Given> given = VariableOf(host, setting);
    if (values[id].applies || setting.when.names_host || !given ||
        (IsOnOrOff(setting.type) && ParseAnswer(given->value) == false)) {
      continue;
    }
    bool is_used = false;
    for (SettingId other = 0; other < settings.size(); ++other) {
      is_used |= values[other].given && values[other].given->variable == given->variable;
    }
    if (!is_used) by_condition[setting.when.text].push_back(given->variable);
  }
  for (const auto& [condition, variables] : by_condition) {
    diagnostics.Note("unused-variable", {}, absl::StrCat(AreSet(variables), ", but not used"),
                     absl::StrCat("that needs: ", condition));
  }
}

std::vector<std::string> KnownVariables(const Catalogue& catalogue) {
  std::vector<std::string> known;
  const auto add = [&](const std::vector<std::string>& names) { Append(known, names); };
  for (const Feature& feature : catalogue.features) add(VariablesOf(feature));
  for (const Retired& retired : catalogue.retired) known.push_back(retired.names.env);
  for (const Setting& setting : catalogue.settings.all) add(setting.variables);
  for (const UnreadVariables& unread : catalogue.settings.unread) add(unread.variables);
  return known;
}

// A fork's or a later release's script may have questions of its own.
bool IsLeftToScript(const Project& project, const std::string& name) {
  // What it reads for its own searches, as detectors do.
  constexpr string_view kOfMachine[] = {"PYTHONPATH", "LD_LIBRARY_PATH", "CC",  "CXX",
                                        "HOME",       "APPDATA",         "PATH"};
  const std::string text = project.workspace.host().Environment(name).value_or("");
  return project.built_in && Contains(project.built_in->script_variables, name) &&
         !Contains(kOfMachine, name) && ParseAnswer(text).value_or(!text.empty());
}

void ReportUnknown(const Project& project, Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  const std::vector<std::string> known = KnownVariables(catalogue);
  for (const std::string& name : project.workspace.host().EnvironmentNames()) {
    if (Contains(known, name)) continue;
    if (IsLeftToScript(project, name)) {
      diagnostics.Error(
          "unused-variable", {},
          absl::StrCat(name,
                       " is set, and this checkout's configure.py reads it, but tfconfig does not"),
          "unset it, and put what it is for in .bazelrc.user; or use ./configure");
      continue;
    }
    if (catalogue.env_prefix.empty() || !absl::StartsWith(name, catalogue.env_prefix)) continue;
    // A prefix such as ENABLE_ is also other programs'. Then only a near miss is worth a word.
    if (catalogue.env_prefix == Catalogue().cmake_prefix && !NearestName(name, known)) continue;
    diagnostics.Warning("unused-variable", {},
                        absl::StrCat(name, " is set, but the catalogue has no such variable"),
                        DidYouMean(name, known, "`tfconfig list` shows them all"));
  }
}

}  // namespace

void AddEnvironmentRequests(Question& question, Diagnostics& diagnostics) {
  const Catalogue& catalogue = question.project.catalogue;
  const std::vector<FeatureId>& dependent = catalogue.settings.dependent;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    if (Contains(dependent, id)) continue;
    if (auto request = RequestFor(question, id, diagnostics)) Add(*request, question.requests);
  }
  // A faulty value is reported when its setting is settled, if that applies.
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const SettingId id = *selection->setting;
    const std::optional<Given> given =
        VariableOf(question.project.workspace.host(), catalogue.settings.all[id]);
    std::optional<Request> request =
        given ? RequestForValue(catalogue, id, given->value) : std::nullopt;
    if (!request) continue;
    Add({request->atom, true, Request::Origin::kEnvironment, InEnvironment(),
         absl::StrCat(given->variable, "=", request->text), request->text},
        question.requests);
  }
  for (const FeatureId id : catalogue.order) {
    if (!Contains(dependent, id)) continue;
    Diagnostics faults;
    const std::optional<Request> request = RequestFor(question, id, faults);
    if (!request && faults.error_count() == 0) continue;
    const Formula needed = catalogue.features[id].meaning.has_requirements;
    if (Holds(catalogue, needed, SolveOrEvaluate(question))) {
      for (Diagnostic& fault : faults.Sorted()) diagnostics.Add(std::move(fault));
      if (request) Add(*request, question.requests);
    } else if (request && request->enable) {
      diagnostics.Note("unused-variable", {}, request->author + " is set, but not used",
                       "that needs: " + catalogue.TextOf(needed));
    }
  }
}

std::optional<Given> VariableOf(const Host& host, const Setting& setting) {
  for (const std::string& name : setting.variables) {
    const std::optional<std::string> text = host.Environment(name);
    // An empty switch is usually a slip in a script, so it is read, and refused.
    if (!text || (text->empty() && !IsOnOrOff(setting.type))) continue;
    return Given{setting.type == SettingType::kPresence ? "1" : *text, Source::kEnvironment, name};
  }
  return std::nullopt;
}

std::optional<Given> BlankVariableOf(const Host& host, const Setting& setting) {
  for (const std::string& name : setting.variables) {
    if (setting.keeps_empty && host.Environment(name)) return Given{"", Source::kEnvironment, name};
  }
  return std::nullopt;
}

void ReportUnusedVariables(const Project& project, const SettingValues& values,
                           Diagnostics& diagnostics) {
  const Host& host = project.workspace.host();
  const Catalogue& catalogue = values.catalogue();
  ReportRetired(host, catalogue, diagnostics);
  for (const UnreadVariables& unread : catalogue.settings.unread) {
    std::vector<std::string> names = unread.variables;
    std::erase_if(names, [&](const std::string& name) { return !IsSet(host, name); });
    if (names.empty() || !values.Holds(unread.when)) continue;
    diagnostics.Warning("unused-variable", {}, absl::StrCat(AreSet(names), ", but not read here"),
                        unread.hint);
  }
  ReportInapplicable(host, values, diagnostics);
  ReportUnknown(project, diagnostics);
}

}  // namespace tfconfig
