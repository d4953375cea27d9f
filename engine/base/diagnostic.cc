#include "engine/base/diagnostic.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/match.h"
#include "engine/base/limit.h"

namespace tfconfig {
namespace {

constexpr int kMaxErrors = 100;
constexpr size_t kMaxShownLine = 2000;

}  // namespace

Place PlaceOf(const Location& location) {
  if (location.file == nullptr) return {};
  const string_view line = location.file->Line(location.line);
  Place place{location.file->name(), location.line, location.column, ""};
  // A line with NUL bytes is UTF-16 or binary: showing its bytes would help nobody.
  if (location.column > 0 && line.size() <= kMaxShownLine && !absl::StrContains(line, '\0')) {
    place.column = Width(line.substr(0, location.column - 1)) + 1;
    place.source_line = Printable(line);
  }
  return place;
}

Diagnostic& Diagnostics::Add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::kError) ++error_count_;
  return all_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::Error(string_view rule, const Location& at, std::string message,
                               std::string help) {
  if (error_count_ >= kMaxErrors) {
    throw PastLimit{PlaceOf(at), "stopped after 100 errors", "mend those, and run it again"};
  }
  return Add(
      {Severity::kError, std::string(rule), PlaceOf(at), std::move(message), std::move(help)});
}

Diagnostic& Diagnostics::Warning(string_view rule, const Location& at, std::string message,
                                 std::string help) {
  return Add(
      {Severity::kWarning, std::string(rule), PlaceOf(at), std::move(message), std::move(help)});
}

Diagnostic& Diagnostics::Note(string_view rule, const Location& at, std::string message,
                              std::string help) {
  return Add(
      {Severity::kNote, std::string(rule), PlaceOf(at), std::move(message), std::move(help)});
}

std::vector<Diagnostic> Diagnostics::Sorted() const {
  const auto position = [](const Diagnostic& d) {
    return std::tie(d.place.file, d.place.line, d.place.column);
  };
  std::vector<Diagnostic> sorted = all_;
  std::ranges::stable_sort(sorted, {}, position);
  const auto repeats = [&](const Diagnostic& a, const Diagnostic& b) {
    return position(a) == position(b) && a.message == b.message;
  };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), repeats), sorted.end());
  return sorted;
}

}  // namespace tfconfig
