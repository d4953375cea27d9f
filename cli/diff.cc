#include <array>

#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "emitters/quoting.h"
#include "service/operations.h"

namespace tfconfig {
namespace {

using api::Difference;

// By Difference::Kind.
constexpr auto kHeadings = std::to_array<string_view>(
    {"Features", "Features", "Features", "Features", "Platforms", "Availability", "Defaults",
     "Other effects", "Requests that stop being valid", "Profiles", "Flags that users lose"});
static_assert(kHeadings.size() == Difference::Kind_ARRAYSIZE);

// A comment on a pull request has a limited size. JSON lists them all.
constexpr int kMaxShownUses = 10;

struct Item {
  string_view heading;
  std::string text;
  bool is_breaking;
  std::vector<std::string> uses;
};

// A feature has a dozen spellings, so those that no file uses share a line.
std::vector<Item> ItemsOf(const api::Comparison& comparison) {
  std::vector<Item> items;
  std::map<std::string, std::vector<std::string>> unused_by_owner;
  for (const Difference& difference : comparison.differences()) {
    if (difference.kind() == Difference::flag && difference.uses().empty() &&
        difference.after().empty()) {
      unused_by_owner[difference.before()].push_back(difference.name());
      continue;
    }
    Item& item = items.emplace_back(
        Item{kHeadings[difference.kind()], difference.text(), difference.breaking()});
    for (const api::Use& use : difference.uses()) {
      if (item.uses.size() == kMaxShownUses) {
        item.uses.push_back(absl::StrCat("and ", difference.uses_size() - kMaxShownUses, " more"));
        break;
      }
      item.uses.push_back(absl::StrCat(use.file(), ":", use.line()));
    }
    if (!item.uses.empty()) item.text += ", and is still used in";
  }
  for (const auto& [owner, flags] : unused_by_owner) {
    items.push_back({kHeadings[Difference::flag],
                     absl::StrCat("these of ", owner, " stop working, and no file uses them: ",
                                  absl::StrJoin(flags, ", ")),
                     true});
  }
  return items;
}

std::string Title(const api::Comparison& comparison) {
  return absl::StrCat("The catalogue, from ", comparison.before(), " to ",
                      comparison.after().empty() ? "the working tree" : comparison.after());
}

string_view Verdict(const api::Comparison& comparison) {
  if (comparison.differences().empty()) return "This change alters no configuration.";
  return comparison.breaking() ? "This change breaks what was valid."
                               : "This change breaks nothing that was valid.";
}

void PrintDiff(const api::Report& report, Terminal& terminal) {
  terminal.Line(terminal.Paint(Style::kBold, Title(report.comparison())));
  string_view heading;
  for (const Item& item : ItemsOf(report.comparison())) {
    if (item.heading != heading) terminal.Line(terminal.Paint(Style::kBold, item.heading));
    heading = item.heading;
    terminal.Line(item.is_breaking ? terminal.Paint(Style::kRed, "! ") : "  ", item.text);
    for (const std::string& use : item.uses) terminal.Line("    ", use);
  }
  terminal.Line(Verdict(report.comparison()),
                report.comparison().breaking() ? " Those lines start with '!'." : "");
}

// Text from a catalogue must not mention people or link issues from a pull request.
std::string Escaped(const std::string& text) {
  std::string escaped;
  for (const char c : MarkdownText(text)) {
    escaped += c;
    if (c == '@' || c == '#') escaped += "<!-- -->";
  }
  return escaped;
}

std::string AsMarkdown(const api::Report& report) {
  const api::Comparison& comparison = report.comparison();
  std::string text =
      absl::StrCat("### ", Escaped(Title(comparison)), "\n\n", Verdict(comparison), "\n");
  string_view heading;
  for (const Item& item : ItemsOf(comparison)) {
    if (item.heading != heading) absl::StrAppend(&text, "\n#### ", item.heading, "\n\n");
    heading = item.heading;
    absl::StrAppend(&text, "- ", item.is_breaking ? "**Breaking:** " : "", Escaped(item.text),
                    "\n");
    for (const std::string& use : item.uses) absl::StrAppend(&text, "  - ", Escaped(use), "\n");
  }
  return text;
}

api::Report RunDiff(Host& host, const Arguments& arguments) {
  api::DiffRequest request;
  *request.mutable_context() = arguments.context;
  for (const std::string& revision : arguments.operands) request.add_revisions(revision);
  request.set_check(arguments.Has("--check"));
  return Diff(host, request);
}

}  // namespace

Command DiffCommand() {
  return {
      .name = "diff",
      .summary = "Say what a change to the catalogue does to configurations",
      .details = R"(Compares two git revisions, or one with the working tree. Writes nothing.
--format=markdown prints the answer for a pull request.

Examples:
  tfconfig diff HEAD                         What you have not committed yet
  tfconfig diff v1.0 v2.0
  tfconfig diff origin/main... --check       What this branch does, as a check in CI)",
      .operands = {.name = "REV", .help = "One or two, or A..B or A...B", .is_list = true},
      .options = {{Option::Kind::kFlag, "--check", "",
                   "Exit with 1 if the change breaks what was valid"}},
      .run = RunDiff,
      .print = PrintDiff,
      .formats = {{"markdown", AsMarkdown}},
  };
}

}  // namespace tfconfig
