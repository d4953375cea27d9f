#include "service/server/live/live_project.h"

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "service/api/outcome.h"

namespace tfconfig {

ProjectState::ProjectState(const ProjectOrigin& origin) : origin_(origin), host_(origin.host) {
  opening_ = RunOperation([&](api::Report& /*report*/, Diagnostics& diagnostics) {
    const std::string own = JoinPath(origin.pinned.workspace(), kCatalogueFile);
    if (origin.has_own_catalogue && host_.KindOf(own) == FileKind::kMissing) {
      return UsageError(diagnostics, absl::StrCat(kCatalogueFile, " is gone"),
                        "put it back, or start the server again");
    }
    opened_ = OpenWithRequests(host_, origin.pinned, Access::kRead, diagnostics);
    return opened_ ? Outcome::kFine : Outcome::kBadInput;
  });
  host_.StopRecording();
}

std::string ProjectState::revision() const {
  return absl::StrCat(absl::Hex(host_.fingerprint(), absl::kZeroPad16));
}

std::shared_ptr<Survey> ProjectState::BorrowSurvey() const {
  std::unique_ptr<Survey> survey;
  if (const std::lock_guard lock(surveys_mutex_); !idle_surveys_.empty()) {
    survey = std::move(idle_surveys_.back());
    idle_surveys_.pop_back();
  }
  if (!survey) survey = std::make_unique<Survey>(opened_->project.catalogue);
  return {survey.release(), [this](Survey* returned) {
            const std::lock_guard lock(surveys_mutex_);
            idle_surveys_.emplace_back(returned);
          }};
}

LiveProject::LiveProject(Host& host, const api::Context& context)
    : origin_{host, context, context} {
  Diagnostics ignored;  // The snapshot reports a workspace that is missing.
  if (const auto workspace = Workspace::Find(host, context.workspace(), ignored)) {
    origin_.pinned.set_workspace(workspace->root());
    origin_.has_own_catalogue = context.catalogue().empty() && workspace->HasFile(kCatalogueFile);
  }
  latest_ = std::make_shared<ProjectState>(origin_);
}

std::shared_ptr<const ProjectState> LiveProject::Current() {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const ProjectState> seen = latest_;
  lock.unlock();  // So that threads compare the files side by side.
  if (!seen->IsStale()) return seen;
  lock.lock();
  if (latest_ == seen || latest_->IsStale()) latest_ = std::make_shared<ProjectState>(origin_);
  return latest_;
}

}  // namespace tfconfig
