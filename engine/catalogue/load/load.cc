#include "engine/catalogue/load/load.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "engine/base/budget.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/selections.h"
#include "engine/catalogue/meaning.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

void LoadBuiltInPlatforms(Catalogue& catalogue, Diagnostics& diagnostics) {
  const std::vector<YamlNode> documents =
      ReadCatalogueFiles({.path = "features/platforms/table.yaml"}, catalogue.sources, diagnostics);
  Loader loader{documents, catalogue, diagnostics};
  LoadPlatforms(loader);
}

void LoadProject(Loader& loader) {
  const YamlNode& top = loader.documents.back();
  if (!top.Has("features") && !top.Has("include") && !top.Has("settings") &&
      loader.diagnostics.error_count() == 0) {
    loader.diagnostics.Error("missing-key", top.location, "the catalogue has no 'features'",
                             "add 'features:', and under it a name for each component");
  }
  loader.catalogue.project = loader.OneLine(loader.Single({"project"}));
  if (std::string& space = loader.catalogue.cmake_namespace; space.empty()) {
    const std::string& project = loader.catalogue.project;
    space = IsWord(project, "-.+") ? project : absl::StrJoin(WordsOf(project), "_");
    if (space.empty()) space = "tfconfig";
  }
  if (const YamlNode& supported = loader.Single({"supported"});
      supported.is_scalar() || supported.kind == YamlNode::Kind::kList) {
    loader.catalogue.supported = ParseCondition(supported, NamesAllowed::kPlatforms, loader);
  }
}

void LoadAll(Loader& loader) {
  LoadPlatforms(loader);
  LoadBuildSystems(loader);
  LoadLocalBazelrc(loader);
  LoadOutputs(loader);
  loader.catalogue.manner =
      ReadManner(loader, loader.Single({"strict"}), loader.Single({"policy"}));
  const Declarations declared{DeclareFeatures(loader), DeclareSettings(loader), LoadProbes(loader)};
  if (loader.documents.back().kind != YamlNode::Kind::kFaulty) LoadProject(loader);
  const std::vector<NameSet> old_names = LoadOldNames(loader, declared.features);
  LoadSettings(loader, declared.settings);
  LoadConfigure(loader);

  SelectionMaker selections(loader, declared.settings);
  loader.selections = &selections;
  selections.CommitDeclared();
  LoadFeatures(loader, declared.features);
  LoadRules(loader);
  LoadNames(loader, declared.features, old_names);
  CheckSettingVariables(loader, declared.settings);
  NameClaims claims(loader, declared.features, old_names);
  selections.Finish(claims);
  loader.selections = nullptr;
  FinishProbes(loader, declared.probes, claims);

  LoadProfiles(loader);
  CheckBuilds(loader);
  OrderAtoms(loader);
  LoadMacros(loader, declared, claims);
  LoadHeader(loader, claims);
  LoadBundles(loader, declared, claims);
}

}  // namespace

std::optional<Catalogue> LoadCatalogue(const CatalogueSource& source, const Vocabulary& vocabulary,
                                       Diagnostics& diagnostics) {
  const int earlier_errors = diagnostics.error_count();
  Catalogue catalogue;
  LoadBuiltInPlatforms(catalogue, diagnostics);
  const std::vector<YamlNode> documents =
      ReadCatalogueFiles(source, catalogue.sources, diagnostics);
  const bool is_partial = std::ranges::count(documents, YamlNode::Kind::kFaulty, &YamlNode::kind);

  Diagnostics dropped;  // A file that could not be read may define the names.
  Loader loader{documents,   catalogue, diagnostics, is_partial ? dropped : diagnostics,
                &vocabulary, &source};
  try {
    LoadAll(loader);
  } catch (const PastCap&) {
    if (dropped.error_count() < caps::kErrors) throw;
  }

  if (diagnostics.error_count() > earlier_errors) return std::nullopt;
  DefineMeaning(catalogue);
  return catalogue;
}

const PlatformTable& BuiltInPlatforms() {
  static const PlatformTable table = [] {
    Catalogue catalogue;
    Diagnostics none;
    LoadBuiltInPlatforms(catalogue, none);
    return std::move(catalogue.platforms);
  }();
  return table;
}

}  // namespace tfconfig
