// `configure` and `set` on a fake host, and what they leave there.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/support/operations.h"

namespace tfconfig {

inline api::Report RunConfigure(Host& host, const std::vector<std::string>& assignments = {},
                                api::ConfigureRequest request = {}) {
  request.mutable_assignments()->Add(assignments.begin(), assignments.end());
  return Configure(host, request, {});
}

inline api::Report RunSet(Host& host, const std::string& assignment) {
  api::ChangeRequest request;
  request.set_action(api::ChangeRequest::set);
  request.add_assignments(assignment);
  return Change(host, request);
}

// Each diagnostic's message, related lines and hint, a line each.
inline std::string Said(const api::Report& report) {
  std::string text;
  for (const api::Diagnostic& diagnostic : report.diagnostics()) {
    absl::StrAppend(&text, diagnostic.message(), "\n");
    for (const api::Related& related : diagnostic.related()) {
      absl::StrAppend(&text, related.message(), "\n");
    }
    absl::StrAppend(&text, diagnostic.help(), "\n");
  }
  return text;
}

// A setting's value, or one of its facts. After a failure, what was said.
inline std::string ValueOf(const api::Report& report, const std::string& name,
                           const std::string& fact = "") {
  if (!report.ok()) return Said(report);
  for (const api::Setting& setting : report.settings()) {
    if (setting.name() != name) continue;
    if (fact.empty()) return setting.value();
    for (const api::Fact& one : setting.facts()) {
      if (one.name() == fact) return one.value();
    }
  }
  return "";
}

}  // namespace tfconfig
