#include "service/commands/lint/baseline.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/budget.h"
#include "engine/base/encoding.h"
#include "service/api/json.h"

namespace tfconfig {
namespace {

constexpr int kFormat = 1;

// File, rule, subject, and whether it is an error.
using Identity = std::tuple<std::string, std::string, std::string, bool>;

Identity IdentityOf(const lint::Finding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  return {Printable(diagnostic.place.file), diagnostic.rule, Printable(finding.subject),
          diagnostic.severity == Severity::kError};
}

// A baseline of version 0.1 has these findings under cmake-drift.
std::string RuleOf(const api::Baseline::Entry& entry) {
  const bool is_one_sided = absl::StartsWith(entry.subject(), "only CMake has the option ") ||
                            absl::StartsWith(entry.subject(), "only Bazel has the option ");
  return entry.rule() == "cmake-drift" && is_one_sided ? "one-sided-option" : entry.rule();
}

// Zero if it has none, or is no JSON.
int FormatOf(const std::string& json) {
  api::BaselineFormat head;
  return FromJson(json, head, UnknownFields::kIgnore).ok() ? head.format() : 0;
}

std::string WhyNoBaseline(const std::string& json, const absl::Status& status) {
  if (std::optional<std::string> fault = EncodingFault(json)) return *std::move(fault);
  if (!IsUtf8(json)) return "it is not UTF-8";
  if (absl::StrContains(json, "\n<<<<<<<")) return "a merge conflict is left in it";
  return std::string(
      status.message().substr(0, std::min<size_t>(status.message().find('\n'), 200)));
}

}  // namespace

std::optional<api::Baseline> ParseBaseline(const std::string& path, const std::string& text,
                                           Diagnostics& diagnostics) {
  const SourceFile file(path, text);
  if (std::ranges::count(text, '{') > caps::kBaselineEntries) {
    throw PastCap{{{&file, 1, 1},
                   absl::StrCat("this baseline has more than ", caps::kBaselineEntries, " entries"),
                   "turn the noisiest rules off with --disable, and write it anew"}};
  }
  const std::string json(WithoutBom(text));
  api::Baseline baseline;
  const absl::Status status = FromJson(json, baseline);
  const int format = status.ok() ? baseline.format() : FormatOf(json);
  if (status.ok() && format <= kFormat) return baseline;
  if (format > kFormat) {
    diagnostics.Error("format", file.LocationOf(std::min(text.find("\"format\""), text.size())),
                      absl::StrCat("this baseline has format ", format,
                                   ", and this tfconfig reads only format ", kFormat),
                      "install a newer tfconfig");
  } else {
    diagnostics.Error(
        "file", {&file, 1, 1}, "this is no baseline: " + WhyNoBaseline(json, status),
        "`tfconfig lint --update-baseline` writes one, once this file is out of the way");
  }
  return std::nullopt;
}

std::string BaselineText(const std::vector<lint::Finding>& findings) {
  std::multiset<Identity> sorted;
  for (const lint::Finding& finding : findings) sorted.insert(IdentityOf(finding));
  api::Baseline baseline;
  baseline.set_format(kFormat);
  for (const auto& [file, rule, subject, is_error] : sorted) {
    api::Baseline::Entry& entry = *baseline.add_findings();
    entry.set_file(file);
    entry.set_rule(rule);
    entry.set_subject(subject);
    entry.set_error(is_error);
  }
  return ToJson(baseline);
}

int ApplyBaseline(const api::Baseline& baseline, std::vector<lint::Finding>& findings) {
  std::multiset<Identity> unused;
  for (const api::Baseline::Entry& entry : baseline.findings()) {
    unused.emplace(entry.file(), RuleOf(entry), entry.subject(), entry.error());
  }
  size_t removed = 0;
  // An error's entry also covers what has become a warning, once the errors have had theirs.
  for (const bool as_error : {false, true}) {
    removed += std::erase_if(findings, [&](const lint::Finding& finding) {
      Identity identity = IdentityOf(finding);
      std::get<bool>(identity) |= as_error;
      return !unused.extract(identity).empty();
    });
  }
  return static_cast<int>(removed);
}

}  // namespace tfconfig
