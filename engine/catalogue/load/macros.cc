// The C macros of features, probes, choices and settings.
#include "absl/strings/str_cat.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/load/names.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

class MacroLoader {
 public:
  MacroLoader(Loader& loader, NameClaims& claims)
      : loader_(loader), catalogue_(loader.catalogue), claims_(claims) {
    usual_off_ = TextIn(loader.Single({"c_macro", "if_off"}), "0");
  }

  void Load(const Declarations& declared) {
    std::vector<MacroRule> former;
    catalogue_.macros.reserve(catalogue_.size());
    for (FeatureId id = 0; id < catalogue_.size(); ++id)
      LoadFeature(id, *declared.features[id], former);
    Append(catalogue_.macros, former);
    for (size_t i = 0; i < declared.probes.size(); ++i)
      LoadOnOrOff(catalogue_.probes[i].atom, (*declared.probes[i])["c_macro"], "", 0);
    for (const Selection* selection : catalogue_.CommittedSettings())
      LoadSetting(*selection, *declared.settings[*selection->setting]);
  }

 private:
  std::optional<std::string> TextIn(const YamlNode& node, const std::optional<std::string>& usual) {
    if (!node.is_scalar()) return usual;
    if (IsNumber(node.text)) return node.text;
    if (node.text != "undefined") {
      loader_.BadValue(node.location, absl::StrCat("'", node.key, "' cannot be '", node.text, "'"),
                       "write a number, or undefined");
    }
    return std::nullopt;
  }

  void Refuse(const YamlNode& entry, string_view key, string_view why) {
    if (!entry.Has(key)) return;
    loader_.BadValue(entry[key].key_location, absl::StrCat("'", key, "' is for a macro that ", why),
                     "remove it");
  }

  MacroRule Named(const YamlNode& entry, const std::string& conventional, const std::string& owner,
                  bool is_claimed) {
    const YamlNode& name = MacroNameIn(&entry);
    MacroRule rule{name.is_scalar() ? name.text : conventional,
                   name.is_scalar() ? name.location : entry.location};
    if (rule.name.empty() && !name.is_scalar()) {
      loader_.diagnostics.Error("missing-key", entry.location, "this macro has no 'name'",
                                "add it");
    } else if (!is_claimed) {
      claims_.Take(owner, {{&kCMacros, rule.name, rule.location, "c_macro"}});
    }
    return rule;
  }

  // The first `claimed` names are among the feature's own.
  void LoadOnOrOff(AtomId id, const YamlNode& c_macro, const std::string& conventional,
                   int claimed) {
    for (const YamlNode* entry : MacroEntries(c_macro)) {
      MacroRule rule = Named(*entry, conventional, catalogue_.SubjectOf(id), claimed-- > 0);
      rule.atom = id;
      rule.if_on = TextIn((*entry)["if_on"], "1");
      rule.if_off = TextIn((*entry)["if_off"], usual_off_);
      if (ParseBoolean((*entry)["inverted"].text) == true) std::swap(rule.if_on, rule.if_off);
      Refuse(*entry, "quoted", "carries a setting's value");
      catalogue_.macros.push_back(std::move(rule));
    }
  }

  // A former name has no keys of its own, and so is written as the first of today's is.
  void LoadFeature(FeatureId id, const YamlNode& node, std::vector<MacroRule>& former) {
    const Feature& feature = catalogue_.features[id];
    const size_t first = catalogue_.macros.size();
    MacroRule usual{.name = feature.names.c_macro,
                    .location = feature.location,
                    .atom = id,
                    .if_off = usual_off_,
                    .is_conventional = true};
    LoadOnOrOff(id, node["c_macro"], feature.names.cmake, 1);
    if (catalogue_.macros.size() == first && !usual.name.empty())
      catalogue_.macros.push_back(usual);
    for (std::string& old : OldSpellings(feature, &FeatureNames::c_macro)) {
      if (old.empty()) continue;
      former.push_back(catalogue_.macros.size() > first ? catalogue_.macros[first] : usual);
      former.back().name = std::move(old);
      former.back().is_conventional = true;
    }
  }

  void LoadSetting(const Selection& selection, const YamlNode& node) {
    const YamlNode& choices = node["choices"];
    for (const YamlNode* entry : MacroEntries(node["c_macro"])) {
      if (selection.type == SettingType::kLabel) {
        return loader_.BadValue(entry->location,
                                "a label differs between the builds, so no macro can carry it",
                                "remove 'c_macro'");
      }
      for (const string_view key : {"if_on", "if_off", "inverted"})
        Refuse(*entry, key, "is on or off");
      MacroRule rule = Named(*entry, selection.cmake, selection.name, false);
      rule.is_value = true;
      rule.if_off.reset();
      const bool is_quoted = ParseBoolean((*entry)["quoted"].text).value_or(false);
      if (!selection.is_choice()) {
        rule.selection = catalogue_.atom(selection.values[0].atom).owner;
        rule.is_quoted = is_quoted;
        catalogue_.macros.push_back(rule);
        continue;
      }
      for (const Selection::Value& value : selection.values) {
        const YamlNode& given = choices[value.text]["c_value"];
        const std::string& text =
            given.is_scalar() && loader_.CheckPrintable(given) ? given.text : value.text;
        rule.atom = value.atom;
        rule.if_on = is_quoted ? StringLiteral(text) : text;
        catalogue_.macros.push_back(rule);
      }
    }
    if (choices.kind != YamlNode::Kind::kMap) return;
    for (const Selection::Value& value : selection.values) {
      LoadOnOrOff(value.atom, choices[value.text]["c_macro"], "", 0);
      if (!node.Has("c_macro"))
        Refuse(choices[value.text], "c_value", "the setting names under 'c_macro'");
    }
  }

  Loader& loader_;
  Catalogue& catalogue_;
  NameClaims& claims_;
  std::optional<std::string> usual_off_;
};

}  // namespace

void LoadMacros(Loader& loader, const Declarations& declared, NameClaims& claims) {
  MacroLoader(loader, claims).Load(declared);
}

}  // namespace tfconfig
