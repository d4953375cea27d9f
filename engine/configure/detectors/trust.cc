#include "engine/configure/detectors/trust.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

// The .git of a submodule is a file, and what lies around it was cloned too.
std::string RepositoryOf(const Host& host, const std::string& workspace) {
  std::string top = workspace;
  for (std::string folder = workspace; folder != ParentPath(folder); folder = ParentPath(folder)) {
    const FileKind git = host.KindOf(JoinPath(folder, ".git"));
    if (git != FileKind::kMissing) top = folder;
    if (git == FileKind::kDirectory) break;
  }
  return top;
}

// "x86_64-linux-gnu-gcc-12" and "python3.12.exe" have the words gcc and python.
bool HasWord(const std::string& file_name, Names names) {
  const std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(file_name), absl::ByAnyChar("0123456789-_. "));
  return std::ranges::find_first_of(words, names) != words.end();
}

bool NamesAPlace(string_view pin) {
  const std::vector<string_view> lines = absl::StrSplit(pin, '\n');
  return std::ranges::any_of(lines, [](string_view line) {
    return !absl::StartsWith(line, "#") && line.find_first_of("/\\~:") != string_view::npos;
  });
}

}  // namespace

Trust::Trust(const Host& host, std::string workspace)
    : host_(&host), workspace_(std::move(workspace)), repository_(RepositoryOf(host, workspace_)) {}

void Trust::Vouch(const std::string& path) {
  const std::optional<std::string> program =
      IsAbsolutePath(path) ? ProgramAt(*host_, path) : FindProgram(*host_, path);
  vouched_.push_back(JoinPath(program.value_or(path), ""));
}

std::string Trust::Objection(const std::string& program, Names names) const {
  const auto covers = [&](const std::string& path) {
    return IsWithin(JoinPath(program, ""), path);
  };
  if (std::ranges::any_of(vouched_, covers)) return "";
  if (names.size() > 0 && !HasWord(BaseName(program), names)) {
    return absl::StrCat("is not named like ", *names.begin(),
                        ", so it is run only if it is given on the command line");
  }
  if (LeadsThroughRepository(program) && FindProgram(*host_, BaseName(program)) != program) {
    return "is part of the repository, so it is run only if it is on PATH or given on the command "
           "line";
  }
  return "";
}

// A link in the repository chooses the program, even if that lies elsewhere. The links in /proc
// can lead to the repository for the child alone.
bool Trust::LeadsThroughRepository(const std::string& path) const {
  for (std::string part = path; part != ParentPath(part); part = ParentPath(part)) {
    const std::string real = host_->RealPath(part);
    if (IsWithin(real, repository_) || IsWithin(real, "/proc")) return true;
  }
  return false;
}

std::string Trust::Redirection(Names hooks, Names pins) const {
  // Launchers look upwards.
  for (std::string folder = workspace_;; folder = ParentPath(folder)) {
    for (const string_view hook : hooks) {
      std::string path = JoinPath(folder, hook);
      if (host_->KindOf(path) == FileKind::kFile) return path;
    }
    for (const string_view pin : pins) {
      std::string path = JoinPath(folder, pin);
      const absl::StatusOr<std::string> text = host_->Read(path);
      if (text.ok() ? NamesAPlace(*text) : !absl::IsNotFound(text.status())) return path;
    }
    if (folder == repository_) return "";
  }
}

}  // namespace tfconfig
