#include "service/server/http/message.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/base/caps.h"
#include "service/api/json.h"
#include "service/api/outcome.h"

namespace tfconfig::http {
namespace {

std::string PercentDecoded(string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    const string_view digits = text.substr(i + 1, 2);
    if (text[i] == '%' && std::ranges::count_if(digits, absl::ascii_isxdigit) == 2) {
      decoded += static_cast<char>(std::stoi(std::string(digits), nullptr, 16));
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

}  // namespace

Request RequestFor(std::string method, const std::string& target) {
  using Halves = std::pair<string_view, string_view>;
  const Halves parts = absl::StrSplit(target, absl::MaxSplits('?', 1));
  Request request{std::move(method), PercentDecoded(parts.first)};
  const std::string query = absl::StrReplaceAll(parts.second, {{"+", " "}});
  for (const string_view field : absl::StrSplit(query, '&', absl::SkipEmpty())) {
    const Halves sides = absl::StrSplit(field, absl::MaxSplits('=', 1));
    request.query.emplace(PercentDecoded(sides.first), PercentDecoded(sides.second));
  }
  return request;
}

std::string Request::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

Response JsonResponse(int status, const google::protobuf::Message& message) {
  return {status, "application/json", ToCompactJson(message) + "\n"};
}

Response ErrorResponse(int status, string_view rule, const std::string& message,
                       const std::string& help) {
  api::Report report = UsageReport(message, help);
  report.mutable_diagnostics(0)->set_rule(std::string(rule));
  return JsonResponse(status, report);
}

Response BodyTooLarge() {
  return ErrorResponse(
      kTooLarge, "too-large", "the body is too large",
      absl::StrCat("its length must be a number of at most ", caps::kRequestBytes, " bytes"));
}

}  // namespace tfconfig::http
