// The former names of features, and the features that are retired.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/names.h"

namespace tfconfig {
namespace {

// Where the name is already taken by a feature, living or not.
std::optional<Location> FirstUse(const Catalogue& catalogue, const std::string& name) {
  if (const Retired* retired = catalogue.FindRetired(name)) return retired->location;
  const std::optional<FeatureId> id = catalogue.FindByAnyName(name);
  if (!id) return std::nullopt;
  const Feature& feature = catalogue.features[*id];
  if (feature.name == name) return feature.location;
  return std::ranges::find(feature.former_names, name, &FormerName::name)->location;
}

bool CheckOldName(Loader& loader, const std::string& name, const Location& at) {
  if (!IsPlainName(name) || IsConditionKeyword(name) || name == kPlatformWord ||
      Contains(loader.catalogue.platforms.Names(), name)) {
    loader.BadValue(at, absl::StrCat("'", name, "' cannot have named a feature"),
                    "give the name that it had under 'features', or several as [a, b]");
    return false;
  }
  std::optional<Location> first = FirstUse(loader.catalogue, name);
  if (const auto probe = loader.catalogue.probe_ids.find(name);
      probe != loader.catalogue.probe_ids.end())
    first = loader.catalogue.atom(probe->second).location;
  if (!first) return true;
  loader.diagnostics
      .Error("duplicate", at, absl::StrCat("'", name, "' is defined twice"),
             "a name is a feature's, a former one or a retired one: keep one of the two")
      .related.push_back({*first, "also here"});
  return false;
}

void LoadFormerNames(Loader& loader, FeatureId id, const YamlNode& node) {
  Feature& feature = loader.catalogue.features[id];
  const YamlNode& overrides = node["former_names"];
  const auto add = [&](const std::string& name, const Location& at) {
    FormerName& former = feature.former_names.emplace_back(FormerName{name, {}, at});
    ReadNames(loader, name, overrides[name], feature.builds, former.names);
    if (name != feature.name) loader.catalogue.former_ids[name] = id;
  };
  for (const YamlNode* item : node["formerly"].Scalars()) {
    if (CheckOldName(loader, item->text, item->location)) add(item->text, item->location);
  }
  for (const YamlNode& entry : overrides.children) {
    if (Contains(feature.former_names, entry.key, &FormerName::name)) continue;
    // Under its own name, a feature lists spellings that it has given up.
    if (entry.key == feature.name || CheckOldName(loader, entry.key, entry.key_location)) {
      add(entry.key, entry.key_location);
    }
  }
}

// Returns the node of each.
Nodes LoadRetired(Loader& loader) {
  Nodes nodes;
  for (const YamlNode* entry : loader.Entries("retired", caps::kRetired)) {
    if (!CheckOldName(loader, entry->key, entry->key_location)) continue;
    Retired retired{entry->key, loader.OneLine((*entry)["message"]), entry->key_location};
    const bool is_faulty = entry->kind == YamlNode::Kind::kFaulty ||
                           Contains(entry->children, YamlNode::Kind::kFaulty, &YamlNode::kind);
    if (retired.message.empty() && !is_faulty) {
      loader.diagnostics.Error("missing-key", retired.location,
                               absl::StrCat("the retired ", retired.name, " has no 'message'"),
                               "add 'message:', and say why it is gone and what to do instead");
    }
    if (loader.ReadWord((*entry)["severity"], {"error", "warning"}) == 0)
      retired.severity = Severity::kError;
    ReadNames(loader, retired.name, *entry, kBothBuilds, retired.names);
    loader.catalogue.retired.push_back(std::move(retired));
    nodes.push_back(entry);
  }
  return nodes;
}

}  // namespace

std::vector<NameSet> LoadOldNames(Loader& loader, const Nodes& nodes) {
  const Catalogue& catalogue = loader.catalogue;
  std::vector<NameSet> sets;
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const YamlNode& node = *nodes[id];
    if (!node.Has("formerly") && !node.Has("former_names")) continue;
    LoadFormerNames(loader, id, node);
    const Feature& feature = catalogue.features[id];
    for (const FormerName& former : feature.former_names) {
      sets.push_back({feature.name, former.location, &former.names,
                      &node["former_names"][former.name], feature.builds});
    }
  }
  const Nodes retired_nodes = LoadRetired(loader);
  for (size_t i = 0; i < retired_nodes.size(); ++i) {
    const Retired& retired = catalogue.retired[i];
    sets.push_back({retired.name, retired.location, &retired.names, retired_nodes[i]});
  }
  return sets;
}

}  // namespace tfconfig
