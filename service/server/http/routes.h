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

// Requests of one lane never wait for those of another.
enum class Lane {
  kAtOnce,  // It reads no file.
  kQuick,
  kLong,    // One at a time, since each may use every core and hold the whole workspace.
  kSaving,  // It may have to wait for a command's lock.
};

struct Route {
  string_view path;
  Response (*answer)(const Call&);
  Lane lane = Lane::kQuick;

  // Then it needs POST and the token.
  bool saves() const { return lane == Lane::kSaving; }
};

std::span<const Route> Routes();

// Null if there is none.
const Route* FindRoute(string_view path);

}  // namespace tfconfig::http
