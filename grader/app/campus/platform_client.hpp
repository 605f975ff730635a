#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "app/caller.hpp"
#include "app/campus/lti_messages.hpp"
#include "campus/peer.hpp"
#include "store/full/grade_outbox.hpp"

namespace grader::app {

/// The addresses that an admin has registered for it.
std::vector<std::string> registered_urls(const Platform& platform);

/// A platform has answered one request with an error. The message is for a teacher.
class Declined : public campus::Refused {
 public:
  Declined(long its_status, const std::string& message)
      : Refused("{}", message), status(its_status) {}
  long status;
};

/// A platform's services, for one thread. Each call throws campus::Unreachable if the platform
/// serves nobody now, and campus::Refused if only this call has failed.
class PlatformClient {
 public:
  PlatformClient(Backend& backend, Duration time_limit)
      : backend_(backend), time_limit_(time_limit) {}

  /// Reads every page of the roster, and never returns a part of it.
  std::vector<PlatformPerson> roster(const Platform& platform, const ContextFacts& facts);

  /// Maps each gradebook column's address to the name of the assignment that it was made for, or to
  /// "".
  std::map<std::string, std::string> columns(const Platform& platform, const ContextFacts& facts);

  void send_grade(const Platform& platform, const OutgoingGrade& grade);

 private:
  std::string access_token(const Platform& platform, const std::string& scope);
  HttpReply call(const Platform& platform, const std::string& scope, HttpRequest request);
  /// The items of a list that has pages. They are under `key`, unless that is empty.
  campus::Json read_pages(const Platform& platform, const std::string& scope, std::string url,
                          const std::string& media_type, const std::string& key);

  Backend& backend_;
  Duration time_limit_;
  /// The access token for each scope, and when it expires.
  std::map<std::string, std::pair<std::string, Timestamp>> tokens_;
};

}  // namespace grader::app
