#include "service/server/http/site.h"

#include <exception>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/embedded.h"
#include "engine/base/suggestions.h"

namespace tfconfig::http {
namespace {

std::optional<string_view> PageFile(const std::string& path) {
  return ReadEmbedded(path == "/" ? "page/index.html" : "page" + path);
}

std::string TypeOfPageFile(const std::string& path) {
  if (absl::EndsWith(path, ".svg")) return "image/svg+xml";
  if (absl::EndsWith(path, ".css")) return "text/css; charset=utf-8";
  if (absl::EndsWith(path, ".js")) return "text/javascript; charset=utf-8";
  return "text/html; charset=utf-8";
}

Response NoSuchRoute(const std::string& path) {
  std::vector<std::string> paths;
  for (const Route& route : Routes()) paths.emplace_back(route.path);
  return ErrorResponse(kNotFound, "unknown-route", "there is nothing at " + path,
                       DidYouMean(path, paths, "the routes are " + ListInWords(paths)));
}

std::optional<Response> CheckMethod(const Request& request, const Route* route) {
  std::vector<std::string> methods;
  if (route == nullptr || !route->saves()) methods = {"GET", "HEAD"};
  if (route != nullptr) methods.emplace_back("POST");
  if (Contains(methods, request.method)) return std::nullopt;
  Response refusal = ErrorResponse(kMethodNotAllowed, "bad-method",
                                   absl::StrCat(request.path, " does not take ", request.method),
                                   "use " + ListInWords(methods, "or"));
  refusal.headers["Allow"] = absl::StrJoin(methods, ", ");
  return refusal;
}

std::optional<Response> CheckBody(const Request& request) {
  const std::string length = request.Header("content-length");
  const bool is_chunked = request.headers.contains("transfer-encoding");
  if (!is_chunked && (length.empty() || length == "0")) return std::nullopt;
  const bool is_framed =
      !is_chunked ||
      (length.empty() && absl::EqualsIgnoreCase(request.Header("transfer-encoding"), "chunked"));
  if (!is_framed || request.method != "POST") {
    return ErrorResponse(kBadRequest, "bad-request", "this request cannot have such a body",
                         "send it with POST, and either with a Content-Length or in chunks");
  }
  if (request.headers.contains("content-encoding") ||
      absl::StartsWithIgnoreCase(request.Header("content-type"), "multipart/")) {
    return ErrorResponse(kUnsupportedType, "bad-request", "the body must be plain JSON",
                         "send it uncompressed, and not as a form");
  }
  return std::nullopt;
}

}  // namespace

std::optional<Response> Site::Screen(const Request& request) const {
  if (auto refusal = guard_.CheckSender(request)) return refusal;
  const Route* route = FindRoute(request.path);
  if (route == nullptr && !PageFile(request.path)) return NoSuchRoute(request.path);
  if (auto refusal = CheckMethod(request, route)) return refusal;
  if (auto refusal = CheckBody(request)) return refusal;
  return route != nullptr && route->saves() ? guard_.CheckRightToSave(request) : std::nullopt;
}

Lane Site::LaneOf(const Request& request) {
  const Route* route = FindRoute(request.path);
  return route == nullptr ? Lane::kAtOnce : route->lane;
}

Response Site::Answer(const Request& request) {
  const Route* route = FindRoute(request.path);
  if (route == nullptr)
    return {kOk, TypeOfPageFile(request.path), std::string(*PageFile(request.path))};
  try {
    return route->answer({request, project_, guard_});
  } catch (const std::exception& failure) {  // Such as a lack of memory. Other requests may work.
    return ErrorResponse(kServerError, "server-error", "the server failed", failure.what());
  }
}

}  // namespace tfconfig::http
