// The requests that nobody made: what the workspace's own rc files set, and what settings call for.
// Each is added only if it can hold beside the user's, so none takes part in a refusal.
#pragma once

#include "service/answers/question.h"

namespace tfconfig {

// Works both kinds out anew, with the settings as they were saved.
void AddImpliedRequests(Question& question);

// These replace one kind. The second tells whether that changed anything.
void FollowTree(Question& question);
bool FollowSettings(Question& question, const SettingValues& values);

// After such a change to requests that held. Describes the features anew.
Configuration SolveAgain(const Question& question, Survey& survey, api::Report& report);

}  // namespace tfconfig
