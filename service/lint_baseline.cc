#include "service/lint_baseline.h"

#include <google/protobuf/util/json_util.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "engine/schema/json.h"

namespace tfconfig {
namespace {

// File, rule, subject, and whether it is an error.
using Identity = std::tuple<std::string, std::string, std::string, bool>;

Identity IdentityOf(const lint::Finding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  return {Printable(diagnostic.place.file), diagnostic.rule, Printable(finding.subject),
          diagnostic.severity == Severity::kError};
}

}  // namespace

std::optional<api::Baseline> ParseBaseline(const std::string& path, const std::string& text,
                                           Diagnostics& diagnostics) {
  api::Baseline baseline;
  const auto status =
      google::protobuf::util::JsonStringToMessage(std::string(WithoutBom(text)), &baseline);
  if (status.ok()) return baseline;
  const std::string cause(status.message());
  const SourceFile file(path, text);
  diagnostics.Error(
      "file", {&file, 1, 1},
      absl::StrCat("this is no baseline in UTF-8 JSON: ", cause.substr(0, cause.find('\n'))),
      "`tfconfig lint --update-baseline` writes one, once this file is out of the way");
  return std::nullopt;
}

std::string BaselineText(const std::vector<lint::Finding>& findings) {
  std::multiset<Identity> sorted;
  for (const lint::Finding& finding : findings) sorted.insert(IdentityOf(finding));
  api::Baseline baseline;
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
    unused.emplace(entry.file(), entry.rule(), entry.subject(), entry.error());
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
