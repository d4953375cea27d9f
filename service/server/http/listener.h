// Carries HTTP between sockets and a Site. cpp-httplib stays behind this.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/http/site.h"

namespace tfconfig::http {

class Listener {
 public:
  explicit Listener(Site& site);

  // Stops listening, and waits for the requests that are under way.
  ~Listener();

  // Serves on threads of its own, and returns the port: a free one, if 0 was given. The status is
  // NotFound if the fault is in the address.
  absl::StatusOr<int> Start(const std::string& address, int port);

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace tfconfig::http
