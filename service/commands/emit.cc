#include <algorithm>

#include "absl/strings/str_cat.h"
#include "emitters/emitters.h"
#include "engine/base/suggestions.h"
#include "service/api/outcome.h"
#include "service/commands/answers.h"
#include "service/commands/names.h"
#include "service/commands/operations.h"
#include "service/workspace/outputs.h"

namespace tfconfig {
namespace {

// `open` is called only if the kind needs a catalogue, and gives null after an error.
api::Report EmitFrom(const api::EmitRequest& request,
                     absl::FunctionRef<const Project*(Diagnostics&)> open) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    if (request.kind() == "schema") {
      report.set_text(EmitJsonSchema());
      return Outcome::kFine;
    }
    const Emitter* emitter = FindEmitter(request.kind());
    if (emitter == nullptr) {
      const auto kinds = Mapped(BuiltInNames(NameKind::kOutput), &KnownName::name);
      return UsageError(diagnostics, absl::StrCat("unknown kind '", request.kind(), "'"),
                        DidYouMean(request.kind(), kinds, "the kinds are " + ListInWords(kinds)));
    }
    const Project* project = open(diagnostics);
    if (project == nullptr) return Outcome::kBadInput;
    report.set_project(project->catalogue.project);

    const std::vector<Output>& outputs = project->catalogue.outputs;
    const auto output = std::ranges::find(outputs, emitter, &Output::emitter);
    Diagnostics ignored;  // The files only tell whether the text is for a region.
    const std::vector<OutputFile> files = ReadOutputFiles(*project, ignored);
    const OutputFile* file = output == outputs.end()
                                 ? nullptr
                                 : &*std::ranges::find(files, output->path, &OutputFile::path);
    report.set_text(EmitOutput(*project, *emitter, file));
    return Outcome::kFine;
  });
}

}  // namespace

api::Report EmitText(Host& host, const api::EmitRequest& request) {
  std::optional<Project> project;
  return EmitFrom(request, [&](Diagnostics& diagnostics) {
    project = OpenProject(host, request.context(), Access::kRead, diagnostics);
    return project ? &*project : nullptr;
  });
}

api::Report AnswerEmit(const Project& project, const std::string& kind) {
  api::EmitRequest request;
  request.set_kind(kind);
  return EmitFrom(request, [&](Diagnostics& /*diagnostics*/) { return &project; });
}

}  // namespace tfconfig
