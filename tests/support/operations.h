// The operations, with the brevity of a command line.
#pragma once

#include <string>
#include <vector>

#include "service/commands/operations.h"
#include "tests/support/fake_host.h"

namespace tfconfig {

inline api::Report RunChange(Host& host, api::ChangeRequest::Action action,
                             const std::vector<std::string>& features,
                             const std::string& platform = "") {
  api::ChangeRequest request;
  request.set_action(action);
  request.mutable_context()->set_platform(platform);
  request.mutable_features()->Add(features.begin(), features.end());
  return Change(host, request);
}

inline api::Report RunEnable(Host& host, const std::string& name,
                             const std::string& platform = "") {
  return RunChange(host, api::ChangeRequest::enable, {name}, platform);
}

inline api::Report RunDisable(Host& host, const std::string& name,
                              const std::string& platform = "") {
  return RunChange(host, api::ChangeRequest::disable, {name}, platform);
}

inline api::Report RunReset(Host& host, const std::string& name) {
  return RunChange(host, api::ChangeRequest::reset, {name});
}

inline api::Report RunCheck(Host& host, const std::string& platform = "") {
  api::CheckRequest request;
  request.mutable_context()->set_platform(platform);
  return Check(host, request);
}

inline api::Report RunGenerate(Host& host, bool check = false, bool force = false) {
  api::GenerateRequest request;
  request.set_check(check);
  request.set_force(force);
  return Generate(host, request);
}

inline std::vector<std::string> RulesIn(const api::Report& report) {
  std::vector<std::string> rules;
  for (const api::Diagnostic& diagnostic : report.diagnostics()) rules.push_back(diagnostic.rule());
  return rules;
}

inline std::vector<std::string> EnabledIn(const api::Report& report) {
  std::vector<std::string> names;
  for (const api::Feature& feature : report.features()) {
    if (feature.enabled()) names.push_back(feature.name());
  }
  return names;
}

}  // namespace tfconfig
