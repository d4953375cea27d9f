#include "service/workspace/own_catalogue.h"

#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/checkout/checkout.h"
#include "service/api/outcome.h"

namespace tfconfig {

std::vector<StampedCatalogue> OwnCatalogues(const Workspace& workspace) {
  const std::string usual = workspace.passed_catalogue().empty() ? std::string(kCatalogueFile)
                                                                 : workspace.passed_catalogue();
  if (workspace.host().KindOf(JoinPath(workspace.root(), usual)) != FileKind::kMissing)
    return {{.path = usual, .exists = true}};
  std::vector<StampedCatalogue> all = CataloguesInUse(workspace.host(), workspace.root());
  const bool any_exists = Contains(all, true, &StampedCatalogue::exists);
  std::erase_if(all, [&](const StampedCatalogue& one) {
    return !one.exists &&
           (any_exists || MayBeBuiltIn(workspace.host(), workspace.root(), one.path));
  });
  return all;
}

std::optional<StampedCatalogue> OwnCatalogue(const Workspace& workspace, Diagnostics& diagnostics) {
  const std::vector<StampedCatalogue> all = OwnCatalogues(workspace);
  if (all.size() > 1) {
    UsageError(diagnostics,
               absl::StrCat("the generated files here come from several catalogues: ",
                            ListInWords(Mapped(all, &StampedCatalogue::path))),
               "name one with --catalogue");
  }
  return all.size() == 1 ? std::optional(all[0]) : std::nullopt;
}

void ReportMissing(const StampedCatalogue& catalogue, Diagnostics& diagnostics) {
  UsageError(
      diagnostics,
      absl::StrCat("the generated files here come from ", catalogue.path, ", which is missing"),
      "restore it, or name its new place with --catalogue");
}

void CheckNewCatalogueName(const std::string& given, string_view command,
                           Diagnostics& diagnostics) {
  if (given.empty() || given.ends_with(".yaml") || given.ends_with(".yml")) return;
  UsageError(diagnostics, absl::StrCat("'", given, "' is not the name of a YAML file"),
             absl::StrCat("for ", command, ", --catalogue names the file to write"));
}

std::string OwnCatalogueOrNew(const Workspace& workspace, Diagnostics& diagnostics) {
  const std::optional<StampedCatalogue> own = OwnCatalogue(workspace, diagnostics);
  if (!own) return std::string(kCatalogueFile);
  if (!own->exists && own->path != kCatalogueFile) ReportMissing(*own, diagnostics);
  return own->path;
}

}  // namespace tfconfig
