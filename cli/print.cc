#include "cli/print.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/base/source.h"

namespace tfconfig {
namespace {

constexpr int kExcerptWidth = 160;
constexpr int kMaxIndentedDepth = 12;

// "file:line:column: ", or as much of it as is known.
template <typename Placed>
std::string Position(const Placed& placed) {
  if (placed.line() == 0) return "";
  if (placed.column() == 0) return absl::StrCat(placed.file(), ":", placed.line(), ": ");
  return absl::StrCat(placed.file(), ":", placed.line(), ":", placed.column(), ": ");
}

template <typename Placed>
void PrintExcerpt(const Placed& placed, Style style, Terminal& terminal) {
  if (placed.source_line().empty()) return;
  const string_view line = placed.source_line();
  const int first = placed.column() > kExcerptWidth ? placed.column() - kExcerptWidth / 2 : 0;
  const size_t start = OffsetOfCharacter(line, first);
  const size_t end = OffsetOfCharacter(line, first + kExcerptWidth);
  const std::string number = absl::StrCat(placed.line());
  terminal.Line(terminal.Paint(Style::kDim, absl::StrCat("  ", number, " | ")),
                absl::StrReplaceAll(line.substr(start, end - start), {{"\t", " "}}));
  // Of a range, what lies in the excerpt is underlined.
  const int shown = first + Width(line.substr(start, end - start)) + 1;
  const int last = placed.end_line() > placed.line() ? shown : std::min(placed.end_column(), shown);
  const std::string marks = "^" + std::string(std::max(last - placed.column() - 1, 0), '~');
  terminal.Line(terminal.Paint(Style::kDim, Padded("", 2 + Width(number)) + " | "),
                Padded("", placed.column() - 1 - first), terminal.Paint(style, marks));
}

}  // namespace

void PrintDiagnostic(const api::Diagnostic& diagnostic, Terminal& terminal) {
  const Style style = diagnostic.severity() == api::Diagnostic::error     ? Style::kRed
                      : diagnostic.severity() == api::Diagnostic::warning ? Style::kYellow
                                                                          : Style::kCyan;
  terminal.Line(terminal.Paint(Style::kBold, Position(diagnostic)),
                terminal.Paint(style, api::Diagnostic::Severity_Name(diagnostic.severity()) + ":"),
                " ", diagnostic.message());
  PrintExcerpt(diagnostic, style, terminal);
  for (const api::Related& related : diagnostic.related()) {
    terminal.Line("  ", Position(related), related.message());
    PrintExcerpt(related, Style::kCyan, terminal);
  }
  if (!diagnostic.flags().empty()) {
    terminal.Line("  with: ", absl::StrJoin(diagnostic.flags(), " "));
  }
  if (!diagnostic.help().empty()) {
    terminal.Line("  ", terminal.Paint(Style::kGreen, "hint:"), " ", diagnostic.help());
  }
}

void PrintSteps(const google::protobuf::RepeatedPtrField<api::Step>& steps, string_view indent,
                Terminal& terminal) {
  std::vector<std::vector<Styled>> rows;
  for (const api::Step& step : steps) {
    rows.push_back({{Padded("", 2 * std::min(step.depth(), kMaxIndentedDepth)) + step.text()},
                    {step.file().empty() ? "command line" : FileAndLine(step.file(), step.line()),
                     Style::kDim}});
  }
  terminal.Table(rows, indent);
}

void PrintReasonsAndFixes(const api::Refusal& refusal, Terminal& terminal) {
  PrintSteps(refusal.reasons(), "  ", terminal);
  for (const api::Fix& fix : refusal.fixes()) {
    terminal.Line(terminal.Paint(Style::kGreen, &fix == &refusal.fixes(0) ? "fix:" : " or:"), " ",
                  fix.text());
  }
  if (!refusal.help().empty())
    terminal.Line(terminal.Paint(Style::kGreen, "hint:"), " ", refusal.help());
}

std::vector<Styled> FeatureRow(const api::Feature& feature) {
  const Style style = feature.enabled()     ? Style::kGreen
                      : feature.available() ? Style::kPlain
                                            : Style::kDim;
  return {{feature.name(), style},
          {feature.enabled() ? "on" : "off", style},
          {feature.reason(), feature.available() ? Style::kPlain : Style::kDim}};
}

std::vector<Styled> SettingRow(const api::Setting& setting) {
  const auto version = std::ranges::find(setting.facts(), "version", &api::Fact::name);
  return {{setting.name()},
          {absl::StrCat(setting.value(), setting.value().empty() ? "(" : "  (",
                        version == setting.facts().end() ? "" : version->value() + ", ",
                        setting.reason(), ")")}};
}

std::string Title(const api::Report& report) {
  return absl::StrCat(report.project().empty() ? "Features" : report.project(), " on ",
                      report.has_table() ? "each platform" : report.platform());
}

int PrintWrittenFiles(const api::Report& report, Terminal& terminal) {
  int count = 0;
  for (const api::File& file : report.files()) {
    if (file.state() != api::File::created && file.state() != api::File::updated &&
        file.state() != api::File::deleted) {
      continue;
    }
    terminal.Line(api::File::State_Name(file.state()), " ", file.path(),
                  file.has_target() ? " -> " : "", file.target());
    ++count;
  }
  return count;
}

}  // namespace tfconfig
