#include "service/answers/settings.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/host/spelling.h"
#include "engine/syntax/yaml/write.h"
#include "service/answers/refusal.h"
#include "service/api/outcome.h"

namespace tfconfig {
namespace {

PathRules RulesFor(const Project& project, bool is_from_file) {
  const Host& host = project.workspace.host();
  const bool is_windows = host.Describe().IsWindows();
  if (project.is_for_guest) return {"%workspace%", "", is_windows};  // A default may be a path.
  if (is_from_file) return {project.workspace.root(), "", is_windows};
  // A shell leaves the ~ in name=~/folder alone.
  return {host.CurrentDirectory(),
          WithSlashes(host, host.Environment(is_windows ? "USERPROFILE" : "HOME").value_or("")),
          is_windows};
}

void ReportUnknownSetting(const Catalogue& catalogue, const std::string& name,
                          Diagnostics& diagnostics) {
  const auto feature = std::ranges::find_if(catalogue.features, [&](const Feature& candidate) {
    return candidate.name == name || candidate.names.env == name;
  });
  if (feature != catalogue.features.end()) {
    diagnostics.Error("unknown-name", {}, absl::StrCat(name, " is a feature, not a setting"),
                      absl::StrCat("use `tfconfig enable ", feature->name, "` or `disable`"));
    return;
  }
  std::vector<std::string> names = catalogue.settings.Names();
  for (const Setting& setting : catalogue.settings.all) {
    Append(names, setting.variables);
  }
  diagnostics.Error("unknown-name", {}, absl::StrCat("unknown setting '", name, "'"),
                    DidYouMean(name, names, "`tfconfig list` shows them all"));
}

std::optional<Detection> DetectionIn(const YamlNode& entry) {
  if (!entry.Has("value")) return std::nullopt;
  Detection detection{entry["value"].text, entry["how"].text};
  for (const YamlNode& fact : entry["facts"].children) detection.facts[fact.key] = fact.text;
  return detection;
}

// The file can be edited by hand, and a line break would become a line of the bazelrc.
void CheckPrintable(const YamlNode& node, Diagnostics& diagnostics) {
  if (std::ranges::any_of(node.text, absl::ascii_iscntrl)) {
    diagnostics.Error("bad-value", node.location, "this text holds a control character",
                      "run `tfconfig configure` again");
  }
  for (const YamlNode& child : node.children) CheckPrintable(child, diagnostics);
}

// A rollback can take a choice or a part of a range away, as it can a feature.
bool IsWithdrawn(const Setting& setting, const YamlNode& entry) {
  const bool is_well_formed = setting.type == SettingType::kChoice ||
                              (setting.type == SettingType::kNumber && IsNumber(entry.text));
  return setting.selection && entry.is_scalar() && !entry.text.empty() && is_well_formed &&
         ReadCommittedValue(setting, entry.text).fault;
}

}  // namespace

std::optional<SettingId> FindSetting(const Catalogue& catalogue, const std::string& name) {
  if (const std::optional<SettingId> setting = catalogue.settings.Find(name)) return setting;
  if (const auto setting = catalogue.settings.FindByVariable(name)) return setting;
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (selection->builds.cmake && selection->cmake == name) return selection->setting;
  }
  return std::nullopt;
}

SettingValues NewSettingValues(const Project& project, const Configuration& solution) {
  return {project.catalogue, solution, project.HostPlatform(), RulesFor(project, true)};
}

std::optional<Given> ReadGiven(const Project& project, const Setting& setting, Given given,
                               Diagnostics& diagnostics) {
  ValueOrFault read =
      ReadSettingValue(setting, given.value, RulesFor(project, given.source == Source::kSaved));
  if (!read.fault && CheckChoices(setting, read.value, "")) {
    const std::optional<std::string> more =
        setting.choices_file.empty() ? ""
                                     : project.workspace.Read(setting.choices_file, diagnostics);
    read.fault = CheckChoices(setting, read.value, more.value_or(""));
  }
  if (read.fault) {
    ReportBadValue(setting, given, *read.fault, diagnostics);
    return std::nullopt;
  }
  // No flags is a value of its own. Any other list that is empty says nothing.
  if (read.value.empty() && setting.type != SettingType::kFlags) return std::nullopt;
  given.value = std::move(read.value);
  return given;
}

Diagnostic& ReportBadValue(const Setting& setting, const Given& given, const ValueFault& fault,
                           Diagnostics& diagnostics) {
  Diagnostic& error = diagnostics.Error(
      "bad-value", given.location,
      absl::StrCat(given.variable.empty() ? setting.name : given.variable, ": ", fault.message),
      fault.hint);
  error.role = Role::kBadValue;
  error.subject = setting.name;
  return error;
}

