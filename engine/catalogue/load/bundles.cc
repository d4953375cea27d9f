// The `brings` key of features and choices.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/names.h"

namespace tfconfig {
namespace {

// Empty if the item is sound. `build` is empty for what both builds get.
string_view FaultOf(string_view key, const std::string& item, std::optional<BuildSystem> build) {
  if (item.empty()) return "it is empty";
  if (build == BuildSystem::kCmake && VariableIn(item)) return "";
  if (build != BuildSystem::kBazel && absl::StrContains(item, ';'))
    return "CMake would split it at the semicolon";
  if (!build && absl::StrContains(item, "$<"))
    return "a generator expression belongs under 'cmake'";
  if (key == "defines" && !IsIdentifier(item.substr(0, item.find('='))) &&
      !absl::StartsWith(item, "$<"))
    return "write NAME or NAME=VALUE, without -D";
  if (key != "libraries" || build == BuildSystem::kCmake) return "";
  if ((build && IsAbsoluteLabel(item)) || (IsWord(item, "-.+") && item[0] != '-')) return "";
  return build ? "write an absolute label, or a system library without -l"
               : "write a system library without -l; a target belongs under 'bazel' or 'cmake'";
}

void AddUsage(Loader& loader, const YamlNode& node, std::optional<BuildSystem> build,
              PerBuild<Usage>& usage) {
  constexpr std::pair<string_view, std::vector<std::string> Usage::*> kLists[] = {
      {"libraries", &Usage::libraries},
      {"compile_options", &Usage::compile_options},
      {"link_options", &Usage::link_options},
      {"defines", &Usage::defines},
      {"includes", &Usage::includes}};
  for (const auto& [key, list] : kLists) {
    for (const YamlNode* item : node[key].Scalars()) {
      if (!loader.CheckPrintable(*item)) continue;
      if (const string_view fault = FaultOf(key, item->text, build); !fault.empty()) {
        loader.BadValue(item->location,
                        absl::StrCat("'", item->text, "' cannot be among the ", key),
                        std::string(fault));
      }
      for (const BuildSystem one : kBuildSystems) {
        if (build.value_or(one) == one) (usage[one].*list).push_back(item->text);
      }
    }
  }
}

Bundle::Part ReadPart(Loader& loader, AtomId id, const YamlNode& node) {
  Bundle::Part part{id};
  AddUsage(loader, node, std::nullopt, part.usage);
  for (const BuildSystem build : kBuildSystems)
    AddUsage(loader, node[KeyOf(build)], build, part.usage);
  return part;
}

void AddBundle(Loader& loader, std::vector<Bundle::Part> parts, const Location& at,
               NameClaims& claims) {
  const Catalogue& catalogue = loader.catalogue;
  const std::string& owner = catalogue.SubjectOf(parts[0].atom);
  Bundle bundle{owner, at, catalogue.atom(parts[0].atom).builds, "with_" + owner};
  claims.Take(owner, {{&kTargets, bundle.target, at}});
  if (bundle.builds.bazel && std::ranges::any_of(parts, [](const Bundle::Part& part) {
        return !part.usage.bazel.compile_options.empty();
      })) {
    bundle.copts_macro = AsWord(bundle.target) + "_copts";
    claims.Take(owner, {{&kMacros, bundle.copts_macro, at}});
  }
  bundle.parts = std::move(parts);
  loader.catalogue.bundles.push_back(std::move(bundle));
}

}  // namespace

void LoadBundles(Loader& loader, const Declarations& declared, NameClaims& claims) {
  for (FeatureId id = 0; id < loader.catalogue.size(); ++id) {
    const YamlNode& node = (*declared.features[id])["brings"];
    if (node.kind == YamlNode::Kind::kMap)
      AddBundle(loader, {ReadPart(loader, id, node)}, node.key_location, claims);
  }
  for (const Selection* selection : loader.catalogue.CommittedSettings()) {
    const YamlNode& choices = (*declared.settings[*selection->setting])["choices"];
    if (choices.kind != YamlNode::Kind::kMap) continue;
    std::vector<Bundle::Part> parts;
    for (const Selection::Value& value : selection->values) {
      const YamlNode& node = choices[value.text]["brings"];
      if (node.kind == YamlNode::Kind::kMap) parts.push_back(ReadPart(loader, value.atom, node));
    }
    if (!parts.empty()) AddBundle(loader, std::move(parts), selection->location, claims);
  }
}

}  // namespace tfconfig
