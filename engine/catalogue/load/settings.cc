// The `settings` key.

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/setting_syntax.h"
#include "engine/catalogue/setting_value.h"
#include "engine/catalogue/vocabulary.h"

namespace tfconfig {
namespace {

// Empty if the name is free.
string_view OtherMeaningOf(const Catalogue& catalogue, const std::string& name) {
  if (catalogue.Find(name)) return "a feature";
  if (FindPart(catalogue.platforms.systems, name) || FindPart(catalogue.platforms.cpus, name) ||
      catalogue.platforms.FindPair(name)) {
    return "a platform";
  }
  const bool is_reserved = IsConditionKeyword(name) || name == kPlatformWord || name == kHostWord ||
                           name == kOwnValueWord;
  return is_reserved ? "a reserved word" : "";
}

class SettingLoader {
 public:
  SettingLoader(Loader& loader, SettingId id, const YamlNode& node)
      : loader_(loader),
        node_(node),
        setting_(loader.catalogue.settings.all[id]),
        earlier_(loader, id),
        with_own_(loader, id + 1, id) {}

  void Load() {
    setting_.help = loader_.OneLine(node_["help"]);
    setting_.hint = loader_.OneLine(node_["hint"]);
    LoadType();
    setting_.when = earlier_.ReadGuard(node_["when"]);
    setting_.ask = earlier_.ReadGuard(node_["ask"]);
    setting_.detect_when = with_own_.ReadGuard(node_["detect_when"]);
    setting_.variables = ReadVariables(loader_, node_["env"]);
    setting_.keeps_empty = ParseBoolean(node_["keeps_empty"].text).value_or(false);
    setting_.defaults = ReadCases(node_["defaults"]);
    if (node_["default"].is_scalar() || node_["default"].kind == YamlNode::Kind::kList) {
      setting_.defaults.push_back({{}, ReadValue(node_["default"])});
    }
    setting_.additions = ReadCases(node_["adds"]);
    setting_.writes = with_own_.ReadBuildInputs(node_);
    if (setting_.detector != nullptr) LoadDetection(*setting_.detector);
    if (const auto word = ReadWord(loader_, node_["if_missing"], {"error", "warning", "fine"})) {
      setting_.if_missing = *word == 2 ? std::nullopt : std::optional(static_cast<Severity>(*word));
    }
    CheckKeysFitType();
  }

 private:
  void LoadType() {
    if (const auto index =
            ReadWord(loader_, node_["detect"], NamesIn(loader_.vocabulary->detectors))) {
      setting_.detector = loader_.vocabulary->detectors[*index];
      setting_.type = setting_.detector->type;
    }
    for (const YamlNode* choice : node_["choices"].Scalars()) {
      if (loader_.CheckPrintable(*choice)) setting_.choices.push_back(choice->text);
      if (setting_.detector == nullptr) setting_.type = SettingType::kChoice;
    }
    setting_.choices_file = node_["choices_from"].text;
    setting_.contains = node_["contains"].text;
    const auto index = ReadWord(loader_, node_["type"], SettingTypeNames());
    if (!index) return;
    if (setting_.detector == nullptr) {
      setting_.type = static_cast<SettingType>(*index);
    } else if (setting_.type != static_cast<SettingType>(*index)) {
      loader_.BadValue(node_["type"].location,
                       absl::StrCat("the detector ", setting_.detector->name, " finds a ",
                                    NameOf(setting_.type)),
                       "leave 'type' out");
    }
  }

  // A value without references is checked now, and not on the day that it is used.
  Template ReadValue(const YamlNode& node) {
    YamlNode joined = node;
    joined.text = JoinedItems(setting_.type, node);
    joined.kind = YamlNode::Kind::kScalar;
    Template value = earlier_.ReadTemplate(joined);
    if (value.parts.size() != 1 || value.parts[0].text.empty()) return value;
    ValueOrFault read = ReadSettingValue(setting_, value.parts[0].text, {});
    if (!read.fault) read.fault = CheckChoices(setting_, read.value, "");
    if (read.fault) loader_.BadValue(node.location, read.fault->message, read.fault->hint);
    return value;
  }

  std::vector<Case> ReadCases(const YamlNode& list) {
    std::vector<Case> cases;
    for (const YamlNode& item : list.children) {
      if (item.kind == YamlNode::Kind::kFaulty) continue;
      if (!item.Has("value")) {
        loader_.diagnostics.Error("missing-key", item.location, "this case has no 'value'",
                                  "write {when: CONDITION, value: VALUE}");
      }
      cases.push_back({earlier_.ReadGuard(item["when"]), ReadValue(item["value"])});
    }
    return cases;
  }

