#include "engine/builds/stamped_catalogue.h"

#include <map>

#include "absl/strings/str_split.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/builds/cmake_folders.h"
#include "engine/catalogue/catalogue.h"
#include "engine/syntax/bazel/rc_file.h"
#include "engine/syntax/cmake/parser.h"

namespace tfconfig {
namespace {

// A stamp has '_' for each unusual byte of a path. It cannot lead out of the folder.
std::optional<std::string> FindSpelledPlainly(ListFolder list, std::string folder,
                                              string_view plain) {
  for (const string_view part : absl::StrSplit(plain, '/')) {
    const std::vector<DirectoryEntry> entries = list(folder);
    auto entry = std::ranges::find(entries, part, &DirectoryEntry::name);
    if (entry == entries.end()) {
      entry = std::ranges::find(entries, part,
                                [](const DirectoryEntry& one) { return PlainPath(one.name); });
    }
    if (entry == entries.end()) return std::nullopt;
    folder = JoinPath(folder, entry->name);
  }
  return folder;
}

// A variable at the start of a path is taken for the folder of the file.
void AddIncludedFiles(const SourceFile& lists, std::set<std::string>& paths) {
  cmake::ForEachCommand(cmake::Parse(lists).commands, [&](const cmake::Command& command) {
    if (command.name != "include" || command.words.empty()) return;
    std::string name(command.words[0].text);
    if (const size_t end = name.find("}/"); end != std::string::npos) name.erase(0, end + 2);
    paths.insert(JoinPath(ParentPath(lists.name()),
                          name.ends_with(".cmake") ? name : "cmake/" + name + ".cmake"));
  });
}

}  // namespace

std::optional<StampedCatalogue> CatalogueOf(const Host& host, const std::string& root,
                                            const SourceFile& file) {
  return CatalogueOf(
      [&](const std::string& folder) { return host.ListReadable(JoinPath(root, folder)); }, file);
}

std::optional<StampedCatalogue> CatalogueOf(ListFolder list, const SourceFile& file) {
  const std::optional<StampedPaths> stamp = ReadStamp(file.text(), file.name());
  if (!stamp) return std::nullopt;
  const std::optional<std::string> found =
      FindSpelledPlainly(list, stamp->workspace, stamp->catalogue);
  return StampedCatalogue{stamp->workspace,
                          found.value_or(JoinPath(stamp->workspace, stamp->catalogue)),
                          found.has_value()};
}

std::set<std::string> FirstCmakeFiles(const Host& host, const std::string& root) {
  std::set<std::string> paths;
  for (const char* folder : kUsualCmakeFolders) {
    const std::string lists = JoinPath(folder, "CMakeLists.txt");
    paths.insert(lists);
    AddIncludedFiles(SourceFile(lists, host.Read(JoinPath(root, lists)).value_or("")), paths);
  }
  return paths;
}

std::vector<StampedCatalogue> CataloguesInUse(const Host& host, const std::string& root) {
  std::map<std::string, StampedCatalogue> by_path;
  const auto add = [&](const SourceFile& file) {
    const std::optional<StampedCatalogue> found = CatalogueOf(host, root, file);
    if (found && found->workspace.empty()) by_path.emplace(found->path, *found);
  };
  const WorkspaceRc rc(host, root, {});
  for (const SourceFile* file : rc.files()) add(*file);
  std::set<std::string> paths = FirstCmakeFiles(host, root);
  for (const DirectoryEntry& entry : host.ListReadable(JoinPath(root, kUsualOutputFolder)))
    paths.insert(JoinPath(kUsualOutputFolder, entry.name));
  for (const std::string& path : paths)
    add(SourceFile(path, host.Read(JoinPath(root, path)).value_or("")));
  return Mapped(by_path, [](const auto& entry) { return entry.second; });
}

}  // namespace tfconfig
