#include "service/server/http/message.h"

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "service/api/json.h"
#include "service/api/outcome.h"

namespace tfconfig::http {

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
  return ErrorResponse(kTooLarge, "too-large", "the body is too large",
                       absl::StrCat("the limit is ", caps::kRequestBytes, " bytes"));
}

}  // namespace tfconfig::http
