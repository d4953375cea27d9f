#include "engine/base/diagnostic.h"

#include <algorithm>
#include <tuple>

#include "engine/base/budget.h"

namespace tfconfig {

Diagnostic& Diagnostics::Add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::kError) ++error_count_;
  return all_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::Error(string_view rule, Place at, std::string message, std::string help) {
  if (error_count_ >= caps::kErrors) {
    throw PastCap{{at, absl::StrCat("stopped after ", caps::kErrors, " errors"),
                   "mend those, and run it again"}};
  }
  return Add(
      {Severity::kError, std::string(rule), std::move(at), std::move(message), std::move(help)});
}

Diagnostic& Diagnostics::Warning(string_view rule, Place at, std::string message,
                                 std::string help) {
  return Add(
      {Severity::kWarning, std::string(rule), std::move(at), std::move(message), std::move(help)});
}

Diagnostic& Diagnostics::Note(string_view rule, Place at, std::string message, std::string help) {
  return Add(
      {Severity::kNote, std::string(rule), std::move(at), std::move(message), std::move(help)});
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
