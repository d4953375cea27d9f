// The operation behind `tfconfig serve`.
#pragma once

#include "absl/functional/function_ref.h"
#include "engine/host/host.h"
#include "service/api/operations.pb.h"
#include "service/api/report.pb.h"
#include "service/api/serve.pb.h"

namespace tfconfig {

struct ServeOptions {
  api::Context context;
  std::string address;  // Empty for loopback.
  std::optional<std::string> port;
  std::vector<std::string> allowed_hosts;
  bool is_read_only = false;
};

// Calls `wait` once it is listening, and serves until that returns. The report is then empty; else
// it says why the server could not start. If a request is then still being worked on, it calls
// `give_up`, and waits for that request unless the process ends there.
api::Report Serve(Host& host, const ServeOptions& options,
                  absl::FunctionRef<void(const api::Listening&)> wait,
                  absl::FunctionRef<void()> give_up);

}  // namespace tfconfig
