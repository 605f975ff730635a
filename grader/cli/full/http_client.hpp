#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/units.hpp"

namespace grader {

struct HttpRequest {
  std::string url;
  std::string token;
  std::string json;  ///< Makes it a POST.
  /// If set, it gets the body of a 200 reply as that arrives. It may throw.
  std::function<void(std::string_view)> on_data;
};

struct HttpReply {
  long status = 0;
  std::string body;
  std::string redirect;  ///< Not followed, since the token would go along.
  Duration retry_after{};
};

/// No whole reply arrived.
class ConnectionError : public std::runtime_error {
 public:
  ConnectionError(const std::string& cause, bool sent)
      : std::runtime_error(cause), request_was_sent(sent) {}
  bool request_was_sent;
};

/// HTTP or HTTPS, through libcurl.
HttpReply send_request(const HttpRequest& request);

}  // namespace grader
