#include "engine/lint/stamped_catalogues.h"

#include "absl/strings/match.h"
#include "engine/base/path.h"

namespace tfconfig::lint {

std::vector<std::string> FindStampedCatalogues(Context& context) {
  if (context.input.owns_catalogue) return {};
  std::vector<const SourceFile*> suspects;
  for (const bazel::LoadedFile* file : context.loaded.files()) {
    if (absl::EndsWith(file->source->name(), kRuntimeFile)) suspects.push_back(file->source.get());
  }
  for (const auto& build : context.cmake().all) {
    for (const auto& [path, file] : build->project.files) {
      if (absl::StrContains(file->text(), "tfconfig")) suspects.push_back(file);
    }
  }
  if (suspects.empty()) return {};
  std::vector<std::string> catalogues;
  for (const auto& [folder, entries] : context.loaded.tree().folders()) {
    for (const DirectoryEntry& entry : entries) {
      if (!entry.name.ends_with(".yaml") && !entry.name.ends_with(".yml")) continue;
      const std::string path = JoinPath(folder, entry.name);
      if (std::ranges::any_of(suspects, [&](const SourceFile* file) {
            return HasStamp(file->text(), path, file->name());
          }))
        catalogues.push_back(path);
    }
  }
  std::ranges::sort(catalogues);
  return catalogues;
}

}  // namespace tfconfig::lint
