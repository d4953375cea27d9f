#include "engine/import/naming.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/words.h"
#include "engine/builds/platform_sets.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/reserved_names.h"

namespace tfconfig::importer {
namespace {

std::string WordOf(const std::string& name) { return absl::StrReplaceAll(name, {{"-", "_"}}); }

// The prefix with which most CMake options are conventional.
std::string CommonPrefix(const Draft& draft) {
  std::map<std::string, int> counts;
  for (const DraftFeature& feature : draft.features) {
    const std::string ending = absl::AsciiStrToUpper(WordOf(feature.name));
    const std::string& option = feature.names.cmake;
    if (IsIdentifier(option) && option.size() > ending.size() && option.ends_with(ending))
      ++counts[option.substr(0, option.size() - ending.size())];
  }
  const auto best =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return best == counts.end() ? Catalogue().cmake_prefix : best->first;
}

// Names that must not repeat.
class Namespace {
 public:
  Namespace(string_view what, string_view others, bool (*is_reserved)(string_view) = nullptr)
      : what_(what), others_(others), is_reserved_(is_reserved) {}

  // An existing name, which is dropped if it cannot be kept.
  void Keep(std::string& name, DraftFeature& feature) {
    if (name.empty()) return;
    const bool is_valid = IsIdentifier(name) || (!others_.empty() && IsPlainName(name, others_));
    if (is_valid && TryToTake(name)) return;
    feature.doubts.push_back(
        {feature.sources.empty() ? Place() : feature.sources[0],
         absl::StrCat("the ", what_, " ", name, " cannot keep its name, which is ",
                      is_valid ? "taken" : "not valid in a catalogue")});
    name.clear();
  }

  void Reserve(const std::string& name) { taken_.insert(name); }

  // Returns the name that applies, and leaves `name` empty if that is the conventional one.
  std::string Settle(std::string& name, const std::string& conventional,
                     string_view suffix = "_2") {
    std::string chosen = name.empty() ? conventional : name;
    while (name.empty() && !TryToTake(chosen)) absl::StrAppend(&chosen, suffix);
    name = chosen == conventional ? "" : chosen;
    return chosen;
  }

 private:
  bool TryToTake(const std::string& name) {
    return (is_reserved_ == nullptr || !is_reserved_(name)) && taken_.insert(name).second;
  }

  string_view what_;
  string_view others_;
  bool (*is_reserved_)(string_view);
  std::set<std::string> taken_;
};

struct Namespaces {
  Namespace configs{"config", "-.+", IsHostConfig};
  Namespace defines{"define", "-."};
  Namespace targets{"target", "-.+", IsReservedTarget};
  Namespace macros{"macro", "", IsReservedMacro};
  Namespace options{"CMake option", "", IsReservedOption};
  Namespace c_macros{"C macro", "", IsReservedCMacro};

  void KeepExisting(DraftFeature& feature) {
    FeatureNames& names = feature.names;
    const bool shares_define = names.on.define == names.off.define;
    for (BazelSide* side : {&names.on, &names.off}) {
      configs.Keep(side->config, feature);
      targets.Keep(side->config_setting, feature);
      if (side == &names.on || !shares_define) defines.Keep(side->define, feature);
    }
    if (shares_define) names.off.define = names.on.define;
    targets.Keep(names.condition, feature);
    if (names.macro.starts_with("_")) names.macro.clear();
    macros.Keep(names.macro, feature);
    options.Keep(names.cmake, feature);
    c_macros.Keep(names.c_macro, feature);
  }

  void SettleSide(const std::string& name, bool on, BazelSide& side) {
    configs.Settle(side.config, on ? name : absl::StrCat("no", name));
    if (side.define.empty()) side.value = "true";
    const std::string define =
        defines.Settle(side.define, absl::StrCat(on ? "with_" : "no_", WordOf(name), "_support"));
    if (side.value == "true") {
      targets.Settle(side.config_setting, define);
      return;
    }
    side.define = define;
    const bool is_word = !side.value.empty() && IsIdentifier("_" + side.value);
    targets.Settle(side.config_setting,
                   absl::StrCat(define, "_", is_word ? side.value : (on ? "on" : "off")));
  }

  void Settle(const Draft& draft, DraftFeature& feature) {
    FeatureNames& names = feature.names;
    const std::string word = WordOf(feature.name);
    SettleSide(feature.name, true, names.on);
    SettleSide(feature.name, false, names.off);
    targets.Settle(names.condition, feature.name, "_enabled");
    macros.Settle(names.macro, "if_" + word);
    c_macros.Settle(names.c_macro,
                    options.Settle(names.cmake, draft.cmake_prefix + absl::AsciiStrToUpper(word)));
  }
};

}  // namespace

FeatureNamer::FeatureNamer(const PlatformTable& table, const Draft& draft) : table_(table) {
  for (const DraftFeature& feature : draft.features) TryToTake(feature.name);
}

bool FeatureNamer::TryToTake(const std::string& name) {
  return IsPlainName(name) && !IsConditionKeyword(name) && name != kPlatformWord &&
         name != kCheckTarget && PlatformsNamed(table_, name) == 0 && !table_.FindPair(name) &&
         taken_.insert(absl::AsciiStrToLower(WordOf(name))).second;
}

std::string FeatureNamer::Take(const std::vector<std::string>& candidates) {
  for (const std::string& candidate : candidates) {
    if (TryToTake(candidate)) return candidate;
  }
  const std::string stem = IsPlainName(candidates.back()) ? candidates.back() : "unnamed";
  std::string name = stem + "_support";
  int& number = last_numbers_.try_emplace(stem, 1).first->second;
  while (!TryToTake(name)) name = absl::StrCat(stem, "_", ++number);
  return name;
}

void SettleNames(const std::vector<std::string>& configs, Draft& draft) {
  draft.cmake_prefix = CommonPrefix(draft);
  Namespaces spaces;
  for (DraftFeature& feature : draft.features) spaces.KeepExisting(feature);
  // A new config must not add to one that the rc files define for something else.
  for (const std::string& name : configs) spaces.configs.Reserve(name);
  for (DraftFeature& feature : draft.features) spaces.Settle(draft, feature);
  if (draft.cmake_prefix == Catalogue().cmake_prefix) draft.cmake_prefix.clear();
}

}  // namespace tfconfig::importer
