// Who may ask, who may see all, and who may save. Any website that the user visits can send
// requests to this machine, and can point a name of its own at it (DNS rebinding). Both are refused
// here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/server/http/message.h"

namespace tfconfig::http {

class Guard {
 public:
  // An empty address means 127.0.0.1. On any other, nobody may save.
  Guard(const std::string& address, std::vector<std::string> allowed_hosts, bool is_read_only);

  const std::string& address() const { return address_; }
  const std::string& token() const { return token_; }
  bool is_read_only() const { return is_read_only_; }

  // For the user to open. It holds the token, unless the server is read-only and so meant for
  // others.
  std::string Url(int port) const;

  bool HasToken(const Request& request) const;

  // Each gives the refusal, if there is one.
  std::optional<Response> CheckSender(const Request& request) const;
  std::optional<Response> CheckRightToSave(const Request& request) const;

 private:
  bool IsOwnHost(const std::string& host_header) const;

  std::string address_;
  std::vector<std::string> host_names_;
  std::string token_;
  bool is_read_only_;
};

}  // namespace tfconfig::http
