#include "service/server/live/guests.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

bool MayBeQuoted(const ProjectState& snapshot, const std::string& file) {
  if (file.empty()) return true;
  // Opening reads the catalogue, whose files are unknown while it is broken, and the saved
  // requests.
  if (!snapshot.opening().ok()) return file != kSavedRequestsFile;
  return std::ranges::any_of(snapshot.opened().project.catalogue.sources.files(),
                             [&](const auto& source) { return source->name() == file; });
}

void Withhold(const ProjectState& snapshot,
              google::protobuf::RepeatedPtrField<api::Diagnostic>& diagnostics) {
  for (api::Diagnostic& diagnostic : diagnostics) {
    diagnostic.clear_source_line();
    diagnostic.clear_edits();
    diagnostic.clear_flags();
    // A refusal is made of the catalogue and the requests, wherever it is placed.
    const bool is_public =
        diagnostic.role() == api::Diagnostic::refusal || MayBeQuoted(snapshot, diagnostic.file());
    if (!is_public) {
      diagnostic.set_message(absl::StrCat(diagnostic.rule(), ": the words are withheld"));
      diagnostic.set_help("to read them, use the token that the server printed");
    }
    for (api::Related& related : *diagnostic.mutable_related()) {
      related.clear_source_line();
      if (!is_public || !MayBeQuoted(snapshot, related.file())) related.clear_message();
    }
  }
}

}  // namespace

void WithholdQuotes(const ProjectState& snapshot, api::Report& report) {
  Withhold(snapshot, *report.mutable_diagnostics());
  for (api::File& file : *report.mutable_files()) file.clear_diff();
  for (api::Report& part : *report.mutable_platforms()) WithholdQuotes(snapshot, part);
}

void WithholdQuotes(const ProjectState& snapshot, api::FlagsReport& report) {
  Withhold(snapshot, *report.mutable_diagnostics());
}

}  // namespace tfconfig
