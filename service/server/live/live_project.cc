#include "service/server/live/live_project.h"

#include <random>

#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/syntax/bazel/rc_file.h"
#include "service/api/outcome.h"
#include "service/workspace/own_catalogue.h"

namespace tfconfig {

ProjectState::ProjectState(const ProjectOrigin& origin, Access access)
    : origin_(origin), access_(access), host_(origin.host, origin.salt) {
  opening_ = RunOperation([&](api::Report& /*report*/, Diagnostics& diagnostics) {
    const std::string& own = origin.own_catalogue;
    if (!own.empty() &&
        host_.KindOf(JoinPath(origin.pinned.workspace(), own)) == FileKind::kMissing) {
      return UsageError(diagnostics, absl::StrCat(own, " is gone"),
                        "put it back, or start the server again");
    }
    opened_ = OpenWithRequests(host_, origin.pinned, access, diagnostics);
    return opened_ ? Outcome::kFine : Outcome::kBadInput;
  });
  host_.StopRecording();
}

std::string ProjectState::Revision() const {
  WatchingHost now(origin_.host, host_.fingerprint());
  if (opened_) {
    const Catalogue& catalogue = opened_->project.catalogue;
    std::vector<std::string> paths = Mapped(catalogue.outputs, &Output::path);
    paths.insert(paths.end(), {catalogue.local_bazelrc, std::string(kLocalCmakeFile), ".gitignore",
                               ".git/info/exclude"});
    const WorkspaceRc rc(now, opened_->project.workspace.root(), {});
    for (const std::string& path : paths)
      now.Read(JoinPath(opened_->project.workspace.root(), path)).IgnoreError();
  }
  return absl::StrCat(absl::Hex(now.fingerprint(), absl::kZeroPad16));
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
  if (const auto workspace = Workspace::Find(host, context, ignored)) {
    origin_.pinned.set_workspace(workspace->root());
    const std::optional<StampedCatalogue> own = OwnCatalogue(*workspace, ignored);
    if (context.catalogue().empty() && own && own->exists) {
      origin_.own_catalogue = own->path;
      if (own->path != kCatalogueFile)
        origin_.pinned.set_catalogue(JoinPath(workspace->root(), own->path));
    }
  }
  std::random_device random;
  origin_.salt = std::uniform_int_distribution<size_t>()(random);
}

std::shared_ptr<const ProjectState> LiveProject::Current(Access access) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const ProjectState> seen = latest_[access];
  lock.unlock();  // So that threads compare the files side by side.
  if (seen && !seen->IsStale()) return seen;
  lock.lock();
  std::shared_ptr<const ProjectState>& latest = latest_[access];
  if (latest == seen || latest->IsStale()) latest = std::make_shared<ProjectState>(origin_, access);
  return latest;
}

}  // namespace tfconfig