Assignments ReadAssignments(const Project& project,
                            const google::protobuf::RepeatedPtrField<std::string>& words,
                            Diagnostics& diagnostics) {
  const Settings& settings = project.catalogue.settings;
  Assignments assignments;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    const std::string text = word.substr(std::min(word.size(), name.size() + 1));
    const std::optional<SettingId> id = FindSetting(project.catalogue, name);
    if (!id) {
      ReportUnknownSetting(project.catalogue, name, diagnostics);
      continue;
    }
    const Setting& setting = settings.all[*id];
    const int earlier_errors = diagnostics.error_count();
    const std::optional<Given> given =
        text.empty() ? std::nullopt
                     : ReadGiven(project, setting, {text, Source::kCommandLine}, diagnostics);
    if (diagnostics.error_count() > earlier_errors) continue;
    if (given && setting.selection && given->value == kAutoValue) {
      ReportBadValue(setting, *given,
                     {absl::StrCat("the builds take ", kAutoValue, " for the default"),
                      absl::StrCat("`tfconfig reset ", name, "` goes back to that")},
                     diagnostics);
    } else if (!given || given->value.empty()) {
      diagnostics
          .Error("usage", {}, absl::StrCat(name, " is given no value"),
                 absl::StrCat("write ", name, "=VALUE; `tfconfig reset ", name, "` forgets one"))
          .subject = setting.name;
    } else if (const auto fault = CheckOnDisk(project.workspace.host(), setting, given->value)) {
      ReportBadValue(setting, *given, *fault, diagnostics);
    } else if (assignments.try_emplace(*id, *given).first->second.value != given->value) {
      UsageError(diagnostics, absl::StrCat(setting.name, " is given two values"), "keep one");
    }
  }
  return assignments;
}

std::optional<Given> SavedValue(const Project& project, const SavedRequests& saved,
                                const Setting& setting, Diagnostics& diagnostics) {
  const YamlNode& entry = saved.settings()[setting.name];
  if (entry.kind != YamlNode::Kind::kList && entry.text.empty()) return std::nullopt;
  if (IsWithdrawn(setting, entry)) return std::nullopt;
  return ReadGiven(project, setting,
                   {JoinedItems(setting.type, entry), Source::kSaved, "", entry.location},
                   diagnostics);
}

std::optional<Given> OwnValue(const Project& project, const SavedRequests& saved,
                              const Setting& setting, Diagnostics& diagnostics) {
  std::optional<Given> given = SavedValue(project, saved, setting, diagnostics);
  const YamlNode& entry = saved.found()["settings"][setting.name];
  if (!entry.Has("variable") || (given && setting.keeps_empty && entry["given"].text.empty()))
    return given;
  return Given{entry["given"].text, Source::kEnvironment, entry["variable"].text,
               entry["variable"].location};
}

std::optional<Given> ValueInRc(const Project& project, const RcValues& in_rc, SettingId id,
                               Diagnostics& diagnostics) {
  const std::optional<Given> written = in_rc.Of(id);
  if (!written || written->value.empty()) return std::nullopt;
  return ReadGiven(project, project.catalogue.settings.all[id], *written, diagnostics);
}

void WarnOfUnknownSettings(const Settings& settings, const SavedRequests& saved,
                           Diagnostics& diagnostics) {
  for (const YamlNode& entry : saved.settings().children) {
    if (const std::optional<SettingId> id = settings.Find(entry.key)) {
      if (!IsWithdrawn(settings.all[*id], entry)) continue;
      diagnostics.Warning(
          "unknown-request", entry.location,
          absl::StrCat(entry.key, " does not take '", entry.text, "', so this value is ignored"),
          absl::StrCat("it is kept in case the catalogue takes it again; `tfconfig reset ",
                       entry.key, "` removes it"));
      continue;
    }
    const std::optional<SettingId> owner = settings.FindByVariable(entry.key);
    diagnostics.Warning(
        "unknown-request", entry.key_location,
        absl::StrCat("the catalogue has no setting '", entry.key, "', so this value is ignored"),
        owner ? absl::StrCat("write ", settings.all[*owner].name)
              : DidYouMean(entry.key, settings.Names(),
                           absl::StrCat("it is kept in case the setting comes back; ",
                                        "`tfconfig reset ", entry.key, "` removes it")));
  }
}

