#include "service/server/http/guard.h"

#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace tfconfig::http {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

std::string NewToken() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

// Takes as long wherever they differ, so that timing tells nothing of the secret.
bool IsSameSecret(string_view given, string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

bool HasOnly(string_view text, string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == string_view::npos;
}

// The port is not checked, since a tunnel changes it.
std::string WithoutPort(const std::string& host) {
  const size_t colon = host.rfind(':');
  const bool has_port = colon != std::string::npos && HasOnly(host.substr(colon + 1), "0123456789");
  return has_port ? host.substr(0, colon) : host;
}

bool IsNumericAddress(string_view name) {
  const bool is_bracketed = absl::ConsumePrefix(&name, "[") && absl::ConsumeSuffix(&name, "]");
  return HasOnly(name, is_bracketed ? "0123456789abcdef:." : "0123456789.");
}

std::string AddressToListenOn(const std::string& given) {
  const std::string address = absl::AsciiStrToLower(given);
  if (address.empty() || address == "localhost") return kLoopback;
  return std::string(absl::StripSuffix(absl::StripPrefix(address, "["), "]"));
}

}  // namespace

Guard::Guard(const std::string& address, std::vector<std::string> allowed_hosts, bool is_read_only)
    : address_(AddressToListenOn(address)),
      host_names_(std::move(allowed_hosts)),
      token_(NewToken()),
      is_read_only_(is_read_only || address_ != kLoopback) {
  for (std::string& name : host_names_) absl::AsciiStrToLower(&name);
  host_names_.insert(host_names_.end(), {"localhost", "[::1]", address_});
}

std::string Guard::Url(int port) const {
  std::string host = address_ == "0.0.0.0" ? kLoopback : address_ == "::" ? "::1" : address_;
  if (absl::StrContains(host, ':')) host = absl::StrCat("[", host, "]");
  return absl::StrCat("http://", host, ":", port, is_read_only_ ? "/" : "/?token=" + token_);
}

bool Guard::HasToken(const Request& request) const {
  constexpr string_view kScheme = "Bearer ";
  const std::string given = request.Header("authorization");
  return absl::StartsWithIgnoreCase(given, kScheme) &&
         IsSameSecret(given.substr(kScheme.size()), token_);
}

bool Guard::IsOwnHost(const std::string& host_header) const {
  const std::string name = WithoutPort(absl::AsciiStrToLower(host_header));
  // Only a name can be rebound, so a server that others may reach answers to any number.
  return Contains(host_names_, name) || (address_ != kLoopback && IsNumericAddress(name));
}

std::optional<Response> Guard::CheckSender(const Request& request) const {
  const std::string host = request.Header("host");
  if (!IsOwnHost(host)) {
    return ErrorResponse(kForbidden, "foreign-host",
                         absl::StrCat("this server does not answer to the host '", host, "'"),
                         "use the URL that it printed, or start it with --allow-host=NAME");
  }
  const std::string origin = request.Header("origin");
  const bool is_own_origin = !request.headers.contains("origin") ||
                             absl::EqualsIgnoreCase(origin, "http://" + host) ||
                             absl::EqualsIgnoreCase(origin, "https://" + host);
  // An image or a script has no Origin. Links from elsewhere to the page are welcome.
  const bool is_embedded =
      absl::EndsWith(request.Header("sec-fetch-site"), "-site") && request.path != "/";
  if (is_own_origin && !is_embedded) return std::nullopt;
  return ErrorResponse(kForbidden, "foreign-origin", "other websites may not use this server",
                       "use the URL that it printed");
}

std::optional<Response> Guard::CheckRightToSave(const Request& request) const {
  if (is_read_only_) {
    return ErrorResponse(kForbidden, "read-only", "this server is read-only",
                         "it saves only on 127.0.0.1, and without --read-only");
  }
  if (HasToken(request)) return std::nullopt;
  return ErrorResponse(kForbidden, "bad-token", "saving needs the token that the server printed",
                       "open the printed URL, or send the header 'Authorization: Bearer TOKEN'");
}

}  // namespace tfconfig::http
