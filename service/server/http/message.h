// HTTP requests and responses, apart from the library that carries them.
#pragma once

#include <map>
#include <string>

#include "engine/base/text.h"

namespace google::protobuf {
class Message;
}

namespace tfconfig::http {

enum StatusCode {
  kOk = 200,
  kBadRequest = 400,
  kForbidden = 403,
  kNotFound = 404,
  kMethodNotAllowed = 405,
  kConflict = 409,
  kTooLarge = 413,
  kUnsupportedType = 415,
  kUnprocessable = 422,
  kHeadTooLarge = 431,
  kServerError = 500,
  kUnavailable = 503,
};

struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> query;
  // Names are in lower case. The values of a repeated header are joined by commas.
  std::map<std::string, std::string> headers;
  std::string body;

  // Empty if there is none.
  std::string Header(const std::string& name) const;
};

// `target` is the path and the query, as the request line has them.
Request RequestFor(std::string method, const std::string& target);

struct Response {
  int status = kOk;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;
};

Response JsonResponse(int status, const google::protobuf::Message& message);

// A Report with one error, so that clients read all failures alike.
Response ErrorResponse(int status, string_view rule, const std::string& message,
                       const std::string& help);

Response BodyTooLarge();

}  // namespace tfconfig::http