SettingValues RecallSettings(const Project& project, const SavedRequests& saved,
                             const Configuration& solution, Diagnostics& diagnostics,
                             const TriedValues& tried) {
  const Settings& settings = project.catalogue.settings;
  WarnOfUnknownSettings(settings, saved, diagnostics);
  CheckPrintable(saved.found(), diagnostics);
  SettingValues values = NewSettingValues(project, solution);
  const RcValues in_rc = RcValues::OfOwnFiles(project, solution);
  for (SettingId id = 0; id < settings.size(); ++id) {
    const Setting& setting = settings.all[id];
    const YamlNode& entry = saved.found()["settings"][setting.name];
    std::optional<Given> given =
        tried.contains(id) ? tried.at(id) : OwnValue(project, saved, setting, diagnostics);
    if (!given || given->value.empty()) {
      Diagnostics unread;  // `configure` reports those, and other commands need not stop.
      if (std::optional<Given> own = ValueInRc(project, in_rc, id, unread)) given = std::move(own);
    }
    // The solution may be for other requests than the saved ones.
    if (const Selection* selection = project.catalogue.SelectionOfSetting(id);
        selection != nullptr && given) {
      const Selection::Value* switched = SwitchedValue(*selection, solution);
      if (switched == nullptr || GivenText(*switched, solution) != given->value) given.reset();
    }
    if (values.Begin(id, given, diagnostics) && entry["query"].text == values[id].query) {
      values.Finish(id, DetectionIn(entry));
    }
  }
  return values;
}

std::optional<Detection> RecordedDetection(const SavedRequests& saved, const SettingValues& values,
                                           SettingId id) {
  const YamlNode& entry = saved.found()["settings"][values.catalogue().settings.all[id].name];
  return entry["query"].text == values[id].query ? DetectionIn(entry) : std::nullopt;
}

YamlNode RecordSettings(const SettingValues& values) {
  const Settings& settings = values.catalogue().settings;
  YamlNode record = YamlMap("settings");
  for (SettingId id = 0; id < settings.size(); ++id) {
    const SettingValue& value = values[id];
    YamlNode entry = YamlMap(settings.all[id].name);
    const auto add = [](YamlNode& map, const std::string& key, const std::string& text) {
      if (!text.empty()) map.children.push_back(YamlScalar(key, text));
    };
    if (value.given && value.given->source == Source::kEnvironment) {
      add(entry, "variable", value.given->variable);
      add(entry, "given", value.given->value);
    }
    add(entry, "query", value.query);
    if (value.detection) {
      add(entry, "value", value.detection->value);
      add(entry, "how", value.detection->how);
      YamlNode facts = YamlMap("facts");
      for (const auto& [name, text] : value.detection->facts) add(facts, name, text);
      if (!facts.children.empty()) entry.children.push_back(std::move(facts));
    }
    if (!entry.children.empty()) record.children.push_back(std::move(entry));
  }
  return record;
}

void NotePending(const SettingValues& values, const SettingValues* earlier,
                 const api::Context& context, Diagnostics& diagnostics) {
  const Settings& settings = values.catalogue().settings;
  std::vector<std::string> names;
  for (SettingId id = 0; id < settings.size(); ++id) {
    if (values[id].is_pending && (earlier == nullptr || (*earlier)[id].query != values[id].query)) {
      names.push_back(settings.all[id].name);
    }
  }
  if (names.empty()) return;
  if (names.size() > 3) names = {names[0], Counted(names.size() - 1, "more setting")};
  diagnostics.Note(
      "needs-configure", {},
      absl::StrCat(ListInWords(names), names.size() == 1 ? " has" : " have",
                   " yet to be looked up on this machine"),
      absl::StrCat("run `", CommandLine(context, "configure", {}), "` before you build"));
}

void ForgetEnvironment(SavedRequests& saved, const std::vector<std::string>& names,
                       Diagnostics& diagnostics) {
  YamlNode found = saved.found();
  size_t forgotten = 0;
  for (YamlNode& section : found.children) {
    forgotten += std::erase_if(section.children, [&](const YamlNode& entry) {
      const std::string& from = entry[entry.Has("from") ? "from" : "variable"].text;
      if (from.empty() || !Contains(names, entry.key)) return false;
      diagnostics.Note("forgot-environment", {},
                       absl::StrCat(entry.key, " no longer follows ", from),
                       "the next `tfconfig configure` reads that again, if it is still given");
      return true;
    });
  }
  if (forgotten > 0) saved.SetFound(std::move(found));
}

}  // namespace tfconfig
