#include "engine/lint/set_up_files.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/encoding.h"
#include "engine/base/parallel.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/builds/options/cmake_build.h"
#include "engine/lint/script_mentions.h"
#include "engine/syntax/bazel/label.h"

namespace tfconfig::lint {
namespace {

// What the last line that matches the path says, if any does. The path is relative to the file.
std::optional<bool> IgnoreVerdict(string_view rules, string_view path, bool is_folder) {
  std::optional<bool> verdict;
  for (string_view line : absl::StrSplit(WithoutBom(rules), '\n')) {
    line = absl::StripTrailingAsciiWhitespace(line);
    const bool is_exception = absl::ConsumePrefix(&line, "!");
    const bool is_for_folders = absl::ConsumeSuffix(&line, "/");
    if (line.empty() || line[0] == '#' || (is_for_folders && !is_folder)) continue;
    const string_view subject =
        absl::StrContains(line, '/') ? path : path.substr(path.rfind('/') + 1);
    if (bazel::MatchesGlob(absl::StripPrefix(line, "/"), subject, bazel::Hidden::kLikeOthers))
      verdict = !is_exception;
  }
  return verdict;
}

bool IsProgramText(string_view name) {
  constexpr string_view kEndings[] = {".py", ".sh", ".bash", ".bat", ".cmd", ".ps1", ".cmake"};
  constexpr string_view kNames[] = {"configure", "Makefile", "CMakeLists.txt", "bazel"};
  return Contains(kNames, name) ||
         std::ranges::any_of(kEndings, [&](string_view end) { return absl::EndsWith(name, end); });
}

// Deeper folders hold thousands of a project's own sources.
bool MayHoldSetUp(const std::string& folder) {
  constexpr string_view kWords[] = {"bazel",   "build",  "ci",      "dev",   "infra",
                                    "install", "script", "scripts", "setup", "tools"};
  const std::vector<std::string> words = WordsOf(folder);
  return !absl::StrContains(folder, "node_modules") &&
         (std::ranges::count(folder, '/') < 2 ||
          std::ranges::find_first_of(words, kWords) != words.end());
}

bool WritesFiles(string_view text) {
  constexpr string_view kSigns[] = {"write", "WRITE", "configure_file", " > ",  " >> ", " >\"",
                                    "cp ",   "ln -s", "symlink",        "copy", "tee ", "touch "};
  return std::ranges::any_of(kSigns,
                             [&](string_view sign) { return absl::StrContains(text, sign); });
}

// Whether some line names the file other than as the input of a command of the shell.
bool MayWrite(string_view script, string_view name) {
  constexpr string_view kCommands[] = {"#",    "buildifier", "cat", "cp", "diff", "git",
                                       "grep", "ln",         "mv",  "rm", "sed"};
  for (const string_view line : absl::StrSplit(script, '\n')) {
    if (!absl::StrContains(line, name)) continue;
    const std::vector<string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    const bool is_last = absl::StrContains(words.back(), name);
    const bool copies = words[0] == "cp" || words[0] == "ln" || words[0] == "mv";
    if (!Contains(kCommands, words[0]) || (copies && is_last) || line.find('>') < line.rfind(name))
      return true;
  }
  return false;
}

}  // namespace

bool SetUpFiles::IsIgnored(const std::string& path) const {
  std::vector<std::pair<size_t, std::string>> rules;  // Each with the length of its folder's path.
  for (size_t start = 0; start < path.size();) {
    if (tree_.HasFile(path.substr(0, std::max<size_t>(start, 1) - 1), ".gitignore")) {
      rules.emplace_back(
          start,
          host_.Read(JoinPath(workspace_, path.substr(0, start) + ".gitignore")).value_or(""));
    }
    const size_t end = std::min(path.find('/', start), path.size());
    const bool is_folder = end < path.size() || tree_.unreadable().contains(path);
    bool is_ignored = false;
    for (const auto& [from, text] : rules) {
      is_ignored = IgnoreVerdict(text, string_view(path).substr(from, end - from), is_folder)
                       .value_or(is_ignored);
    }
    if (is_ignored) return true;  // Nothing below such a folder can be an exception.
    start = end + 1;
  }
  return false;
}

bool SetUpFiles::IsInSubmodule(const std::string& path) {
  if (!submodules_) {
    submodules_.emplace();
    const std::string text = host_.Read(JoinPath(workspace_, ".gitmodules")).value_or("");
    for (const string_view line : absl::StrSplit(text, '\n')) {
      const std::pair<string_view, string_view> parts =
          absl::StrSplit(line, absl::MaxSplits('=', 1));
      if (absl::StripAsciiWhitespace(parts.first) == "path")
        submodules_->push_back(JoinPath("", absl::StripAsciiWhitespace(parts.second)));
    }
  }
  return std::ranges::any_of(*submodules_,
                             [&](const std::string& folder) { return IsWithin(path, folder); });
}

const std::vector<SetUpFiles::Writer>& SetUpFiles::Writers() {
  if (writers_) return *writers_;
  std::vector<std::string> paths;
  for (const auto& [folder, entries] : tree_.folders()) {
    if (!MayHoldSetUp(folder)) continue;
    for (const DirectoryEntry& entry : entries) {
      if (entry.kind == FileKind::kFile && IsProgramText(entry.name) &&
          !absl::StrContains(entry.name, "test"))
        paths.push_back(bazel::Below(folder, entry.name));
    }
  }
  std::vector<Writer>& texts = writers_.emplace(paths.size());
  ParallelFor(paths.size(), [&](size_t i) {
    std::string text = host_.Read(JoinPath(workspace_, paths[i])).value_or("");
    const bool is_about_bazel = absl::StrContains(text, "azel") ||
                                absl::StrContains(text, ".bzl") ||
                                absl::StrContains(text, "BUILD") || absl::StrContains(text, ".rc");
    if (is_about_bazel && WritesFiles(text))
      texts[i] = {std::move(text), options::IsCmakeFile(BaseName(paths[i]))};
  });
  std::erase_if(texts, [](const Writer& writer) { return writer.text.empty(); });
  return texts;
}

bool SetUpFiles::MayMake(const std::string& path, bool counts_cmake) {
  const auto [known, is_new] = known_paths_.try_emplace({path, counts_cmake});
  if (!is_new) return known->second;
  // A script often builds the path from parts.
  const std::string folder = ParentPath(path);
  const auto names_it = [&](const Writer& writer) {
    const std::string& text = writer.text;
    return (counts_cmake || !writer.is_cmake) && absl::StrContains(text, BaseName(path)) &&
           absl::StrContains(text, BaseName(folder)) && MayWrite(text, BaseName(path));
  };
  return known->second =
             IsIgnored(path) || IsInSubmodule(path) || std::ranges::any_of(Writers(), names_it);
}

bool SetUpFiles::MayDefineConfig(const std::string& name) {
  if (!configs_) {
    configs_.emplace();
    for (const Writer& writer : Writers()) configs_->merge(ConfigsWrittenIn(writer.text));
  }
  return configs_->contains(name);
}

}  // namespace tfconfig::lint
