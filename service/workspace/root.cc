#include "service/workspace/root.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/builds/bazel/file_tree.h"
#include "engine/builds/stamped_catalogue.h"
#include "engine/host/spelling.h"

namespace tfconfig {
namespace {

bool HasFileNamed(const Host& host, const std::string& folder, string_view name) {
  return host.KindOf(JoinPath(folder, name)) == FileKind::kFile;
}

bool IsBazelTop(const Host& host, const std::string& folder) {
  return std::ranges::any_of(bazel::kWorkspaceFiles,
                             [&](string_view name) { return HasFileNamed(host, folder, name); });
}

bool IsTopOfRepository(const Host& host, const std::string& folder) {
  return folder == ParentPath(folder) ||
         host.KindOf(JoinPath(folder, ".git")) != FileKind::kMissing;
}

bool HasOutputsOf(const Host& host, const std::string& folder, const std::string& catalogue) {
  return Contains(CataloguesInUse(host, folder), RelativePath(catalogue, folder),
                  &StampedCatalogue::path);
}

std::optional<std::string> NearestMarkedFolder(const Host& host, std::string folder) {
  while (!HasFileNamed(host, folder, kCatalogueFile) && !IsBazelTop(host, folder) &&
         !Contains(CataloguesInUse(host, folder), true, &StampedCatalogue::exists)) {
    if (folder == ParentPath(folder)) return std::nullopt;
    folder = ParentPath(folder);
  }
  return folder;
}

Root UpToOutputs(const Host& host, const std::string& marked) {
  const std::string catalogue = JoinPath(marked, kCatalogueFile);
  if (!HasFileNamed(host, marked, kCatalogueFile)) return {marked};
  for (std::string folder = marked;
       !IsBazelTop(host, folder) && !IsTopOfRepository(host, folder);) {
    folder = ParentPath(folder);
    const std::vector<StampedCatalogue> in_use = CataloguesInUse(host, folder);
    const std::string path = RelativePath(catalogue, folder);
    const bool is_named = Contains(in_use, path, &StampedCatalogue::path);
    // It may have moved here, unless this folder is a project.
    const bool may_be_lost = Contains(in_use, false, &StampedCatalogue::exists) &&
                             !HasFileNamed(host, marked, "CMakeLists.txt");
    if ((is_named || may_be_lost) && !HasOutputsOf(host, marked, catalogue))
      return {folder, is_named ? path : ""};
  }
  return {marked};
}

std::string DownToOutputs(const Host& host, const std::string& top, const std::string& typed) {
  if (typed.empty()) return top;
  const std::string path = PathFromHere(host, typed);
  const std::string catalogue = JoinPath(host.RealPath(ParentPath(path)), BaseName(path));
  if (!HasFileNamed(host, ParentPath(catalogue), BaseName(catalogue))) return top;
  for (std::string folder = ParentPath(catalogue); folder != top && IsWithin(folder, top);
       folder = ParentPath(folder)) {
    if (HasOutputsOf(host, folder, catalogue) && !HasOutputsOf(host, top, catalogue)) return folder;
  }
  return top;
}

}  // namespace

Root FindRoot(const Host& host, const std::string& start, const std::string& typed_catalogue) {
  Root root = UpToOutputs(host, NearestMarkedFolder(host, start).value_or(start));
  root.folder = DownToOutputs(host, root.folder, typed_catalogue);
  return root;
}

std::string TopOfCmakeProject(const Host& host) {
  for (std::string folder = host.RealPath(host.CurrentDirectory());; folder = ParentPath(folder)) {
    if (absl::StrContains(
            absl::AsciiStrToLower(host.Read(JoinPath(folder, "CMakeLists.txt")).value_or("")),
            "cmake_minimum_required"))
      return folder;
    if (IsTopOfRepository(host, folder)) return "";
  }
}

std::string UnmarkedCmakeRoot(const Host& host, const std::string& typed_catalogue) {
  if (NearestMarkedFolder(host, host.RealPath(host.CurrentDirectory()))) return "";
  const std::string top = TopOfCmakeProject(host);
  return top.empty() ? top : DownToOutputs(host, top, typed_catalogue);
}

std::optional<std::string> BazelTopOf(const Host& host, std::string folder) {
  while (!IsBazelTop(host, folder)) {
    if (IsTopOfRepository(host, folder)) return std::nullopt;
    folder = ParentPath(folder);
  }
  return folder;
}

}  // namespace tfconfig
