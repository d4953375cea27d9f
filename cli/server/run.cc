#include "cli/server/run.h"

#include "absl/strings/numbers.h"
#include "cli/print.h"
#include "cli/server/signals.h"
#include "engine/schema/json.h"
#include "engine/schema/serve.pb.h"
#include "service/http/listener.h"
#include "service/http/site.h"
#include "service/outcome.h"

namespace tfconfig {
namespace {

constexpr int kDefaultPort = 8377;
constexpr int kMaxPort = 65535;

api::Listening Describe(const http::Guard& guard, int port, const api::Report& opening) {
  api::Listening listening;
  listening.set_ok(true);
  listening.set_url(guard.Url(port));
  listening.set_port(port);
  listening.set_token(guard.token());
  *listening.mutable_diagnostics() = opening.diagnostics();
  return listening;
}

// Only the URL goes to stdout, so that a script can read it.
void Announce(const api::Listening& listening, const std::string& format) {
  Terminal out(stdout, false);
  Terminal err(stderr, false);
  if (format == "json") {
    out.Line(ToCompactJson(listening));
  } else {
    for (const api::Diagnostic& diagnostic : listening.diagnostics()) {
      PrintDiagnostic(diagnostic, err);
    }
    err.Line(listening.token().empty() ? "Serving read-only" : "Serving",
             " until Ctrl-C. Open this in a browser:");
    out.Line(listening.url());
  }
  err.Flush();
  out.Flush();
}

}  // namespace

api::Report RunServer(Host& host, const Arguments& arguments) {
  int port = kDefaultPort;
  if (arguments.Has("--port") &&
      (!absl::SimpleAtoi(arguments.Value("--port"), &port) || port < 0 || port > kMaxPort)) {
    return UsageReport(absl::StrCat("'", arguments.Value("--port"), "' is no port"),
                       "--port takes a number up to 65535, or 0 to pick a free one");
  }
  for (const std::string& name : arguments.Values("--allow-host")) {
    if (name.empty() || name.find_first_of(":/* ") != std::string::npos) {
      return UsageReport(absl::StrCat("'", name, "' is no host name"),
                         "--allow-host takes a name alone, such as ci.example.com");
    }
  }
  const http::Guard guard(arguments.Value("--host"), arguments.Values("--allow-host"),
                          arguments.Has("--read-only"));

  HoldStopSignals();
  LiveProject project(host, arguments.context);
  api::Report opening = project.Current()->opening();
  if (!opening.ok()) return opening;

  http::Site site(project, guard);
  http::Listener listener(site);
  const absl::StatusOr<int> bound = listener.Start(guard.address(), port);
  if (!bound.ok()) {
    return UsageReport(absl::StrCat("cannot listen on ", guard.address(), " port ", port, ": ",
                                    bound.status().message()),
                       absl::IsNotFound(bound.status())
                           ? "--host takes an address of this machine"
                           : "choose another with --port; --port=0 picks a free one");
  }
  Announce(Describe(guard, *bound, opening), arguments.format);
  WaitForStopSignal();
  return {};
}

}  // namespace tfconfig
