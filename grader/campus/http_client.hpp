#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace grader {

struct HttpRequest {
  std::string url;
  std::string token;                      ///< Sent as a bearer token, unless it is empty.
  std::string body;                       ///< If it is not empty, the request is a POST.
  std::string type = "application/json";  ///< The body's media type.
  std::string method;                     ///< If it is neither GET nor POST.
  std::vector<std::string> headers;       ///< "Accept: text/plain"
  Duration time_limit{};  ///< For the whole request. With 0, only a long silence ends it.
  Bytes largest_reply = 1 * mib;
  bool avoids_proxy = false;
  std::stop_token stop;  ///< Ends it within a second.
  /// If set, it gets the body of a 200 reply as that arrives. It may throw.
  std::function<void(std::string_view)> on_data;
};

inline constexpr const char* form_media_type = "application/x-www-form-urlencoded";

struct HttpReply {
  long status = 0;
  std::string body;
  /// Where a redirect leads. It is not followed, since the token would go along.
  std::string redirect;
  Duration retry_after{};
  std::string links;  ///< The values of all its Link headers, with commas between them.
};

/// No whole reply arrived.
class ConnectionError : public std::runtime_error {
 public:
  ConnectionError(const std::string& cause, bool sent)
      : std::runtime_error(cause), request_was_sent(sent) {}
  bool request_was_sent;
};

/// Sends an HTTP or HTTPS request through libcurl. The daemon calls it only through campus::Peer.
HttpReply send_request(const HttpRequest& request);

}  // namespace grader
