#include "service/commands/configure/pauses.h"

#include "engine/base/path.h"

namespace tfconfig {
namespace {

std::vector<absl::StatusOr<std::string>> ReadInputs(const Project& project) {
  const auto read = [&](string_view path) {
    return project.workspace.host().Read(JoinPath(project.workspace.root(), path));
  };
  std::vector<absl::StatusOr<std::string>> texts = {read(kSavedRequestsFile)};
  for (const auto& file : project.catalogue.sources.files()) texts.push_back(read(file->name()));
  return texts;
}

}  // namespace

Ask Pauses::StartRun(Project& project, Diagnostics& diagnostics) {
  to_repeat_ = answers_;
  if (!ask_ || access_ == Access::kRead) return ask_;
  return [this, &project, &diagnostics,
          inputs = ReadInputs(project)](const Prompt& prompt) -> std::optional<std::string> {
    if (auto earlier = to_repeat_.extract(prompt.question)) return std::move(earlier.mapped());
    project.workspace.Unlock();
    std::optional<std::string> answer = ask_(prompt);
    if (!answer || !project.workspace.Lock(diagnostics)) return std::nullopt;
    answers_[prompt.question] = *answer;
    must_run_again_ = ReadInputs(project) != inputs;
    return must_run_again_ ? std::nullopt : answer;
  };
}

}  // namespace tfconfig
