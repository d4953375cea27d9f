#include "tests/support/lint_workspace.h"

#include "absl/strings/str_cat.h"
#include "service/commands/operations.h"

namespace tfconfig {

Files WithSettings(Files files) {
  files.try_emplace("WORKSPACE", "");
  files["c/BUILD"] +=
      "\n[config_setting(name = n, define_values = {n: '1'}) for n in 'abc'.elems()]\n";
  return files;
}

api::Report LintFiles(const Files& files, const api::LintRequest& request) {
  FakeHost host(files);
  return Lint(host, request);
}

std::vector<std::string> Findings(const api::Report& report) {
  std::vector<std::string> findings;
  for (const api::Diagnostic& found : report.diagnostics()) {
    std::string& text = findings.emplace_back(
        absl::StrCat(found.file(), ":", found.line(), " ",
                     api::Diagnostic::Severity_Name(found.severity()), " ", found.rule()));
    for (const std::string& flag : found.flags()) absl::StrAppend(&text, " ", flag);
  }
  return findings;
}

}  // namespace tfconfig
