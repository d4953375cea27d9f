#include "engine/lint/absent_files.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/base/words.h"
#include "engine/builds/c_macros.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {

namespace {

// A folder of that name is made by a build or a download, not kept in a repository.
bool IsNamedLikeOutput(string_view folder) {
  constexpr string_view kWords[] = {"bin",       "build", "dist",     "gen",
                                    "generated", "out",   "prebuilt", "tmp"};
  const std::vector<std::string> words = WordsOf(folder);
  return !words.empty() && Contains(kWords, words[0]);
}

bool IsSource(const DirectoryEntry& entry) {
  const std::string& name = entry.name;
  const auto ends_so = [&](const char* ending) { return name.ends_with(ending); };
  return entry.kind == FileKind::kFile && name[0] != '.' && name != "BUILD" &&
         name != "WORKSPACE" && name != "CMakeLists.txt" &&
         std::ranges::none_of(
             std::array{".bazel", ".bzl", ".cmake", ".json", ".md", ".yaml", ".yml"}, ends_so);
}

}  // namespace

bool HasSourcesLike(Context& context, string_view path) {
  const bool is_c = IsCSource(path);
  const auto is_alike = [&](const DirectoryEntry& entry) {
    return is_c ? IsCSource(entry.name) : IsSource(entry);
  };
  std::optional<bool>& answer = is_c ? context.has_c_sources : context.has_sources;
  if (!answer.has_value()) {
    answer = std::ranges::any_of(context.loaded.tree().folders(), [&](const auto& folder) {
      return std::ranges::any_of(folder.second, is_alike);
    });
  }
  return *answer;
}

bool IsOverlay(const bazel::FileTree& tree, size_t absent_sources) {
  constexpr size_t kFewest = 4;
  size_t present = 0;
  for (const auto& folder : tree.folders()) {
    present += std::ranges::count_if(folder.second, IsSource);
    if (present >= absent_sources) return false;
  }
  return absent_sources >= kFewest;
}

std::optional<Absence> AbsenceOf(Context& context, const std::string& path) {
  const bazel::FileTree::Folders& folders = context.loaded.tree().folders();
  if (context.loaded.tree().HasFile(ParentPath(path), BaseName(path))) return std::nullopt;
  // The listings tell letter case apart even where the disk does not.
  std::string found;
  for (const string_view part : absl::StrSplit(path, '/', absl::SkipEmpty())) {
    const auto listing = folders.find(found);
    if (listing == folders.end()) return std::nullopt;  // A link, or a folder that is ignored.
    const std::vector<DirectoryEntry>& entries = listing->second;
    auto entry = bazel::FindEntry(entries, part);
    if (entry == entries.end()) {
      entry = std::ranges::find_if(entries, [&](const DirectoryEntry& one) {
        return absl::EqualsIgnoreCase(one.name, part);
      });
    }
    if (entry != entries.end()) {
      found = bazel::Below(found, entry->name);
      continue;
    }
    // Another project is often downloaded into its folder.
    const bool lacks_folder = bazel::Below(found, part) != path;
    if ((entries.empty() && !found.empty()) ||
        (IsVendored(path) && (lacks_folder || IsVendored(found))) ||
        context.set_up.MayMakeSource(path) || (lacks_folder && IsNamedLikeOutput(part)))
      return std::nullopt;
    if (lacks_folder) return Absence();
    return Absence{"",
                   NearMiss(part, Mapped(entries, &DirectoryEntry::name), kLongPart).value_or("")};
  }
  if (found == path || context.set_up.IsIgnored(path)) return std::nullopt;
  return Absence{found};
}

}  // namespace tfconfig::lint
