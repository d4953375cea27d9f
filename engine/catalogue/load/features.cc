// Features, and the rules that name them.

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

void LoadConflicts(Loader& loader, FeatureId id, const YamlNode& list) {
  std::vector<Feature>& features = loader.catalogue.features;
  if (list.kind == YamlNode::Kind::kNull) return;
  absl::flat_hash_set<FeatureId> rivals;
  for (const Conflict& conflict : features[id].conflicts) rivals.insert(conflict.rival);
  for (const YamlNode* item : list.Scalars()) {
    const std::optional<FeatureId> rival = loader.FindFeature(*item);
    if (rival == id) {
      loader.BadValue(item->location, absl::StrCat(item->text, " conflicts with itself"),
                      "remove it from this list");
    } else if (rival && (features[id].is_soft || features[*rival].is_soft)) {
      loader.BadValue(item->location,
                      absl::StrCat(features[features[id].is_soft ? id : *rival].name,
                                   " has 'unmet: ignore', so it cannot be in a conflict"),
                      "let the one that gives way require 'not' the other");
    } else if (rival && rivals.insert(*rival).second) {
      features[id].conflicts.push_back({*rival, item->location});
      features[*rival].conflicts.push_back({id, item->location});
    }
  }
}

void LoadFeature(Loader& loader, FeatureId id, const YamlNode& node) {
  Feature& feature = loader.catalogue.features[id];
  feature.help = loader.OneLine(node["help"]);
  feature.default_on.location = feature.location;
  if (const YamlNode& value = node["default"]; IsCondition(value)) {
    feature.default_on = ParseCondition(value, NamesAllowed::kAll, loader);
  }
  ReadLimits(loader, node, id);
  LoadConflicts(loader, id, node["conflicts"]);
  feature.manual = ParseBoolean(node["manual"].text).value_or(false);
  feature.is_advanced = ParseBoolean(node["advanced"].text).value_or(false);
  feature.manner = ReadManner(loader, node["strict"], node["policy"]);
  if (feature.builds == kNoBuild) {
    loader.BadValue(node["builds"].key_location, absl::StrCat(feature.name, " is in no build"),
                    "name bazel, cmake or both");
  }
  feature.manual_location = node["manual"].key_location;
  if (const YamlNode& value = node["bazel"]["tree_default"]; IsCondition(value)) {
    feature.tree_default = ParseCondition(value, NamesAllowed::kAll, loader).condition;
  }
  feature.component = node["bazel"]["component"].text;
  if (const YamlNode& value = node["bazel"]["instead_of"]; value.is_scalar()) {
    feature.instead_of = loader.FindFeature(value);
  }
}

}  // namespace

Nodes DeclareFeatures(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  const std::vector<std::string> names = catalogue.platforms.Names();
  const absl::flat_hash_set<std::string> platform_names(names.begin(), names.end());
  const Nodes entries = loader.Entries("features");
  catalogue.features.reserve(entries.size());
  catalogue.feature_ids.reserve(entries.size());
  catalogue.logic.Reserve(4 * entries.size());
  Nodes nodes;
  for (const YamlNode* entry : entries) {
    const std::string& name = entry->key;
    if (!loader.CheckName(*entry, "feature")) continue;
    const bool is_platform = platform_names.contains(name);
    if (is_platform || IsConditionKeyword(name) || name == kPlatformWord) {
      loader.BadValue(entry->key_location,
                      absl::StrCat("'", name, "' cannot name a feature: it is ",
                                   is_platform ? "a platform" : "a reserved word"),
                      absl::StrCat("choose another name, such as ", name, "_support"));
      continue;
    }
    catalogue.feature_ids[name] = catalogue.size();
    Feature& feature = catalogue.features.emplace_back();
    feature.name = name;
    feature.location = entry->key_location;
    if (entry->Has("unmet"))
      feature.is_soft = loader.ReadWord((*entry)["unmet"], {"error", "ignore"}) == 1;
    feature.builds = ReadBuilds(loader, *entry).value_or(kBothBuilds);
    nodes.push_back(entry);
  }
  return nodes;
}

void LoadFeatures(Loader& loader, const Nodes& nodes) {
  for (FeatureId id = 0; id < std::ssize(nodes); ++id) LoadFeature(loader, id, *nodes[id]);
}

void LoadRules(Loader& loader) {
  for (const YamlNode& document : loader.documents) {
    for (const YamlNode& node : document["rules"].children) {
      if (IsCondition(node["require"])) {
        const Clause clause = ReadRequirement(loader, node["require"]);
        std::string message = loader.OneLine(node["message"]);
        if (message.empty()) {
          message = absl::StrCat("a rule requires ", loader.catalogue.TextOf(clause.condition));
        }
        loader.catalogue.rules.push_back({clause.condition, clause.location, message});
      } else if (node.kind != YamlNode::Kind::kFaulty &&
                 !Contains(node.children, YamlNode::Kind::kFaulty, &YamlNode::kind)) {
        loader.diagnostics.Error("missing-key", node.location, "this rule has no 'require'",
                                 "add 'require:' and the condition that must hold");
      }
    }
  }
}

}  // namespace tfconfig
