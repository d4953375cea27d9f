#include "service/workspace/git_ignore.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "service/workspace/git.h"

namespace tfconfig {
namespace {

bool IsInGitCheckout(const Workspace& workspace) {
  for (std::string folder = workspace.root();; folder = ParentPath(folder)) {
    if (workspace.host().KindOf(JoinPath(folder, ".git")) != FileKind::kMissing) return true;
    if (folder == ParentPath(folder)) return false;
  }
}

// Those of the paths that `git ls-files --others` lists with one more option.
std::vector<std::string> ListedByGit(const Workspace& workspace, const std::string& option,
                                     const std::vector<std::string>& paths) {
  if (paths.empty() || !IsInGitCheckout(workspace)) return {};
  Diagnostics ignored;
  const std::optional<Git> git = Git::Open(workspace, ignored);
  if (!git) return {};
  std::vector<std::string> arguments = {"ls-files",           "-z",   "--others",
                                        "--exclude-standard", option, "--"};
  for (const std::string& path : paths) arguments.push_back(":(literal)" + path);
  return absl::StrSplit(git->Run(std::move(arguments)).value_or(""), '\0', absl::SkipEmpty());
}

}  // namespace

std::optional<std::vector<std::string>> IgnoredByGit(const Workspace& workspace,
                                                     const std::vector<std::string>& paths) {
  Diagnostics ignored;
  const std::optional<Git> git =
      IsInGitCheckout(workspace) ? Git::Open(workspace, ignored) : std::nullopt;
  if (!git) return std::nullopt;
  std::vector<std::string> arguments = {"check-ignore", "--"};
  Append(arguments, paths);
  return absl::StrSplit(git->Run(std::move(arguments)).value_or(""), '\n', absl::SkipEmpty());
}

void WarnIfGitWouldCommit(const Workspace& workspace, const std::vector<Revision>& local_files,
                          Diagnostics& diagnostics) {
  std::vector<std::string> paths = Mapped(local_files, &Revision::path);
  paths = ListedByGit(workspace, "--cached", paths);
  if (paths.empty()) return;
  diagnostics.Warning(
      "not-ignored", {},
      absl::StrCat("git would commit ", ListInWords(paths),
                   ", and so give everyone your own settings"),
      "list each in .gitignore, and run `git rm --cached` on any that is already tracked");
}

void WarnIfGitIgnores(const Workspace& workspace, const std::vector<Revision>& outputs,
                      Diagnostics& diagnostics) {
  std::vector<std::string> paths;
  for (const Revision& file : outputs) {
    if (file.before != file.after) paths.push_back(file.path);
  }
  paths = ListedByGit(workspace, "--ignored", paths);
  if (paths.empty()) return;
  diagnostics.Warning(
      "ignored-output", {},
      absl::StrCat("git ignores ", ListInWords(paths), ", which a fresh clone needs to build"),
      "add each with `git add --force`");
}

}  // namespace tfconfig
