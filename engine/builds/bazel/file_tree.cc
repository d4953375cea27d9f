#include "engine/builds/bazel/file_tree.h"

#include <algorithm>
#include <span>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/parallel.h"
#include "engine/base/path.h"
#include "engine/syntax/bazel/label.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::bazel {
namespace {

absl::flat_hash_set<std::string> IgnoredFolders(const Host& host, const std::string& root) {
  absl::flat_hash_set<std::string> ignored;
  const std::string text = host.Read(JoinPath(root, ".bazelignore")).value_or("");
  // To Bazel, blanks and a byte order mark are part of the name.
  for (const string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    if (line[0] != '#') ignored.insert(JoinPath("", line));
  }
  return ignored;
}

// The arguments of ignore_directories() in REPO.bazel, as far as they are written out.
std::vector<std::string> IgnoredPatterns(const Host& host, const std::string& root) {
  using starlark::Syntax;
  const SourceFile file("REPO.bazel", host.Read(JoinPath(root, "REPO.bazel")).value_or(""));
  Arena arena;
  std::vector<std::string> patterns;
  for (const starlark::Node* call : Parse(file, starlark::Dialect::kBuild, arena).statements) {
    if (call->kind != Syntax::kCall || (*call)[0].text != "ignore_directories" ||
        call->children.size() != 2)
      continue;
    for (const starlark::Node* item : (*call)[1].children) {
      if (item != nullptr && item->kind == Syntax::kString) patterns.emplace_back(item->text);
    }
  }
  return patterns;
}

// Matches a sequence against a pattern in which some elements stand for any run. Only the latest
// of those is ever retried, so the time is at most the product of the lengths.
template <typename Sequence, typename IsRun, typename Matches>
bool MatchesWithRuns(const Sequence& pattern, const Sequence& text, IsRun is_run, Matches matches) {
  size_t p = 0;
  std::optional<size_t> after_run;
  for (size_t t = 0, run_end = 0; t < text.size();) {
    if (p < pattern.size() && is_run(pattern[p])) {
      after_run = ++p;
      run_end = t;
    } else if (p < pattern.size() && matches(pattern[p], text[t])) {
      ++p;
      ++t;
    } else if (after_run) {
      p = *after_run;
      t = ++run_end;
    } else {
      return false;
    }
  }
  return std::all_of(pattern.begin() + p, pattern.end(), is_run);
}

bool MatchesName(string_view pattern, string_view name, Hidden hidden = Hidden::kAsInBazel) {
  if (hidden == Hidden::kAsInBazel && absl::StartsWith(name, ".") && pattern != "*" &&
      !absl::StartsWith(pattern, "."))
    return false;
  return MatchesWithRuns(
      pattern, name, [](char c) { return c == '*'; }, std::equal_to<>());
}

bool MatchesParts(const std::vector<string_view>& pattern, const std::vector<string_view>& path,
                  Hidden hidden = Hidden::kAsInBazel) {
  return MatchesWithRuns(
      pattern, path, [](string_view part) { return part == "**"; },
      [&](string_view part, string_view name) { return MatchesName(part, name, hidden); });
}

// A macro may run thousands of globs over one large folder.
std::span<const DirectoryEntry> StartingWith(const std::vector<DirectoryEntry>& sorted,
                                             string_view start) {
  const auto first =
      std::partition_point(sorted.begin(), sorted.end(),
                           [&](const DirectoryEntry& entry) { return entry.name < start; });
  const auto last = std::partition_point(first, sorted.end(), [&](const DirectoryEntry& entry) {
    return absl::StartsWith(entry.name, start);
  });
  return {first, last};
}

}  // namespace

bool MatchesGlob(string_view pattern, string_view path, Hidden hidden) {
  if (!absl::StrContains(pattern, '*')) return pattern == path;
  return MatchesParts(absl::StrSplit(pattern, '/'), absl::StrSplit(path, '/'), hidden);
}

