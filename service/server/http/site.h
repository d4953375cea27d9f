// All that the server answers: the page, /healthz and the API. It knows nothing of sockets.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "service/server/http/guard.h"
#include "service/server/http/message.h"
#include "service/server/http/routes.h"
#include "service/server/live/live_project.h"

namespace tfconfig::http {

// For every response. The page may load only from this server, and no other site may frame it.
inline constexpr std::array<std::pair<const char*, const char*>, 5> kSafetyHeaders = {{
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
}};

// Safe to call from several threads.
class Site {
 public:
  Site(LiveProject& project, const Guard& guard) : project_(project), guard_(guard) {}

  // The refusal, if the request line and the headers are enough for one.
  std::optional<Response> Screen(const Request& request) const;

  // These are for a request that Screen has passed.
  static Lane LaneOf(const Request& request);
  Response Answer(const Request& request);

 private:
  LiveProject& project_;
  const Guard& guard_;
};

}  // namespace tfconfig::http
