#include "service/server/http/listener.h"

#include <boost/predef/os/windows.h>
#include <fcntl.h>
#ifdef __GLIBC__
#include <nss.h>
#endif

#include <algorithm>
#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <future>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/host/memory.h"
#include "service/server/http/crowd.h"

namespace tfconfig::http {
namespace {

namespace asio = boost::asio;
namespace wire = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using std::chrono::seconds;

constexpr unsigned kMaxQuickThreads = 8;
constexpr std::chrono::milliseconds kLargeJob(30);  // A shorter one cannot have used much memory.
constexpr string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

Request HeadOf(const wire::request<wire::string_body>& from) {
  Request request = RequestFor(std::string(from.method_string()), std::string(from.target()));
  for (const auto& field : from) {
    std::string& joined = request.headers[absl::AsciiStrToLower(std::string(field.name_string()))];
    absl::StrAppend(&joined, joined.empty() ? "" : ",", std::string(field.value()));
  }
  return request;
}

// Empty if the client is gone, and not at fault.
std::optional<Response> RefusalFor(const error_code& error) {
  // Beast does not tell a length that is no number from one that has too many digits.
  if (error == wire::error::body_limit || error == wire::error::bad_content_length)
    return BodyTooLarge();
  if (error == wire::error::header_limit || error == wire::error::buffer_overflow) {
    return ErrorResponse(kHeadTooLarge, "too-large", "the URL and the headers are too large",
                         absl::StrCat("the limit is ", caps::kHeadBytes, " bytes"));
  }
  if (error == wire::error::end_of_stream ||
      error.category() != make_error_code(wire::error::bad_method).category()) {
    return std::nullopt;
  }
  return ErrorResponse(kBadRequest, "bad-request", "cannot read the request: " + error.message(),
                       "it must be HTTP/1.1, without TLS");
}

// A save runs git, which can start a daemon. That must not keep the port or a connection open.
void KeepFromChildren([[maybe_unused]] tcp::socket::native_handle_type handle) {
#ifndef _WIN32
  fcntl(handle, F_SETFD, FD_CLOEXEC);
#endif
}

Response Busy() {
  return ErrorResponse(kUnavailable, "busy", "the server has too many requests", "try again");
}

}  // namespace

class Listener::Server {
 public:
  explicit Server(Site& site) : site_(site) {}
  ~Server() { Stop(); }

  absl::StatusOr<int> Start(const std::string& address, int port) {
#ifdef __GLIBC__
    // Any other source of names is a library of the system, which a static program cannot load.
    __nss_configure_lookup("hosts", "files dns");
#endif
    error_code error;
    const auto found = tcp::resolver(io_).resolve(address, absl::StrCat(port), error);
    if (!error) error = Listen(found.begin()->endpoint());
    if (error == asio::error::address_in_use) return absl::UnavailableError("it is already in use");
    if (error == asio::error::access_denied) return absl::UnavailableError("permission is denied");
    if (error) return absl::NotFoundError("no such address here");
    const int bound = acceptor_.local_endpoint().port();
    Accept();
    running_ = std::async(std::launch::async, [this] { io_.run(); });
    return bound;
  }

  bool Stop() {
    if (!running_.valid()) return pending_ == 0;
    asio::post(io_, [this] {
      is_stopping_ = true;
      acceptor_.close();
      crowd_.DropIdle();
    });
    running_.wait_for(seconds(caps::kSecondsToStop));
    io_.stop();
    running_.get();
    return pending_ == 0;
  }

 private:
  friend class Connection;

  error_code Listen(const tcp::endpoint& endpoint) {
    try {
      // On Windows, to reuse an address is to share it with a server that still runs.
      constexpr bool kReusesAddress = !BOOST_OS_WINDOWS;
      acceptor_ = tcp::acceptor(io_, endpoint, kReusesAddress);
      KeepFromChildren(acceptor_.native_handle());
      return {};
    } catch (const boost::system::system_error& failure) {
      return failure.code();
    }
  }

  void Accept();

  // Calls `deliver` with the answer, on the thread of the connections.
  void Work(Request request, std::function<void(Response)> deliver) {
    const Lane lane = Site::LaneOf(request);
    if (lane == Lane::kAtOnce) return deliver(site_.Answer(request));
    if (pending_ >= caps::kPendingRequests) return deliver(Busy());
    ++pending_;
    asio::thread_pool& pool = lane == Lane::kQuick ? quick_ : lane == Lane::kLong ? long_ : saving_;
    asio::post(pool, [this, asked = std::move(request), then = std::move(deliver),
                      keeps_running = asio::make_work_guard(io_)]() mutable {
      const auto start = std::chrono::steady_clock::now();
      Response response = site_.Answer(asked);
      if (std::chrono::steady_clock::now() - start > kLargeJob) ReleaseFreeMemory();
      --pending_;
      asio::post(io_, [answer = std::move(response), give = std::move(then)]() mutable {
        give(std::move(answer));
      });
    });
  }

