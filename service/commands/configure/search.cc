#include "service/commands/configure/search.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "engine/configure/detectors/inquiry.h"
#include "engine/host/programs.h"
#include "service/answers/settings.h"

namespace tfconfig {
namespace {

void AddTried(const SearchRecord& record, Diagnostic& diagnostic) {
  for (const std::string& line : record.tried) diagnostic.related.push_back({{}, line});
}

std::string HowToSet(const Setting& setting) {
  return absl::StrCat(setting.variables.empty() ? "" : "set " + setting.variables[0] + ", or ",
                      "pass ", setting.name, "=VALUE");
}

bool CanBeWritten(const Detection& detection) {
  const auto is_clean = [](const std::string& text) {
    return IsUtf8(text) && std::ranges::none_of(text, absl::ascii_iscntrl);
  };
  return is_clean(detection.value) && std::ranges::all_of(detection.facts, [&](const auto& fact) {
           return is_clean(fact.second);
         });
}

// Puts the program's path in place of its bare name.
std::optional<ValueFault> Locate(const Host& host, const Setting& setting, std::string& value) {
  if (setting.type == SettingType::kProgram && !IsAbsolutePath(value)) {
    const std::optional<std::string> path = FindProgram(host, value);
    if (!path) return ValueFault{absl::StrCat("there is no ", value, " on PATH"), "give its path"};
    value = *path;
  }
  return CheckOnDisk(host, setting, value);
}

// Whether it is nothing but values that the user gave.
bool IsUsersWord(const Template& input, const SettingValues& values) {
  return std::ranges::all_of(input.parts, [&](const Template::Part& part) {
    if (part.text.find_first_not_of(", ") != std::string::npos) return false;
    if (!part.reference) return true;
    const auto& [id, fact] = *part.reference;
    return id != Reference::kHost && (fact.empty() || fact == kGivenFact) &&
           values[id].source < Source::kDetected &&
           values.catalogue().settings.all[id].additions.empty();
  });
}

Trust TrustFor(const Project& project, const SettingValues& values, SettingId id) {
  const std::vector<Setting>& settings = project.catalogue.settings.all;
  Trust trust(project.workspace.host(), project.workspace.root());
  const auto vouch = [&](SettingId named) {
    const std::optional<Given>& given = values[named].given;
    // A catalogue can name any variable, such as SHELL or PWD.
    if (given && (given->source == Source::kCommandLine ||
                  (given->source == Source::kEnvironment && project.is_built_in()))) {
      for (const std::string& path : ItemsOf(settings[named].type, given->value)) trust.Vouch(path);
    }
  };
  vouch(id);
  if (const std::optional<SettingId> basis = values.BasisOf(id)) vouch(*basis);
  for (const auto& [name, input] : settings[id].inputs) {
    if (name != "roots") continue;
    if (!IsUsersWord(input, values)) {
      if (!project.is_built_in()) trust.DoubtRoots();
    } else if (!values[id].given) {
      for (const Template::Part& part : input.parts) {
        if (part.reference) vouch(part.reference->setting);
      }
    }
  }
  return trust;
}

class Searcher {
 public:
  Searcher(const Question& question, const SettingValues& values, SettingId id, Query query,
           Diagnostics& diagnostics)
      : host_(question.project.workspace.host()),
        setting_(values.catalogue().settings.all[id]),
        given_(values[id].given),
        recorded_(RecordedDetection(question.saved, values, id)),
        query_(std::move(query)),
        inquiry_(host_, question.project.workspace.root(), TrustFor(question.project, values, id),
                 query_),
        diagnostics_(diagnostics) {}

