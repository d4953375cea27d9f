#include "service/workspace/git.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

constexpr std::chrono::minutes kTimeLimit(5);
constexpr size_t kBytesInACommand = 24'000;  // Windows allows 32,767 characters.
constexpr string_view kShallowAdvice =
    "this clone is shallow: fetch more of it, as with 'fetch-depth: 0' in GitHub Actions";

// Takes the text up to the next `end` off the front.
string_view Take(string_view& text, char end) {
  const string_view field = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

std::string FirstLine(string_view text) { return std::string(Take(text, '\n')); }

// Splits the words so that each batch fits a command line, with quotes and an option for each.
std::vector<std::vector<std::string>> InBatches(const std::vector<std::string>& words) {
  constexpr size_t kAroundAWord = 16;
  std::vector<std::vector<std::string>> batches;
  size_t bytes = kBytesInACommand;
  for (const std::string& word : words) {
    bytes += word.size() + kAroundAWord;
    if (bytes > kBytesInACommand) {
      batches.emplace_back();
      bytes = word.size() + kAroundAWord;
    }
    batches.back().push_back(word);
  }
  return batches;
}

bool IsShallow(const Git& git) {
  return git.Run({"rev-parse", "--is-shallow-repository"}).value_or("") == "true\n";
}

std::string AdviceOnRevision(const Git& git, const std::string& revision) {
  const std::string listed =
      git.Run({"for-each-ref", "--format=%(refname:short)"}).value_or("") + "HEAD\n";
  std::vector<std::string> names;
  for (string_view rest = listed; !rest.empty();) names.emplace_back(Take(rest, '\n'));
  if (Contains(names, "origin/" + revision)) {
    return absl::StrCat("did you mean 'origin/", revision, "'?");
  }
  if (IsShallow(git)) return std::string(kShallowAdvice);
  if (!git.Run({"rev-parse", "--verify", "--quiet", "HEAD"}).ok()) {
    return "nothing has been committed on this branch yet";
  }
  return DidYouMean(revision, names, "name a commit, a branch or a tag, such as HEAD or main");
}

}  // namespace

std::optional<Git> Git::Open(const Workspace& workspace, Diagnostics& diagnostics) {
  const std::optional<std::string> program = FindProgram(workspace.host(), "git");
  if (!program) {
    diagnostics.Error("git", {}, "reading a revision needs git, and there is none on PATH",
                      "install git, or add its folder to PATH");
    return std::nullopt;
  }
  Git git(workspace, *program);
  const absl::StatusOr<std::string> top = git.Run({"rev-parse", "--show-toplevel"});
  if (!top.ok()) {
    diagnostics.Error("git", {},
                      absl::StrCat("cannot read a git repository at ", workspace.root(), ": ",
                                   top.status().message()),
                      "run this in a git checkout, or name one with --workspace");
    return std::nullopt;
  }
  // A repository can hold a folder that looks like a .git, whose settings name programs to run.
  const std::string own = FirstLine(git.Run({"rev-parse", "--absolute-git-dir"}).value_or(""));
  if (own.empty() || IsWithin(workspace.root(), workspace.host().RealPath(own))) {
    diagnostics.Error(
        "git", {},
        absl::StrCat(workspace.root(), " lies in a folder that git takes as a bare repository"),
        "its settings could run programs, so use a checkout");
    return std::nullopt;
  }
  git.top_ = workspace.host().RealPath(std::string(absl::StripSuffix(*top, "\n")));
  return git;
}

absl::StatusOr<std::string> Git::Run(std::vector<std::string> arguments) const {
  // Reading the index would start the file monitor that the settings name.
  arguments.insert(arguments.begin(), {program_, "-c", "core.fsmonitor="});
  absl::StatusOr<ProgramOutput> output = host_->Run({std::move(arguments), workspace_, kTimeLimit});
  if (!output.ok()) return absl::UnknownError(absl::StrCat("git: ", output.status().message()));
  if (output->exit_code == 0) return std::move(output->out);
  const std::string failure = absl::StrCat("git exits with ", output->exit_code);
  if (!output->err.empty()) {
    return absl::UnknownError(FirstLine(absl::StripPrefix(output->err, "fatal: ")));
  }
  return output->exit_code == 1 ? absl::NotFoundError(failure) : absl::UnknownError(failure);
}

