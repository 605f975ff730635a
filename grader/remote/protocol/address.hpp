#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"

namespace grader::remote {

/// The --nats options, as typed.
struct BrokerOptions {
  std::optional<std::string> url;
  std::optional<std::string> credentials_file;
  std::optional<std::string> ca_file;
  std::optional<std::string> certificate_file;
  std::optional<std::string> key_file;
  bool operator==(const BrokerOptions&) const = default;
};

/// Where the broker is, and how to be let in.
struct BrokerAddress {
  std::string host;  ///< An IPv6 address is in brackets.
  int port = 4222;
  bool on_loopback = false;
  bool tls = false;
  std::string user;
  std::string password;  ///< If there is no user, this is a token.
  fs::path ca_file;      ///< If empty, the system's authorities are trusted.
  fs::path certificate_file;
  fs::path key_file;

  /// "tls://host:4222", with no credentials.
  std::string url() const;
};

/// Reads the options. For a broker off loopback, it requires TLS, and credentials or a client
/// certificate. Throws InputError. No message quotes the URL, which may hold a password.
BrokerAddress parse_address(const BrokerOptions& options);

}  // namespace grader::remote
