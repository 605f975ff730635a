#pragma once

// What the messages of LTI 1.3 mean. Nothing here reads the database or calls anyone.

#include <optional>
#include <string>
#include <vector>

#include "app/campus/logins.hpp"
#include "campus/jwt.hpp"
#include "store/full/platforms.hpp"

namespace grader::app {

inline constexpr const char* score_scope = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
inline constexpr const char* columns_scope =
    "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly";
inline constexpr const char* roster_scope =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";
inline constexpr const char* groups_scope =
    "https://purl.imsglobal.org/spec/lti-gs/scope/contextgroup.readonly";
inline constexpr const char* tool_configuration_key =
    "https://purl.imsglobal.org/spec/lti-tool-configuration";

/// Null unless `object` is an object that has the key.
const campus::Json& json_at(const campus::Json& object, const std::string& key);

/// Someone in a platform's course.
struct PlatformPerson {
  Outsider outsider;
  /// Missing for a role that we do not admit, such as an observer.
  std::optional<CourseRole> role;
  std::optional<std::vector<std::string>> sections;  ///< None if the message does not say.
};

struct Launch {
  PlatformId platform{};
  Timestamp made_at{};
  std::string deployment;
  std::string context;
  std::string label;  ///< The short name of the platform's course.
  ContextFacts facts;
  PlatformPerson person;
  std::string assignment;  ///< Its name within the course. Empty for a link to the course itself.
  std::string column_url;
  std::string return_url;    ///< Set if the platform asks for a choice: deep linking.
  campus::Json return_data;  ///< To be sent back with the choice.

  bool asks_for_choice() const { return !return_url.empty(); }
};

/// `claims` are those of a verified token. Throws campus::Refused.
Launch read_launch(const Platform& platform, const campus::Json& claims, Timestamp now);

/// `group_names` maps the groups' ids to their names. It is null if the platform tells none.
PlatformPerson read_roster_entry(const Platform& platform, const campus::Json& entry,
                                 const campus::Json& group_names);

/// The claims that answer a request for a choice, with a link to the assignment or else to the
/// course. `origin` is the judge's.
campus::Json choice_claims(const Platform& platform, const Launch& launch,
                           const std::optional<Assignment>& assignment, const std::string& origin,
                           Timestamp now);

/// The claims with which the judge asks for an access token.
campus::Json assertion_claims(const Platform& platform, Timestamp now);

/// What the judge tells a platform about itself as it registers.
campus::Json tool_description(const campus::Json& platform_configuration,
                              const std::string& origin);

}  // namespace grader::app
