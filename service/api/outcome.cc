#include "service/api/outcome.h"

#include <optional>

#include "engine/base/budget.h"

namespace tfconfig {
namespace {

template <typename Message>
void SetPlace(const Place& place, Message& message) {
  message.set_file(Printable(place.file));
  message.set_line(place.line);
  message.set_column(place.column);
  message.set_source_line(place.source_line);
  if (place.end_line == 0) return;
  message.set_end_line(place.end_line);
  message.set_end_column(place.end_column);
}

void Convert(const Diagnostic& from, api::Diagnostic& to) {
  to.set_rule(from.rule);
  to.set_severity(from.severity == Severity::kError     ? api::Diagnostic::error
                  : from.severity == Severity::kWarning ? api::Diagnostic::warning
                                                        : api::Diagnostic::note);
  SetPlace(from.place, to);
  to.set_message(Printable(from.message));
  to.set_help(Printable(from.help));
  for (const std::string& flag : from.flags) to.add_flags(Printable(flag));
  if (!from.platform.empty()) to.set_platform(Printable(from.platform));
  if (from.role != Role::kPlain && from.role <= Role::kLeftOut)
    to.set_role(static_cast<api::Diagnostic::Role>(from.role));
  if (!from.subject.empty()) to.set_subject(Printable(from.subject));
  for (const Edit& edit : from.edits) {
    api::Edit& converted = *to.add_edits();
    SetPlace(edit.place, converted);
    converted.set_text(edit.text);
    converted.set_offset(static_cast<int>(edit.begin));
    converted.set_end_offset(static_cast<int>(edit.end));
  }
  for (const Remark& related : from.related) {
    api::Related& converted = *to.add_related();
    SetPlace(related.place, converted);
    converted.set_message(Printable(related.message));
  }
}

}  // namespace

api::Report RunOperation(absl::FunctionRef<Outcome(api::Report&, Diagnostics&)> body) {
  api::Report report;
  Diagnostics diagnostics;
  Outcome outcome = Outcome::kBadInput;
  std::optional<PastCap> past;
  try {
    outcome = body(report, diagnostics);
  } catch (PastCap& cap) {
    past = std::move(cap);
    report.Clear();
  }
  report.set_ok(outcome == Outcome::kFine);
  report.set_exit_code(static_cast<int>(outcome));
  for (const Diagnostic& diagnostic : diagnostics.Sorted()) {
    if (past && diagnostic.severity != Severity::kError) continue;  // They would bury the cause.
    Convert(diagnostic, *report.add_diagnostics());
  }
  if (past) {
    Convert({Severity::kError, "limit", past->place, past->message, past->help},
            *report.add_diagnostics());
  }
  return report;
}

Outcome UsageError(Diagnostics& diagnostics, std::string message, std::string help) {
  diagnostics.Error("usage", {}, std::move(message), std::move(help));
  return Outcome::kBadInput;
}

api::Report UsageReport(const std::string& message, const std::string& help) {
  return RunOperation([&](api::Report& /*report*/, Diagnostics& diagnostics) {
    return UsageError(diagnostics, message, help);
  });
}

}  // namespace tfconfig