std::optional<std::string> Git::Resolve(const std::string& revision,
                                        Diagnostics& diagnostics) const {
  const auto verify = [&](const std::string& name) {
    // git would read the one as an option and the other as a negation.
    if (name.empty() || name[0] == '-' || name[0] == '^') return std::string();
    return FirstLine(Run({"rev-parse", "--verify", "--quiet", name}).value_or(""));
  };
  // In two steps, as a suffix would become part of a revision such as ":/text".
  const std::string object = verify(revision);
  std::string commit = object.empty() ? "" : verify(object + "^{commit}");
  if (!commit.empty()) return commit;
  diagnostics.Error("unknown-revision", {}, absl::StrCat("unknown revision '", revision, "'"),
                    AdviceOnRevision(*this, revision));
  return std::nullopt;
}

std::optional<std::string> Git::MergeBase(const std::string& one, const std::string& other,
                                          Diagnostics& diagnostics) const {
  const absl::StatusOr<std::string> base = Run({"merge-base", one, other});
  if (base.ok()) return FirstLine(*base);
  diagnostics.Error(
      "unknown-revision", {}, "the two revisions have no common ancestor",
      std::string(IsShallow(*this) ? kShallowAdvice : "compare them directly, with two dots"));
  return std::nullopt;
}

absl::StatusOr<std::vector<std::string>> Git::Uncommitted(
    const std::vector<std::string>& paths) const {
  const auto listed =
      [&](const std::vector<std::string>& command) -> absl::StatusOr<std::vector<std::string>> {
    std::string names;
    for (const std::vector<std::string>& batch : InBatches(paths)) {
      std::vector<std::string> arguments = command;
      for (const std::string& path : batch) arguments.push_back(":(literal)" + path);
      const absl::StatusOr<std::string> output = Run(std::move(arguments));
      if (!output.ok()) return output.status();
      names += *output;
    }
    return absl::StrSplit(names, '\0', absl::SkipEmpty());
  };
  const auto tracked = listed({"ls-files", "-z", "--"});
  const auto changed = listed(
      {"diff", "--name-only", "--relative", "--no-ext-diff", "--no-textconv", "-z", "HEAD", "--"});
  if (!tracked.ok()) return tracked.status();
  std::vector<std::string> found = paths;
  // Without a first commit there is no HEAD.
  std::erase_if(found, [&](const std::string& path) {
    return changed.ok() && Contains(*tracked, path) && !Contains(*changed, path);
  });
  return found;
}

absl::StatusOr<std::vector<GrepHit>> Git::Grep(const std::vector<std::string>& words,
                                               const std::string& commit) const {
  std::vector<GrepHit> hits;
  for (const std::vector<std::string>& batch : InBatches(words)) {
    // The negative options undo what a user's git configuration may ask for.
    std::vector<std::string> arguments = {"grep",           "-nzIF",
                                          "--no-column",    "--no-color",
                                          "--no-full-name", "--no-recurse-submodules",
                                          "--no-textconv"};
    for (const std::string& word : batch) arguments.insert(arguments.end(), {"-e", word});
    arguments.insert(arguments.end(), {commit.empty() ? "--untracked" : commit, "--"});
    const absl::StatusOr<std::string> output = Run(std::move(arguments));
    if (absl::IsNotFound(output.status())) continue;
    if (!output.ok()) return output.status();
    for (string_view rest = *output; !rest.empty();) {
      GrepHit hit;
      if (!commit.empty()) absl::ConsumePrefix(&rest, commit + ":");
      hit.file = std::string(Take(rest, '\0'));
      const bool has_line = absl::SimpleAtoi(Take(rest, '\0'), &hit.line);
      hit.text = std::string(Take(rest, '\n'));
      if (has_line) hits.push_back(std::move(hit));
    }
  }
  return hits;
}

}  // namespace tfconfig
