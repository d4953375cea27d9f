// A project that stays in memory between questions, and is loaded again when its files change:
//
//   LiveProject project(host, context);
//   api::Report report = QueryResolve(*project.Current(Access::kRead), query);
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/solver/survey.h"
#include "service/api/report.pb.h"
#include "service/server/live/watching_host.h"
#include "service/workspace/project.h"

namespace tfconfig {

// Where a live project comes from.
struct ProjectOrigin {
  Host& host;
  api::Context given;  // As the user typed it, for the commands that answers suggest.
  // With the workspace that was found at the start. Else an editor that takes tfconfig.yaml away
  // for a moment could send a save to some folder further up.
  api::Context pinned;
  std::string own_catalogue;  // If there is one, no other may take its place.
  size_t salt = 0;            // So that a revision does not confirm a guess at a file's text.
};

// The catalogue and the saved requests at one moment. Safe to use from several threads.
class ProjectState {
 public:
  ProjectState(const ProjectOrigin& origin, Access access);

  const ProjectOrigin& origin() const { return origin_; }
  bool IsStale() const { return host_.HasChanged(); }
  Access access() const { return access_; }

  // It also reads what only the flags and the warnings depend on: the generated and the local
  // files, the rc files, and what git ignores.
  std::string Revision() const;

  // What loading had to say. The members below need it to be ok.
  const api::Report& opening() const { return opening_; }

  const ProjectWithRequests& opened() const { return *opened_; }

  // A survey keeps what it has proved, but serves one thread at a time. This one is the caller's
  // until the pointer goes.
  std::shared_ptr<Survey> BorrowSurvey() const;

 private:
  const ProjectOrigin& origin_;
  Access access_;
  WatchingHost host_;
  std::optional<ProjectWithRequests> opened_;
  api::Report opening_;
  mutable std::mutex surveys_mutex_;
  mutable std::vector<std::unique_ptr<Survey>> idle_surveys_;
};

// Safe to use from several threads.
class LiveProject {
 public:
  LiveProject(Host& host, const api::Context& context);

  // Reflects every edit that was complete before the call. It must not outlive this object.
  std::shared_ptr<const ProjectState> Current(Access access);

 private:
  ProjectOrigin origin_;
  std::mutex mutex_;
  // Guests are answered from a state that never held what they may not see.
  std::map<Access, std::shared_ptr<const ProjectState>> latest_;
};

}  // namespace tfconfig