  void LoadDetection(const Detector& detector) {
    setting_.if_missing = Severity::kError;
    if (setting_.help.empty()) setting_.help = detector.subject;
    setting_.inputs = earlier_.ReadTemplates(node_["inputs"]);
    for (const YamlNode& input : node_["inputs"].children) {
      if (Contains(detector.inputs, input.key)) continue;
      loader_.diagnostics.Error(
          "unknown-key", input.key_location,
          absl::StrCat("the detector ", detector.name, " has no input '", input.key, "'"),
          DidYouMean(input.key, detector.inputs,
                     detector.inputs.empty() ? "it takes none"
                                             : "it takes " + ListInWords(detector.inputs)));
    }
    const auto scalar = [&](const std::string& text) {
      return YamlNode{.kind = YamlNode::Kind::kScalar, .text = text, .location = node_.location};
    };
    if (!node_.Has("bazel")) {
      for (const std::string& line : detector.bazel) {
        setting_.writes.bazel.push_back(with_own_.ReadRcLine(scalar(line)));
      }
    }
    if (!node_.Has("cmake")) {
      for (const auto& [name, value] : detector.cmake) {
        setting_.writes.cmake.push_back({name, with_own_.ReadTemplate(scalar(value))});
      }
    }
  }

  void CheckKeysFitType() {
    const auto needs = [&](string_view key, bool fits, string_view what) {
      if (fits || !node_.Has(key)) return;
      loader_.BadValue(node_[key].key_location, absl::StrCat("'", key, "' needs ", what),
                       "remove it, or add that");
    };
    const bool is_list = setting_.type == SettingType::kList;
    const bool is_choice = setting_.type == SettingType::kChoice;
    needs("choices", is_list || is_choice, "the type choice or list");
    needs("choices_from", !setting_.choices.empty(), "'choices'");
    needs("type", !is_choice || !setting_.choices.empty(), "'choices'");
    needs("adds", is_list, "the type list");
    needs("contains", setting_.type == SettingType::kFolder, "the type folder");
    needs("inputs", node_.Has("detect"), "a detector");
    needs("detect_when", node_.Has("detect"), "a detector");
  }

  Loader& loader_;
  const YamlNode& node_;
  Setting& setting_;
  SettingSyntax earlier_;
  SettingSyntax with_own_;
};

// Settings may share a variable, as two of them can apply at different times.
void CheckVariables(Loader& loader, const std::vector<const YamlNode*>& nodes) {
  const Catalogue& catalogue = loader.catalogue;
  if (nodes.empty()) return;
  absl::flat_hash_map<string_view, const Feature*> owners;
  for (const Feature& feature : catalogue.features) owners[feature.names.env] = &feature;
  for (const YamlNode* node : nodes) {
    for (const YamlNode* variable : (*node)["env"].Scalars()) {
      const auto owner = owners.find(variable->text);
      if (owner == owners.end()) continue;
      loader.diagnostics
          .Error("name-collision", variable->location,
                 absl::StrCat(variable->text, " is already the variable of ", owner->second->name),
                 "choose another")
          .related.push_back({owner->second->location, "that feature is here"});
    }
  }
}

}  // namespace

std::vector<const YamlNode*> DeclareSettings(Loader& loader) {
  std::vector<const YamlNode*> nodes;
  for (const YamlNode* entry : loader.Entries("settings", caps::kSettings)) {
    const std::string& name = entry->key;
    if (!IsWord(name, "-") || !absl::ascii_isalpha(name[0])) {
      loader.BadValue(entry->key_location, absl::StrCat("'", name, "' cannot name a setting"),
                      "use ASCII letters, digits, '_' and '-', and start with a letter");
    } else if (const string_view meaning = OtherMeaningOf(loader.catalogue, name);
               !meaning.empty()) {
      loader.BadValue(entry->key_location,
                      absl::StrCat("'", name, "' cannot name a setting: it is ", meaning),
                      absl::StrCat("choose another name, such as ", name, "_path"));
    } else {
      loader.catalogue.settings.all.push_back({.name = name, .location = entry->key_location});
      nodes.push_back(entry);
    }
  }
  return nodes;
}

void LoadSettings(Loader& loader, const std::vector<const YamlNode*>& nodes) {
  for (SettingId id = 0; id < std::ssize(nodes); ++id) SettingLoader(loader, id, *nodes[id]).Load();
  CheckVariables(loader, nodes);
}

}  // namespace tfconfig