  std::optional<Detection> Find() {
    if (!query_.named.empty()) {
      if (const auto fault = Locate(host_, setting_, query_.named)) {
        ReportBadValue(setting_, *given_, *fault, diagnostics_);
        return std::nullopt;
      }
      if (query_.detector == nullptr) return Detection{query_.named};
    }
    std::optional<Detection> detection = Detect();
    if (detection) return detection;
    if (!query_.named.empty()) {
      AddTried(inquiry_.record(),
               ReportBadValue(setting_, *given_, WrongValue(query_.named), diagnostics_));
    } else if (const std::string& variable = inquiry_.record().wrong_variable; !variable.empty()) {
      // The variable is not this project's own, so it stops only a build that needs the tool.
      const ValueFault fault = WrongValue(inquiry_.PathIn(variable));
      Diagnostic wrong{setting_.if_missing.value_or(Severity::kWarning),
                       "bad-value",
                       {},
                       absl::StrCat(variable, ": ", fault.message),
                       fault.hint};
      wrong.role = Role::kBadValue;
      AddTried(inquiry_.record(), wrong);
      diagnostics_.Add(std::move(wrong));
    } else if (std::string preferred = query_.preferred;
               !preferred.empty() && !record().rules_out_default) {
      const std::optional<ValueFault> fault = Locate(host_, setting_, preferred);
      if (!fault) return Detection{preferred};
      inquiry_.Miss("the default:", fault->message);
    }
    return std::nullopt;
  }

  const SearchRecord& record() const { return inquiry_.record(); }

 private:
  std::optional<Detection> Detect() {
    if (query_.detector == nullptr) return std::nullopt;
    std::optional<Detection> detection = query_.detector->find(inquiry_);
    if (!detection && record().has_refused && recorded_) {
      diagnostics_.Note(
          "detector", {}, absl::StrCat(setting_.name, " stays as it was last found"),
          "to have it examined again, give the program's setting on the command line");
      detection = recorded_;
    }
    if (detection && !CanBeWritten(*detection)) {
      return inquiry_.Miss(detection->value,
                           "comes with a control character, or text that is not UTF-8");
    }
    if (!detection) return std::nullopt;
    for (const std::string& warning : record().warnings) {
      diagnostics_.Warning("detector", {}, warning, "");
    }
    if (!record().notes.empty()) {
      Diagnostic& note = diagnostics_.Note(
          "detector", {}, absl::StrCat("there are several choices for ", query_.detector->subject),
          absl::StrCat("for another, ", HowToSet(setting_)));
      for (const std::string& line : record().notes) note.related.push_back({{}, line});
    }
    return detection;
  }

  ValueFault WrongValue(const std::string& value) const {
    return {absl::StrCat(value, " will not do as ", query_.detector->subject),
            "correct it, or leave it unset"};
  }

  const Host& host_;
  const Setting& setting_;
  std::optional<Given> given_;
  std::optional<Detection> recorded_;
  Query query_;
  Inquiry inquiry_;
  Diagnostics& diagnostics_;
};

void ReportMissing(const Setting& setting, const SearchRecord& record, Diagnostics& diagnostics) {
  Diagnostic missing{.severity = *setting.if_missing,
                     .rule = "not-found",
                     .message = setting.detector != nullptr
                                    ? "cannot find " + setting.detector->subject
                                    : setting.name + " needs a value",
                     .help = HowToSet(setting),
                     .role = Role::kNotFound};
  if (!setting.hint.empty()) absl::StrAppend(&missing.help, "; ", setting.hint);
  AddTried(record, missing);
  diagnostics.Add(std::move(missing));
}

}  // namespace

void Search(const Question& question, SettingId id, const std::optional<Given>& given,
            SettingValues& values, Diagnostics& diagnostics) {
  const Project& project = question.project;
  const Setting& setting = project.catalogue.settings.all[id];
  const int earlier_errors = diagnostics.error_count();
  SearchRecord record;
  if (std::optional<Query> query = values.Begin(id, given, diagnostics)) {
    Searcher searcher(question, values, id, *std::move(query), diagnostics);
    values.Finish(id, searcher.Find());
    record = searcher.record();
  } else if (!values[id].applies) {
    return;
  } else if (values[id].given && !given->value.empty()) {
    if (const auto fault = CheckOnDisk(project.workspace.host(), setting, given->value)) {
      // With its detector idle, the value is passed on, but nothing is built with it.
      Diagnostics error;
      Diagnostic bad = ReportBadValue(setting, *given, *fault, error);
      if (setting.detector != nullptr) bad.severity = Severity::kWarning;
      diagnostics.Add(std::move(bad));
    }
  }
  // A detector that is not to run leaves nothing missing.
  const bool was_wanted = (setting.detector == nullptr || values.Holds(setting.detect_when)) &&
                          values.Holds(setting.needed_when);
  if (!values[id].text && setting.if_missing && was_wanted &&
      diagnostics.error_count() == earlier_errors) {
    ReportMissing(setting, record, diagnostics);
  }
}

}  // namespace tfconfig
