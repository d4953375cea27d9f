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
    LoadRange();
    setting_.when = earlier_.ReadGuard(node_["when"]);
    setting_.ask = earlier_.ReadGuard(node_["ask"]);
    setting_.needed_when = earlier_.ReadGuard(node_["needed_when"]);
    setting_.detect_when = with_own_.ReadGuard(node_["detect_when"]);
    setting_.variables = ReadVariables(loader_, node_["env"]);
    setting_.keeps_empty = ParseBoolean(node_["keeps_empty"].text).value_or(false);
    setting_.defaults = ReadCases(node_["defaults"]);
    if (node_["default"].kind != YamlNode::Kind::kNull &&
        node_["default"].kind != YamlNode::Kind::kFaulty) {
      setting_.defaults.push_back({{}, ReadValue(node_["default"])});
    }
    setting_.additions = ReadCases(node_["adds"]);
    setting_.writes = with_own_.ReadBuildInputs(node_);
    if (setting_.detector != nullptr) LoadDetection(*setting_.detector);
    if (const auto word = loader_.ReadWord(node_["if_missing"], {"error", "warning", "fine"})) {
      setting_.if_missing = *word == 2 ? std::nullopt : std::optional(static_cast<Severity>(*word));
    }
    CheckKeysFitType();
  }

 private:
  void LoadType() {
    if (const auto index =
            loader_.ReadWord(node_["detect"], NamesIn(loader_.vocabulary->detectors))) {
      setting_.detector = loader_.vocabulary->detectors[*index];
      setting_.type = setting_.detector->type;
    }
    if (const YamlNode& choices = node_["choices"]; choices.kind == YamlNode::Kind::kMap) {
      setting_.choices = Mapped(choices.children, &YamlNode::key);
    } else {
      for (const YamlNode* choice : choices.Scalars()) {
        if (loader_.CheckPrintable(*choice)) setting_.choices.push_back(choice->text);
      }
    }
    if (setting_.detector == nullptr && !setting_.choices.empty())
      setting_.type = SettingType::kChoice;
    setting_.choices_file = node_["choices_from"].text;
    setting_.contains = node_["contains"].text;
    const auto index = loader_.ReadWord(node_["type"], SettingTypeNames());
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

  void LoadRange() {
    NumberRange range;
    for (const auto& [key, end] : {std::pair("min", &range.low), std::pair("max", &range.high)}) {
      const YamlNode& given = node_[key];
      if (!given.is_scalar()) continue;
      if (const std::optional<int64_t> number = ParseNumber(given.text)) {
        *end = *number;
        setting_.range = range;
      } else {
        loader_.BadValue(given.location, absl::StrCat("'", key, "' cannot be '", given.text, "'"),
                         "write " + NumbersInWords(NumberRange()));
      }
    }
    if (range.low <= range.high) return;
    loader_.BadValue(node_["max"].location, "'max' is less than 'min'", "exchange them");
    setting_.range.reset();
  }

  // A value without references is checked now, and not on the day that it is used.
  Template ReadValue(const YamlNode& node) {
    if (node.kind == YamlNode::Kind::kMap) {
      if (setting_.type == SettingType::kLabel && node.Has("bazel"))
        return ReadValue(node["bazel"]);
      loader_.BadValue(node.location,
                       setting_.type == SettingType::kLabel
                           ? "this value has no 'bazel'"
                           : "only a label has a value for each build",
                       "write one value; a probe that is false in one build can tell them apart");
      return {{{}}, node.location};
    }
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
    needs("min", setting_.type == SettingType::kNumber, "the type number");
    needs("max", setting_.type == SettingType::kNumber, "the type number");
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

}  // namespace

Nodes DeclareSettings(Loader& loader) {
  Nodes nodes;
  for (const YamlNode* entry : loader.Entries("settings", caps::kSettings)) {
    const std::string& name = entry->key;
    if (!IsWord(name, "-") || !absl::ascii_isalpha(name[0])) {
      loader.BadValue(entry->key_location, absl::StrCat("'", name, "' cannot name a setting"),
                      "use ASCII letters, digits, '_' and '-', and start with a letter");
    } else if (const string_view meaning = name == kHostWord || name == kOwnValueWord
                                               ? "a reserved word"
                                               : loader.MeaningOf(name);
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

void LoadSettings(Loader& loader, const Nodes& nodes) {
  for (SettingId id = 0; id < std::ssize(nodes); ++id) SettingLoader(loader, id, *nodes[id]).Load();
}

// Settings may share a variable, as two of them can apply at different times.
void CheckSettingVariables(Loader& loader, const Nodes& nodes) {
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

}  // namespace tfconfig
