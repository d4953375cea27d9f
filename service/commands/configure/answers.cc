#include "service/commands/configure/answers.h"

#include "absl/strings/str_cat.h"

namespace tfconfig {

void Answers::SaveIn(SavedRequests& saved) const {
  for (const auto& [name, enable] : features) {
    enable.has_value() ? saved.SetRequest(name, enable) : saved.SetAuto(name);
  }
  for (const auto& [name, value] : settings) saved.SetSetting(name, value);
}

void KeepAnswers(const Workspace& workspace, const Answers& answers, api::Report& report,
                 Diagnostics& diagnostics) {
  if (answers.features.empty() && answers.settings.empty()) return;
  Diagnostics faults;  // The run has reported any in this file.
  std::optional<SavedRequests> saved = SavedRequests::Read(workspace, faults);
  if (!saved) return;
  answers.SaveIn(*saved);
  if (!saved->ApplyEdits(faults) || !workspace.Write({saved->revision()}, report, faults)) return;
  diagnostics.Note("kept-answers", {},
                   absl::StrCat("your answers are saved in ", kSavedRequestsFile,
                                ", so the next run does not ask for them again"),
                   "`tfconfig reset NAME` forgets one");
}

}  // namespace tfconfig
