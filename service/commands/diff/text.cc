#include "service/commands/diff/text.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/quoting.h"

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

// Text from a catalogue must not mention people or link issues from a pull request.
std::string Escaped(const std::string& text) {
  std::string escaped;
  for (const char c : MarkdownText(text)) {
    escaped += c;
    if (c == '@' || c == '#') escaped += "<!-- -->";
  }
  return escaped;
}

}  // namespace

std::vector<DiffItem> ItemsOf(const api::Comparison& comparison) {
  std::vector<DiffItem> items;
  std::map<std::string, std::vector<std::string>> unused_by_owner;
  for (const Difference& difference : comparison.differences()) {
    if (difference.kind() == Difference::flag && difference.uses().empty() &&
        difference.after().empty()) {
      unused_by_owner[difference.before()].push_back(difference.name());
      continue;
    }
    DiffItem& item = items.emplace_back(
        DiffItem{kHeadings[difference.kind()], difference.text(), difference.breaking()});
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

std::string TitleOf(const api::Comparison& comparison) {
  return absl::StrCat("The catalogue, from ", comparison.before(), " to ",
                      comparison.after().empty() ? "the working tree" : comparison.after());
}

string_view VerdictOf(const api::Comparison& comparison) {
  if (comparison.differences().empty()) return "This change alters no configuration.";
  return comparison.breaking() ? "This change breaks what was valid."
                               : "This change breaks nothing that was valid.";
}

std::string DiffAsMarkdown(const api::Report& report) {
  const api::Comparison& comparison = report.comparison();
  std::string text =
      absl::StrCat("### ", Escaped(TitleOf(comparison)), "\n\n", VerdictOf(comparison), "\n");
  string_view heading;
  for (const DiffItem& item : ItemsOf(comparison)) {
    if (item.heading != heading) absl::StrAppend(&text, "\n#### ", item.heading, "\n\n");
    heading = item.heading;
    absl::StrAppend(&text, "- ", item.is_breaking ? "**Breaking:** " : "", Escaped(item.text),
                    "\n");
    for (const std::string& use : item.uses) absl::StrAppend(&text, "  - ", Escaped(use), "\n");
  }
  return text;
}

}  // namespace tfconfig
