// Features, and the rules and profiles that name them.

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

bool IsCondition(const YamlNode& node) {
  return node.is_scalar() || node.kind == YamlNode::Kind::kList;
}

bool CheckName(Loader& loader, const YamlNode& entry, string_view what) {
  if (IsPlainName(entry.key)) return true;
  loader.BadValue(
      entry.key_location, absl::StrCat("'", entry.key, "' cannot name a ", what),
      "use ASCII letters, digits, and after the first '_' and '-'; other text belongs in 'help'");
  return false;
}

Clause Parse(Loader& loader, const YamlNode& node,
             NamesAllowed allowed = NamesAllowed::kPlatformsAndFeatures) {
  return ParseCondition(node, allowed, loader);
}

// Elsewhere a list means any of, but half of all readers take a list of requirements as all of.
Clause ParseRequirement(Loader& loader, const YamlNode& node) {
  if (node.kind != YamlNode::Kind::kList) return Parse(loader, node);
  if (node.children.size() > 1) {
    loader.diagnostics.Error(
        "condition", node.location,
        absl::StrCat("a list under '", node.key, "' could mean all of these or any of them"),
        "join them with 'and' or with 'or'");
  }
  return node.children.empty() ? Clause{Constant(true), node.location} : Parse(loader, node);
}

// Adds clauses that together mean the whole: the parts of `a and b`, or of `not (a or b)`.
void Split(Logic& logic, const Clause& whole, std::vector<Clause>& clauses) {
  const auto& [condition, location] = whole;
  if (condition.kind() == Formula::Kind::kAnd) {
    for (const Formula part : condition.operands()) Split(logic, {part, location}, clauses);
  } else if (condition.kind() == Formula::Kind::kNot &&
             condition.operands()[0].kind() == Formula::Kind::kOr) {
    for (const Formula part : condition.operands()[0].operands())
      Split(logic, {logic.Not(part), location}, clauses);
  } else if (!condition.is_true()) {
    clauses.push_back(whole);
  }
}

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
    feature.default_on = Parse(loader, value);
  }
  if (const YamlNode& value = node["platforms"]; IsCondition(value)) {
    Split(loader.catalogue.logic, Parse(loader, value, NamesAllowed::kPlatforms),
          feature.platforms);
  }
  if (const YamlNode& value = node["requires"]; IsCondition(value)) {
    Split(loader.catalogue.logic, ParseRequirement(loader, value), feature.requirements);
  }
  LoadConflicts(loader, id, node["conflicts"]);
  feature.manual = ParseBoolean(node["manual"].text).value_or(false);
  feature.manual_location = node["manual"].key_location;
  if (const YamlNode& value = node["bazel"]["tree_default"]; IsCondition(value)) {
    feature.tree_default = Parse(loader, value).condition;
  }
  if (const YamlNode& value = node["bazel"]["instead_of"]; value.is_scalar()) {
    feature.instead_of = loader.FindFeature(value);
  }
}

void LoadProfileItems(Loader& loader, const YamlNode& list, bool enable, Profile& profile) {
  absl::flat_hash_set<FeatureId> named;
  for (const Profile::Item& item : profile.items) named.insert(item.feature);
  for (const YamlNode* item : list.Scalars()) {
    const std::optional<FeatureId> feature = loader.FindFeature(*item);
    if (!feature) continue;
    if (!named.insert(*feature).second) {
      loader.diagnostics.Error("duplicate", item->location,
                               absl::StrCat("this profile names ", item->text, " twice"),
                               "keep one of the two");
    }
    profile.items.push_back({*feature, enable, item->location});
  }
}

}  // namespace

std::vector<const YamlNode*> DeclareFeatures(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  const std::vector<std::string> names = catalogue.platforms.Names();
  const absl::flat_hash_set<std::string> platform_names(names.begin(), names.end());
  const std::vector<const YamlNode*> entries = loader.Entries("features");
  catalogue.features.reserve(entries.size());
  catalogue.feature_ids.reserve(entries.size());
  catalogue.logic.Reserve(4 * entries.size());
  std::vector<const YamlNode*> nodes;
  for (const YamlNode* entry : entries) {
    const std::string& name = entry->key;
    if (!CheckName(loader, *entry, "feature")) continue;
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
    nodes.push_back(entry);
  }
  return nodes;
}

void LoadFeatures(Loader& loader, const std::vector<const YamlNode*>& nodes) {
  for (FeatureId id = 0; id < std::ssize(nodes); ++id) LoadFeature(loader, id, *nodes[id]);
}

void LoadRules(Loader& loader) {
  for (const YamlNode& document : loader.documents) {
    for (const YamlNode& node : document["rules"].children) {
      if (IsCondition(node["require"])) {
        const Clause clause = ParseRequirement(loader, node["require"]);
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

void LoadProfiles(Loader& loader) {
  const PlatformTable& table = loader.catalogue.platforms;
  for (const YamlNode* entry : loader.Entries("profiles")) {
    if (!CheckName(loader, *entry, "profile")) continue;
    const YamlNode& platform = (*entry)["platform"];
    if (platform.is_scalar() && !table.Find(platform.text, {})) {
      loader.UnknownName(platform.location, absl::StrCat("unknown platform '", platform.text, "'"),
                         DidYouMean(platform.text, table.Names(), "name an OS or OS_CPU"));
    }
    Profile profile{entry->key, loader.OneLine((*entry)["help"]), entry->key_location,
                    platform.text};
    LoadProfileItems(loader, (*entry)["enable"], true, profile);
    LoadProfileItems(loader, (*entry)["disable"], false, profile);
    loader.catalogue.profiles.push_back(std::move(profile));
  }
}

}  // namespace tfconfig
