#pragma once

#include <chrono>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "campus/http_client.hpp"
#include "campus/jwt.hpp"

namespace grader::campus {

/// Another site gave no answer, or none that can be used. A later try may work.
class Unreachable : public JudgeError {
  using JudgeError::JudgeError;
};

/// Returns the origin, such as "https://lms.example.org:443". Throws Refused unless `url` is https,
/// or http to a loopback address, and has no user name.
std::string checked_origin(const std::string& url);

using Parameters = std::vector<std::pair<std::string, std::string>>;

/// "a=1&b=2", for a query or the body of a form.
std::string form_encoded(const Parameters& parameters);

/// `url` may have a query already.
std::string with_query(const std::string& url, const Parameters& parameters);

/// A platform or a provider. Every call that the daemon makes to one goes through this.
class Peer {
 public:
  /// It calls only the hosts and ports of these addresses, which an admin has registered.
  explicit Peer(const std::vector<std::string>& urls,
                Duration time_limit = std::chrono::seconds(10));

  /// Gives a reply of any status, and follows no redirect. Throws Refused for another address, and
  /// Unreachable if there is no whole reply within the limits of time and size.
  HttpReply send(HttpRequest request) const;

  /// The same for a reply that must be a JSON object, however it is labelled. A status that is not
  /// 2xx is Unreachable, with the reply's OAuth `error` if it has one.
  Json json(HttpRequest request) const;

 private:
  std::set<std::string> origins_;
  Duration time_limit_;
};

}  // namespace grader::campus
