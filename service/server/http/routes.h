// The API: a row for each path, which hands its query to an operation.
#pragma once

#include <span>

#include "service/server/http/guard.h"
#include "service/server/http/message.h"
#include "service/server/live/live_project.h"

namespace tfconfig::http {

struct Call {
  const Request& request;
  LiveProject& project;
  const Guard& guard;
};

struct Route {
  string_view path;
  Response (*answer)(const Call&);
  bool saves = false;  // Then it needs POST and the token.
};

std::span<const Route> Routes();

// Null if there is none.
const Route* FindRoute(string_view path);

}  // namespace tfconfig::http
