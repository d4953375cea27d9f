#include "service/workspace/saved_requests.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/load/document.h"
#include "engine/catalogue/old_names.h"
#include "engine/catalogue/setting_value.h"

namespace tfconfig {
namespace {

constexpr string_view kNewFile =
    "# Your own requests: edit this file freely, and do not commit it.\nformat: 1\n";

std::optional<Request> ValueIn(const Catalogue& catalogue, const std::string& name,
                               const YamlNode& node) {
  const std::optional<SettingId> id = catalogue.settings.Find(name);
  if (!id) return std::nullopt;
  return RequestForValue(catalogue, *id, JoinedItems(catalogue.settings.all[*id].type, node));
}

void AddSaved(std::optional<Request> request, const YamlNode& entry, Requests& requests,
              const std::string& author = "") {
  if (!request) return;
  request->origin = Request::Origin::kSaved;
  request->location = entry.key_location;
  request->author = author;
  requests.push_back(*std::move(request));
}

}  // namespace

std::optional<SavedRequests> SavedRequests::Read(const Workspace& workspace,
                                                 Diagnostics& diagnostics) {
  const int earlier_errors = diagnostics.error_count();
  SavedRequests saved;
  Revision& revision = saved.revision_;
  revision.path = std::string(kSavedRequestsFile);
  revision.before = workspace.Read(kSavedRequestsFile, diagnostics);
  revision.after = revision.before.value_or("");
  if (revision.after.empty()) revision.after = std::string(kNewFile);
  if (revision.before) saved.Parse(*revision.before, diagnostics);
  for (const YamlNode& entry : saved.root_["requests"].children) {
    if (entry.is_scalar() && !ParseBoolean(entry.text).has_value() &&
        !absl::EqualsIgnoreCase(entry.text, "auto")) {
      diagnostics.Error("bad-value", entry.location,
                        absl::StrCat("'", entry.text, "' is not a request"),
                        "write on, off or auto");
    }
  }
  for (const YamlNode& entry : saved.assumptions().children) {
    if (entry.is_scalar() && !ParseBoolean(entry.text).has_value()) {
      diagnostics.Error("bad-value", entry.location,
                        absl::StrCat("'", entry.text, "' is not an assumption"),
                        "write true or false");
    }
  }
  if (diagnostics.error_count() > earlier_errors) return std::nullopt;
  return saved;
}

void SavedRequests::Parse(const std::string& text, Diagnostics& diagnostics) {
  const SourceFile& file = sources_.Add(revision_.path, text);
  root_ =
      CheckDocument(ParseYaml(file, diagnostics), file, DocumentType::kSavedRequests, diagnostics);
}

SavedRequests SavedRequests::Edited() const {
  SavedRequests edited;
  edited.revision_ = revision_;
  Diagnostics none;  // Each edit was read back.
  edited.Parse(revision_.after, none);
  return edited;
}

Requests SavedRequests::OwnRequests(const Catalogue& catalogue) const {
  Requests requests;
  for (const YamlNode& entry : root_["requests"].children) {
    const std::optional<FeatureId> feature = catalogue.FindByAnyName(entry.key);
    // An entry under today's name beats one under a former name, wherever it stands.
    if (feature && catalogue.features[*feature].name != entry.key &&
        Names(catalogue.features[*feature].name)) {
      continue;
    }
    const std::optional<bool> enable = ParseBoolean(entry.text);
    if (feature && enable.has_value()) {
      requests.push_back({*feature, *enable, Request::Origin::kSaved, entry.key_location});
    }
  }
  for (const YamlNode& entry : settings().children)
    AddSaved(ValueIn(catalogue, entry.key, entry), entry, requests);
  for (const YamlNode& entry : assumptions().children)
    AddSaved(RequestToAssume(catalogue, entry.key, ParseBoolean(entry.text) == true), entry,
             requests);
  return requests;
}

Requests SavedRequests::For(const Catalogue& catalogue) const {
  Requests requests;
  std::set<std::optional<FeatureId>> overruled;
  for (const YamlNode& entry : found()["requests"].children) {
    const std::optional<FeatureId> feature = catalogue.FindByAnyName(entry.key);
    const std::optional<bool> enable = ParseBoolean(entry["switch"].text);
    overruled.insert(feature);
    if (feature && enable.has_value()) {
      requests.push_back(
          {*feature, *enable, Request::Origin::kSaved, entry.key_location, entry["from"].text});
    }
  }
  Requests values;
  for (const YamlNode& entry : found()["settings"].children) {
    AddSaved(ValueIn(catalogue, entry.key, entry["given"]), entry, values, entry["variable"].text);
  }
  Requests own = OwnRequests(catalogue);
  std::erase_if(own, [&](const Request& request) {
    return overruled.contains(request.atom) ||
           std::ranges::any_of(values, [&](const Request& other) {
             return HaveSameSubject(catalogue, request.atom, other.atom);
           });
  });
  Append(requests, values);
  requests.insert(requests.begin(), own.begin(), own.end());
  return requests;
}

void SavedRequests::WarnOfUnknown(const Catalogue& catalogue,
                                  const std::vector<std::string>& except,
                                  Diagnostics& diagnostics) const {
  for (const YamlNode& entry : assumptions().children) {
    if (RequestToAssume(catalogue, entry.key, ParseBoolean(entry.text) == true) ||
        Contains(except, entry.key))
      continue;
    diagnostics.Warning(
        "unknown-request", entry.key_location,
        absl::StrCat("the catalogue has no use for this assumption about '", entry.key, "'"),
        absl::StrCat("it is ignored and kept; `tfconfig reset ", entry.key, "` removes it"));
  }
  if (!root_.Has("requests")) return;
  const std::vector<std::string> names = catalogue.FeatureNameList();
  Suggester suggester;
  for (const YamlNode& entry : root_["requests"].children) {
    if (catalogue.Find(entry.key) || Contains(except, entry.key)) continue;
    if (catalogue.former_ids.contains(entry.key)) {
      const std::string& name = catalogue.features[catalogue.former_ids.at(entry.key)].name;
      if (Names(name) && ParseBoolean(root_["requests"][name].text) != ParseBoolean(entry.text)) {
        diagnostics.Warning(
            kRenamedRule, entry.key_location,
            absl::StrCat(RenamedText(entry.key, name), ", and the request for ", name,
                         " overrules this one"),
            absl::StrCat("`tfconfig enable ", name, "` or `disable` replaces both"));
        continue;
      }
      ReportOldName(catalogue, entry.key, entry.key_location, diagnostics);
      continue;
    }
    if (const Retired* retired = catalogue.FindRetired(entry.key)) {
      diagnostics.Warning(kRetiredRule, entry.key_location, RetiredText(*retired),
                          absl::StrCat("this request is ignored and kept; `tfconfig reset ",
                                       entry.key, "` removes it"));
      continue;
    }
    diagnostics.Warning(
        "unknown-request", entry.key_location,
        absl::StrCat("the catalogue has no feature '", entry.key, "', so this request is ignored"),
        suggester.Suggest(
            entry.key, names,
            absl::StrCat("it is kept in case the feature comes back; `tfconfig reset ", entry.key,
                         "` removes it")));
  }
}

void SavedRequests::ForgetSettings() {
  has_forgotten_settings_ = !settings().children.empty() || !found()["settings"].children.empty();
  std::erase_if(root_.children, [](const YamlNode& entry) { return entry.key == "settings"; });
  for (YamlNode& section : root_.children) {
    if (section.key != "found") continue;
    std::erase_if(section.children, [](const YamlNode& entry) { return entry.key != "requests"; });
  }
}

void SavedRequests::SetRequest(const std::string& feature, std::optional<bool> enable) {
  const YamlNode& requests = root_["requests"];
  if (!enable.has_value()) {
    if (requests.Has(feature)) request_edits_.emplace_back(feature, std::nullopt);
  } else if (ParseBoolean(requests[feature].text) != enable) {  // `yes` stays as it is written.
    request_edits_.emplace_back(feature, *enable ? "on" : "off");
  }
}

void SavedRequests::SetPlatform(std::optional<std::string> platform) {
  top_edits_.emplace_back("platform", std::move(platform));
}

void SavedRequests::SetSetting(const std::string& name, std::optional<std::string> value) {
  setting_edits_.emplace_back(name, std::move(value));
}

void SavedRequests::SetAssumption(const std::string& name, std::optional<bool> holds) {
  if (holds.has_value()) {
    assumption_edits_.emplace_back(name, *holds ? "true" : "false");
  } else if (assumptions().Has(name)) {
    assumption_edits_.emplace_back(name, std::nullopt);
  }
}

void SavedRequests::Assume(const Catalogue& catalogue, const Request& request) {
  const std::string& name = catalogue.atom(request.atom).name;
  for (const YamlNode& entry : assumptions().children) {
    const std::optional<Request> other = RequestToAssume(catalogue, entry.key, true);
    if (other && entry.key != name && HaveSameSubject(catalogue, other->atom, request.atom))
      SetAssumption(entry.key, std::nullopt);
  }
  SetAssumption(name, request.enable);
}

void SavedRequests::SetAuto(const std::string& feature) {
  request_edits_.emplace_back(feature, "auto");
}

bool SavedRequests::ApplyEdits(Diagnostics& diagnostics) {
  const auto apply = [&](string_view section, const YamlEdits& edits) {
    if (edits.empty()) return true;
    const std::string& key = edits[0].first;
    return Take(EditYaml(revision_.after, section, edits),
                edits.size() == 1 ? absl::StrCat("'", key, "'") : absl::StrCat("these ", section),
                section.empty() ? root_[key] : root_[section][key], diagnostics);
  };
  if (!apply("requests", request_edits_) || !apply("settings", setting_edits_) ||
      !apply("assume", assumption_edits_) || !apply("", top_edits_)) {
    return false;
  }
  return !new_found_ || Take(ReplaceYamlSection(revision_.after, *new_found_,
                                                "`tfconfig configure` replaces all of this."),
                             "'found'", root_["found"], diagnostics);
}

bool SavedRequests::Take(std::optional<std::string> edited, const std::string& what,
                         const YamlNode& entry, Diagnostics& diagnostics) {
  if (edited) {
    revision_.after = *std::move(edited);
    return true;
  }
  const bool is_utf8 = IsUtf8(revision_.after);
  diagnostics.Error("cannot-edit", entry.is_scalar() ? entry.key_location : root_.location,
                    absl::StrCat("tfconfig cannot change ", what, " and keep the rest of ",
                                 revision_.path, is_utf8 ? " as it is" : ", as it is not UTF-8"),
                    is_utf8 ? "write it as plain 'name: value' lines, without anchors"
                            : "save the file as UTF-8");
  return false;
}

}  // namespace tfconfig
