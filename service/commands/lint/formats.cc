#include "service/commands/lint/formats.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "engine/base/path.h"
#include "engine/lint/lint.h"
#include "service/api/json.h"
#include "service/api/sarif.pb.h"

namespace tfconfig {
namespace {

std::string PathOf(const api::Report& report, const std::string& file) {
  return JoinPath(report.lint().folder(), file);
}

std::string WithHint(const std::string& text, const api::Diagnostic& diagnostic) {
  return diagnostic.help().empty() ? text : absl::StrCat(text, "\nhint: ", diagnostic.help());
}

std::string CommandData(string_view text) {
  return absl::StrReplaceAll(text, {{"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}});
}

std::string CommandProperty(string_view text) {
  return absl::StrReplaceAll(CommandData(text), {{":", "%3A"}, {",", "%2C"}});
}

std::string Uri(string_view path) {
  std::string uri;
  for (const char c : path) {
    if (absl::ascii_isalnum(c) || absl::StrContains("/-._~", c)) {
      uri += c;
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", static_cast<unsigned char>(c));
    }
  }
  return uri;
}

template <typename Placed>
void SetLocation(const api::Report& report, const Placed& placed, sarif::Location& location) {
  sarif::PhysicalLocation& physical = *location.mutable_physical_location();
  physical.mutable_artifact_location()->set_uri(Uri(PathOf(report, placed.file())));
  if (placed.line() == 0) return;
  physical.mutable_region()->set_start_line(placed.line());
  physical.mutable_region()->set_start_column(std::max(placed.column(), 1));
}

void SetFix(const api::Report& report, const api::Diagnostic& diagnostic, sarif::Fix& fix) {
  fix.mutable_description()->set_text(diagnostic.help());
  for (const api::Edit& edit : diagnostic.edits()) {
    sarif::ArtifactChange& change = *fix.add_artifact_changes();
    change.mutable_artifact_location()->set_uri(Uri(PathOf(report, edit.file())));
    sarif::Replacement& replacement = *change.add_replacements();
    sarif::Region& region = *replacement.mutable_deleted_region();
    region.set_start_line(edit.line());
    region.set_start_column(edit.column());
    region.set_end_line(edit.end_line());
    region.set_end_column(edit.end_column());
    if (!edit.text().empty()) replacement.mutable_inserted_content()->set_text(edit.text());
  }
}

}  // namespace

std::string GithubAnnotations(const api::Report& report) {
  std::string text;
  for (const api::Diagnostic& diagnostic : report.diagnostics()) {
    const bool is_note = diagnostic.severity() == api::Diagnostic::note;
    absl::StrAppend(
        &text, "::", is_note ? "notice" : api::Diagnostic::Severity_Name(diagnostic.severity()),
        " ");
    if (!diagnostic.file().empty()) {
      absl::StrAppend(&text, "file=", CommandProperty(PathOf(report, diagnostic.file())), ",");
    }
    if (diagnostic.line() > 0)
      absl::StrAppend(&text, "line=", diagnostic.line(), ",col=", diagnostic.column(), ",");
    std::string message = diagnostic.message();
    for (const api::Related& related : diagnostic.related()) {
      absl::StrAppend(&message, "\n", PathOf(report, related.file()), ":", related.line(), ": ",
                      related.message());
    }
    absl::StrAppend(&text, "title=", CommandProperty(diagnostic.rule()),
                    "::", CommandData(WithHint(message, diagnostic)), "\n");
  }
  return text;
}

std::string Sarif(const api::Report& report, const std::string& version) {
  sarif::Log log;
  log.set_version("2.1.0");
  sarif::Run& run = *log.add_runs();
  run.set_column_kind("unicodeCodePoints");
  sarif::Driver& driver = *run.mutable_tool()->mutable_driver();
  driver.set_name("tfconfig");
  driver.set_version(version);
  for (const lint::LintRule* known : lint::LintRules()) {
    sarif::Rule& rule = *driver.add_rules();
    rule.set_id(std::string(known->name));
    rule.mutable_short_description()->set_text(std::string(known->summary));
    rule.mutable_full_description()->set_text(absl::StrCat(known->summary, ". ", known->advice));
    rule.mutable_help()->set_text(std::string(known->advice));
  }
  for (const api::Diagnostic& diagnostic : report.diagnostics()) {
    if (diagnostic.file().empty()) continue;  // Code hosts refuse a result without a place.
    sarif::Result& result = *run.add_results();
    result.set_rule_id(diagnostic.rule());
    result.set_level(api::Diagnostic::Severity_Name(diagnostic.severity()));
    result.mutable_message()->set_text(WithHint(diagnostic.message(), diagnostic));
    SetLocation(report, diagnostic, *result.add_locations());
    if (!diagnostic.edits().empty()) SetFix(report, diagnostic, *result.add_fixes());
    for (const api::Related& related : diagnostic.related()) {
      sarif::Location& location = *result.add_related_locations();
      location.set_id(result.related_locations_size());
      location.mutable_message()->set_text(related.message());
      SetLocation(report, related, location);
    }
  }
  return ToJson(log);
}

}  // namespace tfconfig
