#include "service/server/http/listener.h"

#include <httplib.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"

namespace tfconfig::http {
namespace {

// An open connection holds a thread. Others wait their turn, which the two timeouts below bring.
constexpr int kThreads = 64;
constexpr int kRequestsPerConnection = 200;
constexpr int kIdleSeconds = 2;  // Also the longest that an idle client can delay the stop.

Request Convert(const httplib::Request& from) {
  Request request{from.method, from.path, from.params};
  for (const auto& [name, value] : from.headers) {
    std::string& joined = request.headers[absl::AsciiStrToLower(name)];
    absl::StrAppend(&joined, joined.empty() ? "" : ",", value);
  }
  return request;
}

// Brotli would take longer than the answer, and nothing here is worth fetching in parts. httplib
// has no switch for either, but it looks at the request only after the handlers.
void SendWholeAndUncompressed(const httplib::Request& request) {
  auto& editable = const_cast<httplib::Request&>(request);
  editable.headers.erase("Accept-Encoding");
  editable.ranges.clear();
}

void SendHead(const Response& from, httplib::Response& to) {
  to.status = from.status;
  for (const auto& [name, value] : from.headers) to.set_header(name, value);
}

void Send(Response from, httplib::Response& to) {
  SendHead(from, to);
  to.set_header("Content-Type", from.type);
  to.body = std::move(from.body);
}

// For a request whose body is unread: on a connection that stayed open, it would pass for the next
// request. httplib closes a connection only when a content provider fails.
void SendAndClose(const Response& from, httplib::Response& to) {
  SendHead(from, to);
  to.set_header("Connection", "close");
  to.set_content_provider(from.body.size(), from.type,
                          [body = from.body](size_t, size_t, httplib::DataSink& sink) {
                            sink.write(body.data(), body.size());
                            return false;
                          });
}

}  // namespace

class Listener::Server : public httplib::Server {
 public:
  explicit Server(Site& site) : site_(site) {
    new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    set_keep_alive_max_count(kRequestsPerConnection);
    set_keep_alive_timeout(kIdleSeconds);
    set_tcp_nodelay(true);
    // The default is SO_REUSEPORT, with which two servers would silently share one port.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({kSafetyHeaders.begin(), kSafetyHeaders.end()});

    set_expect_100_continue_handler([this](const httplib::Request& in, httplib::Response& out) {
      return IsRefused(in, Convert(in), out) ? out.status : 100;
    });
    set_pre_routing_handler(std::bind_front(&Server::OnHead, this));
    Post(".*", HandlerWithContentReader(std::bind_front(&Server::OnBody, this)));
    set_error_handler(HandlerWithResponse(&Server::OnError));
  }

  ~Server() override {
    stop();
    if (thread_.joinable()) thread_.join();
  }

  absl::StatusOr<int> Start(const std::string& address, int port) {
    errno = 0;
    const int bound = port == 0                     ? bind_to_any_port(address)
                      : bind_to_port(address, port) ? port
                                                    : -1;
    if (bound < 0) {
      if (errno != EADDRINUSE && errno != EACCES)
        return absl::NotFoundError("no such address here");
      return absl::UnavailableError(std::generic_category().message(errno));
    }
    // With httplib's backlog of 5, some of a burst of clients would wait a second to connect.
    ::listen(svr_sock_, SOMAXCONN);
    thread_ = std::thread([this] { listen_after_bind(); });
    while (!is_running()) std::this_thread::yield();  // Until then, stop() would do nothing.
    return bound;
  }

 private:
  bool IsRefused(const httplib::Request& in, const Request& request, httplib::Response& out) const {
    SendWholeAndUncompressed(in);
    const std::optional<Response> refusal = site_.Screen(request);
    if (refusal) SendAndClose(*refusal, out);
    return refusal.has_value();
  }

  HandlerResponse OnHead(const httplib::Request& in, httplib::Response& out) {
    const Request request = Convert(in);
    if (IsRefused(in, request, out)) return HandlerResponse::Handled;
    if (HasBody(request)) return HandlerResponse::Unhandled;
    Send(site_.Answer(request), out);
    return HandlerResponse::Handled;
  }

  // A chunked body states no length, so it is counted as it comes.
  void OnBody(const httplib::Request& in, httplib::Response& out,
              const httplib::ContentReader& read) {
    Request request = Convert(in);
    const bool is_whole = read([&](const char* data, size_t size) {
      request.body.append(data, size);
      return request.body.size() <= caps::kRequestBytes;
    });
    if (is_whole) return Send(site_.Answer(request), out);
    SendAndClose(request.body.size() > caps::kRequestBytes
                     ? BodyTooLarge()
                     : ErrorResponse(kBadRequest, "bad-request", "the body is incomplete", ""),
                 out);
  }

  // Gives httplib's own failures, such as an overlong URL, the form of all others.
  static HandlerResponse OnError(const httplib::Request& in, httplib::Response& out) {
    SendWholeAndUncompressed(in);
    if (!out.has_header("Content-Type")) {
      SendAndClose(ErrorResponse(out.status, "bad-request", "the server cannot handle this request",
                                 "it must be HTTP/1.1, with a URL and headers of up to 8 KB each"),
                   out);
    }
    return HandlerResponse::Handled;
  }

  Site& site_;
  std::thread thread_;
};

Listener::Listener(Site& site) : server_(std::make_unique<Server>(site)) {}

Listener::~Listener() = default;

absl::StatusOr<int> Listener::Start(const std::string& address, int port) {
  return server_->Start(address, port);
}

}  // namespace tfconfig::http
