#include "service/server/serve.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "service/api/outcome.h"
#include "service/server/http/listener.h"
#include "service/server/http/site.h"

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
  listening.set_read_only(guard.is_read_only());
  *listening.mutable_diagnostics() = opening.diagnostics();
  return listening;
}

}  // namespace

api::Report Serve(Host& host, const ServeOptions& options,
                  absl::FunctionRef<void(const api::Listening&)> wait,
                  absl::FunctionRef<void()> give_up) {
  int port = kDefaultPort;
  if (options.port && (!absl::SimpleAtoi(*options.port, &port) || port < 0 || port > kMaxPort)) {
    return UsageReport(absl::StrCat("'", *options.port, "' is no port"),
                       "--port takes a number up to 65535, or 0 to pick a free one");
  }
  for (const std::string& name : options.allowed_hosts) {
    if (name.empty() || name.find_first_of(":/* ") != std::string::npos) {
      return UsageReport(absl::StrCat("'", name, "' is no host name"),
                         "--allow-host takes a name alone, such as ci.example.com");
    }
  }
  const http::Guard guard(options.address, options.allowed_hosts, options.is_read_only);
  LiveProject project(host, options.context);
  api::Report opening = project.Current(Access::kRead)->opening();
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
  wait(Describe(guard, *bound, opening));
  if (!listener.Stop()) give_up();
  return opening;
}

}  // namespace tfconfig