FileTree::FileTree(const Host& host, const std::string& root) {
  const absl::flat_hash_set<std::string> ignored = IgnoredFolders(host, root);
  const std::vector<std::string> patterns = IgnoredPatterns(host, root);
  for (std::vector<std::string> level = {""}; !level.empty();) {
    std::vector<absl::StatusOr<std::vector<DirectoryEntry>>> listings(level.size());
    ParallelFor(level.size(), [&](size_t i) { listings[i] = host.List(Below(root, level[i])); });
    std::vector<std::string> deeper;
    for (size_t i = 0; i < level.size(); ++i) {
      if (!listings[i].ok()) {
        unreadable_.emplace(level[i], listings[i].status().message());
        continue;
      }
      for (const DirectoryEntry& entry : *listings[i]) {
        if (entry.kind != FileKind::kDirectory || entry.name == ".git") continue;
        std::string path = Below(level[i], entry.name);
        const auto matches = [&](const std::string& pattern) { return MatchesGlob(pattern, path); };
        if (ignored.contains(path) || std::ranges::any_of(patterns, matches)) {
          ignored_.push_back(std::move(path));
        } else if (!entry.is_link) {
          deeper.push_back(std::move(path));
        } else if (IsWithin(host.RealPath(Below(root, level[i])),
                            host.RealPath(Below(root, path)))) {
          loops_.push_back(std::move(path));
        }
      }
      folders_.emplace(std::move(level[i]), *std::move(listings[i]));
    }
    level = std::move(deeper);
  }
}

std::vector<DirectoryEntry>::const_iterator FindEntry(const std::vector<DirectoryEntry>& listing,
                                                      string_view name) {
  const auto entry = std::ranges::lower_bound(
      listing, name, {}, [](const DirectoryEntry& one) { return string_view(one.name); });
  return entry != listing.end() && entry->name == name ? entry : listing.end();
}

bool FileTree::HasFile(const std::string& folder, string_view name) const {
  const auto listing = folders_.find(folder);
  if (listing == folders_.end()) return false;
  const auto entry = FindEntry(listing->second, name);
  return entry != listing->second.end() && entry->kind != FileKind::kDirectory;
}

bool FileTree::HasWorkspaceFile(const std::string& folder) const {
  return std::ranges::any_of(kWorkspaceFiles,
                             [&](string_view name) { return HasFile(folder, name); });
}

bool FileTree::Glob(const std::string& package, string_view pattern, bool with_folders,
                    absl::FunctionRef<void()> on_entry, std::vector<std::string>& found) const {
  const std::vector<string_view> parts = absl::StrSplit(pattern, '/');
  const size_t fixed = std::ranges::find(parts, "**") - parts.begin();
  std::vector<string_view> path;
  const auto visit = [&](const auto& self, const std::string& folder) -> bool {
    const auto listing = folders_.find(Below(package, folder));
    if (listing == folders_.end()) return false;
    const string_view part = path.size() < fixed ? parts[path.size()] : "";
    for (const DirectoryEntry& entry :
         StartingWith(listing->second, part.substr(0, part.find('*')))) {
      on_entry();
      if (path.size() < fixed && !MatchesName(parts[path.size()], entry.name)) continue;
      const bool is_folder = entry.kind == FileKind::kDirectory;
      if (is_folder) {
        const std::string inner = Below(listing->first, entry.name);
        if (HasFile(inner, "BUILD") || HasFile(inner, "BUILD.bazel")) continue;
      }
      path.push_back(entry.name);
      if ((entry.kind == FileKind::kFile || (is_folder && with_folders)) &&
          MatchesParts(parts, path)) {
        found.push_back(Below(folder, entry.name));
      }
      const bool descends = is_folder && (fixed < parts.size() || path.size() < parts.size());
      if (descends && !self(self, Below(folder, entry.name))) return false;
      path.pop_back();
    }
    return true;
  };
  return visit(visit, "");
}

}  // namespace tfconfig::bazel
