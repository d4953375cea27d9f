#include "service/saved_requests.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/spelling.h"
#include "engine/catalogue/old_names.h"
#include "engine/schema/document.h"
#include "engine/yaml/edit.h"

namespace tfconfig {
namespace {

constexpr string_view kNewFile =
    "# Your own requests: edit this file freely, and do not commit it.\nformat: 1\n";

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
  if (diagnostics.error_count() > earlier_errors) return std::nullopt;
  return saved;
}

void SavedRequests::Parse(const std::string& text, Diagnostics& diagnostics) {
  root_ =
      ReadDocument(sources_.Add(revision_.path, text), DocumentType::kSavedRequests, diagnostics);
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
  return requests;
}

Requests SavedRequests::For(const Catalogue& catalogue) const {
  Requests requests = OwnRequests(catalogue);
  for (const YamlNode& entry : found()["requests"].children) {
    const std::optional<FeatureId> feature = catalogue.FindByAnyName(entry.key);
    const std::optional<bool> enable = ParseBoolean(entry["switch"].text);
    std::erase_if(requests, [&](const Request& request) { return request.feature == feature; });
    if (feature && enable.has_value()) {
      requests.push_back(
          {*feature, *enable, Request::Origin::kSaved, entry.key_location, entry["from"].text});
    }
  }
  return requests;
}

void SavedRequests::WarnOfUnknown(const Catalogue& catalogue,
                                  const std::vector<std::string>& except,
                                  Diagnostics& diagnostics) const {
  for (const YamlNode& entry : root_["requests"].children) {
    if (catalogue.Find(entry.key) || std::ranges::count(except, entry.key) > 0) continue;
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
        DidYouMean(entry.key, catalogue.FeatureNameList(),
                   absl::StrCat("it is kept in case the feature comes back; `tfconfig reset ",
                                entry.key, "` removes it")));
  }
}

bool SavedRequests::SetRequest(const std::string& feature, std::optional<bool> enable,
                               Diagnostics& diagnostics) {
  // `yes` and `true` stay as the user spelled them.
  if (enable.has_value() && ParseBoolean(root_["requests"][feature].text) == enable) return true;
  std::optional<std::string> value;
  if (enable.has_value()) value = *enable ? "on" : "off";
  return Edit("requests", feature, value, diagnostics);
}

bool SavedRequests::SetPlatform(const std::optional<std::string>& platform,
                                Diagnostics& diagnostics) {
  return Edit("", "platform", platform, diagnostics);
}

bool SavedRequests::SetSetting(const std::string& name, const std::optional<std::string>& value,
                               Diagnostics& diagnostics) {
  return Edit("settings", name, value, diagnostics);
}

bool SavedRequests::SetAuto(const std::string& feature, Diagnostics& diagnostics) {
  return Edit("requests", feature, "auto", diagnostics);
}

bool SavedRequests::SetFound(const YamlNode& found, Diagnostics& diagnostics) {
  return Take(
      ReplaceYamlSection(revision_.after, found, "`tfconfig configure` replaces all of this."),
      "found", root_["found"], diagnostics);
}

bool SavedRequests::Edit(string_view section, const std::string& key,
                         const std::optional<std::string>& value, Diagnostics& diagnostics) {
  return Take(EditYaml(revision_.after, section, key, value), key,
              section.empty() ? root_[key] : root_[section][key], diagnostics);
}

bool SavedRequests::Take(std::optional<std::string> edited, const std::string& key,
                         const YamlNode& entry, Diagnostics& diagnostics) {
  if (edited) {
    revision_.after = *std::move(edited);
    return true;
  }
  const bool is_utf8 = IsUtf8(revision_.after);
  diagnostics.Error("cannot-edit", entry.is_scalar() ? entry.key_location : root_.location,
                    absl::StrCat("tfconfig cannot change '", key, "' and keep the rest of ",
                                 revision_.path, is_utf8 ? " as it is" : ", as it is not UTF-8"),
                    is_utf8 ? "write it as plain 'name: value' lines, without anchors or '...'"
                            : "save the file as UTF-8");
  return false;
}

}  // namespace tfconfig
