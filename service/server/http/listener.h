// Carries HTTP between sockets and a Site. Boost.Beast stays behind this.
//
// One thread waits for all clients, so a slow one costs no thread. Answers are worked out on a few
// others, by their Lane.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/server/http/site.h"

namespace tfconfig::http {

class Listener {
 public:
  explicit Listener(Site& site);
  ~Listener();

  // Serves on threads of its own, and returns the port: a free one, if 0 was given. The status is
  // NotFound if the fault is in the address.
  absl::StatusOr<int> Start(const std::string& address, int port);

  // Stops listening, and gives the requests that are under way a moment. False if one is still
  // being worked on: the destructor would wait for that.
  bool Stop();

 private:
  class Server;
  class Connection;
  std::unique_ptr<Server> server_;
};

}  // namespace tfconfig::http
