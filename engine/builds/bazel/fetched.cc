#include "engine/builds/bazel/fetched.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"

namespace tfconfig::bazel {
namespace {

// The link is OUTPUT_BASE/execroot/NAME/bazel-out. Empty if there is none.
std::string ExternalFolder(const Host& host, const std::string& root, const RcConfigs& rc) {
  const std::string link =
      JoinPath(root, rc.CommonValue("symlink_prefix").value_or("bazel-") + "out");
  const std::string execution_roots = ParentPath(ParentPath(host.RealPath(link)));
  if (!host.LinkTarget(link) || BaseName(execution_roots) != "execroot") return "";
  return JoinPath(ParentPath(execution_roots), "external");
}

struct FolderName {
  string_view repository;
  bool is_own = true;  // False for one that an extension of another module makes.
};

// A module's is NAME+, NAME~ or NAME~VERSION, and an extension's ends in its name.
FolderName ReadFolderName(string_view folder) {
  const std::vector<string_view> parts = absl::StrSplit(folder, absl::ByAnyChar("+~"));
  if (parts.size() <= 2) return {parts[0]};
  return {parts.back(), parts[0].empty() || parts[0] == "_main"};
}

// What such a repository holds is true only of this machine.
bool DescribesMachine(string_view name) {
  return absl::StartsWith(name, "local_") || absl::StartsWith(name, "host_") ||
         absl::StartsWith(name, "system_");
}

}  // namespace

std::map<std::string, std::string> FindFetchedRepositories(const Host& host,
                                                           const std::string& root,
                                                           const RcConfigs& rc) {
  std::vector<std::string> parents;
  if (const std::optional<std::string> vendored = rc.CommonValue("vendor_dir"))
    parents.push_back(JoinPath(root, *vendored));
  if (std::string external = ExternalFolder(host, root, rc); !external.empty())
    parents.push_back(std::move(external));
  std::map<std::string, std::string> folders;
  for (const bool wants_own : {true, false}) {
    for (const std::string& parent : parents) {
      for (const DirectoryEntry& entry : host.ListReadable(parent)) {
        const FolderName name = ReadFolderName(entry.name);
        if (entry.kind == FileKind::kDirectory && name.is_own == wants_own &&
            !name.repository.empty() && !DescribesMachine(name.repository))
          folders.try_emplace(std::string(name.repository), JoinPath(parent, entry.name));
      }
    }
  }
  return folders;
}

}  // namespace tfconfig::bazel
