#include "service/answers/foreign_rc.h"

#include "absl/strings/str_cat.h"
#include "engine/base/quoting.h"
#include "service/answers/implied_requests.h"
#include "service/answers/rc_values.h"
#include "service/answers/refusal.h"

namespace tfconfig {

SettingValues SettingsFor(const Question& question, const Configuration& solution,
                          Diagnostics& diagnostics) {
  const Project& project = question.project;
  if (!question.is_of_foreign_rc)
    return RecallSettings(project, question.saved, solution, diagnostics, question.tried);
  SettingValues values = NewSettingValues(project, solution);
  const RcValues in_rc = RcValues::WithForeignFile(project, question.platform);
  for (SettingId id = 0; id < project.catalogue.settings.size(); ++id) {
    if (values.Begin(id, in_rc.Of(id), diagnostics)) values.Finish(id, std::nullopt);
  }
  return values;
}

void AskAboutForeignRc(Question& question, Diagnostics& diagnostics) {
  const Project& project = question.project;
  if (project.foreign_rc == nullptr ||
      Contains(question.requests, Request::Origin::kProfile, &Request::origin)) {
    return;
  }
  question.is_of_foreign_rc = true;
  const bool has_saved = std::erase_if(question.requests, [](const Request& request) {
                           return request.origin == Request::Origin::kSaved;
                         }) > 0;
  AddImpliedRequests(question);
  Diagnostics ignored;
  const SettingValues values = SettingsFor(question, SolveOrEvaluate(question), ignored);
  Diagnostic told{
      has_saved ? Severity::kWarning : Severity::kNote,
      "foreign-file",
      {},
      absl::StrCat("another program, such as configure.py, wrote ", project.catalogue.local_bazelrc,
                   ", so this is what that file sets", has_saved ? ", and not what you saved" : ""),
      absl::StrCat("`", CommandLine(question.context, "configure", {}), "` replaces it")};
  told.role = Role::kPreamble;
  for (SettingId id = 0; id < project.catalogue.settings.size(); ++id) {
    if (!values[id].given) continue;
    told.related.push_back({{},
                            absl::StrCat(project.catalogue.settings.all[id].name, " is ",
                                         ShellWord(values[id].given->value))});
  }
  diagnostics.Add(std::move(told));
}

}  // namespace tfconfig
