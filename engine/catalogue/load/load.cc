#include "engine/catalogue/load/load.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "engine/base/budget.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/selections.h"
#include "engine/catalogue/meaning.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

constexpr string_view kBuiltInFolder = "features/catalogues/";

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

std::vector<std::string> BuiltInCatalogueNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : EmbeddedFiles()) {
    string_view name = file.path;
    if (absl::ConsumePrefix(&name, kBuiltInFolder) && absl::ConsumeSuffix(&name, ".yaml")) {
      names.emplace_back(name);
    }
  }
  return names;
}

CatalogueSource BuiltInCatalogue(string_view name) {
  return {.path = absl::StrCat(kBuiltInFolder, name, ".yaml")};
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

Checkout RecognizeCheckout(const Host& host, const std::string& workspace) {
  constexpr const char* kTable = "features/checkouts/table.yaml";
  const SourceFile file(kTable, std::string(*ReadEmbedded(kTable)));
  Diagnostics none;
  const YamlNode table = ParseYaml(file, none);
  for (const YamlNode& row : table["checkouts"].children) {
    const std::string text = host.Read(JoinPath(workspace, row["file"].text)).value_or("");
    if (absl::StrContains(text, row["holds"].text)) {
      return {row["catalogue"].text, true, row["caveat"].text};
    }
  }
  return {table["otherwise"].text};
}

}  // namespace tfconfig
