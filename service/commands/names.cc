#include "service/commands/names.h"

#include "absl/strings/str_cat.h"
#include "emitters/emitters.h"
#include "engine/catalogue/load/load.h"
#include "engine/checkout/checkout.h"
#include "engine/lint/lint.h"
#include "service/workspace/project.h"

namespace tfconfig {
namespace {

using KnownNameList = std::vector<KnownName>;

void AddFrom(const Catalogue& catalogue, NameKind kind, KnownNameList& names) {
  if (kind == NameKind::kFeature) {
    for (const Feature& feature : catalogue.features) names.push_back({feature.name, feature.help});
  } else if (kind == NameKind::kProfile) {
    for (const Profile& profile : catalogue.profiles) names.push_back({profile.name, profile.help});
  } else if (kind == NameKind::kProbe) {
    for (const AtomId id : catalogue.AssumedAtoms())
      names.push_back({catalogue.atom(id).name, catalogue.atom(id).help});
  } else if (kind == NameKind::kPlatform) {
    for (const PlatformPart& os : catalogue.platforms.systems) names.push_back({os.name});
    for (const PlatformRow& row : catalogue.platforms.rows) names.push_back({row.name});
  } else if (kind == NameKind::kSetting || kind == NameKind::kAssignment) {
    for (const Setting& setting : catalogue.settings.all) {
      names.push_back({setting.name + (kind == NameKind::kAssignment ? "=" : ""), setting.help});
    }
  }
}

}  // namespace

KnownNameList BuiltInNames(NameKind kind) {
  KnownNameList names;
  if (kind == NameKind::kLintRule) {
    for (const lint::LintRule* rule : lint::LintRules()) {
      names.push_back(
          {std::string(rule->name),
           absl::StrCat(rule->summary, rule->is_on_by_default ? "" : " (off by default)")});
    }
  } else if (kind == NameKind::kOutput) {
    for (const std::string& output : NamesIn(AllEmitters())) names.push_back({output});
    names.push_back({"schema"});
  } else if (kind == NameKind::kBuiltInCatalogue) {
    for (const std::string& name : BuiltInCatalogueNames()) names.push_back({name});
  }
  return names;
}

KnownNameList KnownNames(Host& host, const api::Context& context,
                         const std::vector<NameKind>& kinds) {
  Diagnostics ignored;
  const std::optional<Project> project = OpenProject(host, context, Access::kRead, ignored);
  KnownNameList names;
  for (const NameKind kind : kinds) {
    Append(names, BuiltInNames(kind));
    if (project) AddFrom(project->catalogue, kind, names);
  }
  return names;
}

}  // namespace tfconfig
