// What a person answered in one run of `configure`.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "service/workspace/saved_requests.h"

namespace tfconfig {

// By name. An empty answer keeps the default, and is saved so that the question is not put again.
struct Answers {
  std::map<std::string, std::optional<bool>> features;
  std::map<std::string, std::string> settings;

  void SaveIn(SavedRequests& saved) const;
};

// After a run that failed, saves these and nothing else.
void KeepAnswers(const Workspace& workspace, const Answers& answers, api::Report& report,
                 Diagnostics& diagnostics);

}  // namespace tfconfig