  Site& site_;
  Crowd crowd_;  // It outlives the connections, which those below may hold.
  asio::io_context io_{1};
  tcp::acceptor acceptor_{io_};
  asio::steady_timer pause_{io_};
  bool is_stopping_ = false;
  std::atomic<int> pending_ = 0;
  asio::thread_pool quick_{std::clamp(std::thread::hardware_concurrency(), 2U, kMaxQuickThreads)};
  asio::thread_pool long_{1};
  asio::thread_pool saving_{1};
  std::future<void> running_;
};

// It lives for as long as a read, a write or its answer is under way.
class Listener::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Server& server, tcp::socket socket)
      : server_(server),
        socket_(std::move(socket)),
        deadline_(server.io_),
        seat_(server.crowd_.Admit([this] { Close(); })) {
    error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    KeepFromChildren(socket_.native_handle());
  }
  ~Connection() { server_.crowd_.Leave(seat_); }

  void ReadHead() {
    Enter(Crowd::Phase::kAsking, caps::kSecondsToAsk);
    parser_.emplace();
    parser_->header_limit(caps::kHeadBytes);
    parser_->body_limit(caps::kRequestBytes);
    wire::async_read_header(socket_, buffer_, *parser_, Then(&Connection::OnHead));
  }

 private:
  // One type for all handlers, so that Beast's templates are compiled once.
  using Handler = std::function<void(const error_code&, size_t)>;

  Handler Then(void (Connection::*step)(const error_code&)) {
    return [self = shared_from_this(), step](const error_code& error, size_t /*bytes*/) {
      if (self->socket_.is_open()) (*self.*step)(error);
    };
  }

  void Enter(Crowd::Phase phase, int seconds_allowed) {
    server_.crowd_.Enter(seat_, phase);
    deadline_.expires_after(seconds(seconds_allowed));
    deadline_.async_wait([weak = weak_from_this()](const error_code& error) {
      const std::shared_ptr<Connection> self = weak.lock();
      if (!error && self && self->seat_->phase != Crowd::Phase::kBeingAnswered &&
          self->deadline_.expiry() <= std::chrono::steady_clock::now()) {
        self->Close();
      }
    });
  }

  void Close() {
    error_code ignored;
    socket_.close(ignored);
  }

  void Refuse(const error_code& error) {
    if (std::optional<Response> refusal = RefusalFor(error)) Send(*std::move(refusal), false);
  }

  void OnHead(const error_code& error) {
    if (error) return Refuse(error);
    request_ = HeadOf(parser_->get());
    // A body that stayed unread would pass for the next request.
    if (auto refusal = server_.site_.Screen(request_)) return Send(*std::move(refusal), false);
    if (parser_->is_done()) return OnBody({});
    if (!server_.crowd_.Hold(seat_, parser_->content_length().value_or(caps::kRequestBytes)))
      return Send(Busy(), false);
    if (!absl::EqualsIgnoreCase(request_.Header("expect"), "100-continue")) return ReadBody({});
    asio::async_write(socket_, asio::buffer(kContinue.data(), kContinue.size()),
                      Then(&Connection::ReadBody));
  }

  void ReadBody(const error_code& error) {
    if (!error) wire::async_read(socket_, buffer_, *parser_, Then(&Connection::OnBody));
  }

  void OnBody(const error_code& error) {
    if (error) return Refuse(error);
    request_.body = std::move(parser_->get().body());
    server_.crowd_.Enter(seat_, Crowd::Phase::kBeingAnswered);
    server_.Work(std::move(request_), [self = shared_from_this()](Response response) {
      self->Send(std::move(response), self->parser_->keep_alive());
    });
  }

  void Send(Response from, bool stays_open) {
    response_.result(from.status);
    for (const auto& [name, value] : kSafetyHeaders) response_.set(name, value);
    for (const auto& [name, value] : from.headers) response_.set(name, value);
    response_.set(wire::field::content_type, from.type);
    response_.keep_alive(stays_open && !server_.is_stopping_);
    response_.content_length(from.body.size());
    if (parser_->get().method() != wire::verb::head) response_.body() = std::move(from.body);
    Enter(Crowd::Phase::kTakingAnswer, caps::kSecondsToTakeAnswer);
    server_.crowd_.Hold(seat_, response_.body().size());
    wire::async_write(socket_, response_, Then(&Connection::OnSent));
  }

  void OnSent(const error_code& error) {
    const bool stays_open = response_.keep_alive();
    std::string().swap(response_.body());  // Assigning would keep its memory.
    response_ = {};
    server_.crowd_.Hold(seat_, 0);
    if (error || server_.is_stopping_) return;
    if (stays_open) return ReadHead();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    Enter(Crowd::Phase::kAsking, 1);
    Discard({});
  }

  // Closing on unread bytes would reset the connection, and the client could lose its answer.
  void Discard(const error_code& error) {
    buffer_.clear();
    if (!error) socket_.async_read_some(buffer_.prepare(4096), Then(&Connection::Discard));
  }

  Server& server_;
  tcp::socket socket_;
  asio::steady_timer deadline_;
  Crowd::Seat seat_;
  boost::beast::flat_buffer buffer_{caps::kHeadBytes};
  std::optional<wire::request_parser<wire::string_body>> parser_;
  Request request_;
  wire::response<wire::string_body> response_;
};

void Listener::Server::Accept() {
  acceptor_.async_accept([this](const error_code& error, tcp::socket socket) {
    if (is_stopping_) return;
    if (!error) {
      std::make_shared<Connection>(*this, std::move(socket))->ReadHead();
      return Accept();
    }
    // Most likely the process may open no more files.
    crowd_.DropIdle();
    pause_.expires_after(std::chrono::milliseconds(50));
    pause_.async_wait([this](const error_code& /*error*/) { Accept(); });
  });
}

Listener::Listener(Site& site) : server_(std::make_unique<Server>(site)) {}

Listener::~Listener() = default;

absl::StatusOr<int> Listener::Start(const std::string& address, int port) {
  return server_->Start(address, port);
}

bool Listener::Stop() { return server_->Stop(); }

}  // namespace tfconfig::http
