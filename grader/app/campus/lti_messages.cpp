#include "app/campus/lti_messages.hpp"

#include <algorithm>
#include <chrono>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "campus/peer.hpp"

namespace grader::app {
namespace {

using campus::quoted_text;
using campus::text_at;

/// lti_claim("context") or lti_claim("endpoint", "lti-ags").
std::string lti_claim(std::string_view name, std::string_view part = "lti") {
  return fmt::format("https://purl.imsglobal.org/spec/{}/claim/{}", part, name);
}

bool lists_text(const campus::Json& list, const std::string& text) {
  return list.is_array() && std::find(list.begin(), list.end(), text) != list.end();
}

/// Some platforms send an id as a number.
std::string id_at(const campus::Json& object, const std::string& key) {
  const campus::Json& id = json_at(object, key);
  return id.is_number_integer() ? id.dump() : text_at(object, key);
}

std::string line_at(const campus::Json& object, const std::string& key) {
  return harmless_line(preview(trimmed(text_at(object, key)), 190));
}

/// A platform leaves a variable that it does not know as it is.
std::string custom_value(const campus::Json& custom, const std::string& key) {
  const std::string value(trimmed(id_at(custom, key)));
  return value.starts_with('$') ? "" : value;
}

/// Only roles in the course count, and none in the institution or the system.
std::optional<CourseRole> course_role_in(const campus::Json& roles) {
  const auto has = [&](const std::string& role) {
    return lists_text(roles, role) ||
           lists_text(roles, "http://purl.imsglobal.org/vocab/lis/v2/membership#" + role);
  };
  // An assistant is listed as an instructor too.
  if (has("TeachingAssistant") ||
      lists_text(roles,
                 "http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant"))
    return CourseRole::assistant;
  if (has("Instructor")) return CourseRole::teacher;
  if (has("Learner")) return CourseRole::student;
  return std::nullopt;
}

/// From a launch's claims, or from an entry of a roster.
Outsider described_outsider(const Platform& platform, const campus::Json& about,
                            const std::string& subject) {
  if (subject.empty() || subject.size() > 255)
    throw campus::Refused("the platform names a person with no usable id");
  Outsider outsider;
  outsider.login = {platform.issuer, subject};
  outsider.full_name = line_at(about, "name");
  if (outsider.full_name.empty())
    outsider.full_name =
        trimmed(line_at(about, "given_name") + ' ' + line_at(about, "family_name"));
  outsider.email = line_at(about, "email");
  outsider.email_is_verified =
      platform.trusts_addresses || json_at(about, "email_verified") == true;
  // Moodle's subject is a row's number, which would match another student's id in a class list.
  if (!whole_number(subject)) outsider.fixed_ids.push_back(subject);
  return outsider;
}

/// Canvas gives the names of sections, and Moodle only the numbers of groups.
std::optional<std::vector<std::string>> sections_in(const campus::Json& custom) {
  std::vector<std::string> sections;
  const std::string names = custom_value(custom, "sections");
  const std::string numbers = text_at(custom, "groups");
  if (!names.empty()) {
    for (const campus::Json& name : campus::Json::parse(names.substr(0, 4096), nullptr, false)) {
      if (name.is_string()) sections.push_back(harmless_line(preview(name.get<std::string>(), 90)));
    }
  } else if (json_at(custom, "groups").is_string() && !numbers.starts_with('$')) {
    for (const std::string_view number : split(numbers, ',')) {
      if (whole_number(number)) sections.push_back(fmt::format("Group {}", number));
    }
  } else {
    return std::nullopt;
  }
  std::erase(sections, "");
  return sections;
}

void read_services(const campus::Json& claims, Launch& launch) {
  const campus::Json& grades = json_at(claims, lti_claim("endpoint", "lti-ags"));
  launch.column_url = text_at(grades, "lineitem");
  if (lists_text(json_at(grades, "scope"), columns_scope))
    launch.facts.columns_url = text_at(grades, "lineitems");
  launch.facts.roster_url = text_at(json_at(claims, lti_claim("namesroleservice", "lti-nrps")),
                                    "context_memberships_url");
  const campus::Json& groups = json_at(claims, lti_claim("groupsservice", "lti-gs"));
  if (lists_text(json_at(groups, "scope"), groups_scope))
    launch.facts.groups_url = text_at(groups, "context_groups_url");
}

/// Moodle refuses a token from a clock that is a few seconds ahead of its own.
campus::Json lifetime_claims(Timestamp now) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(now).time_since_epoch().count();
  return {{"iat", seconds - 30}, {"exp", seconds + 240}};
}

}  // namespace

const campus::Json& json_at(const campus::Json& object, const std::string& key) {
  static const campus::Json missing;
  const auto found = object.find(key);
  return found == object.end() ? missing : *found;
}

Launch read_launch(const Platform& platform, const campus::Json& claims, Timestamp now) {
  const std::string version = text_at(claims, lti_claim("version"));
  if (!version.starts_with("1.3"))
    throw campus::Refused("its version of LTI is {}, not 1.3", quoted_text(version));
  Launch launch;
  launch.platform = platform.id;
  launch.made_at = now;
  launch.deployment = id_at(claims, lti_claim("deployment_id"));
  const auto& known = platform.deployments;
  if (launch.deployment.empty() ||
      (!known.empty() && std::ranges::count(known, launch.deployment) == 0)) {
    throw campus::Refused(
        "its deployment {} is not registered; if it should be, add it with `grader platform set {} "
        "--deployment`",
        quoted_text(launch.deployment), platform.name);
  }
  const std::string type = text_at(claims, lti_claim("message_type"));
  if (type == "LtiDeepLinkingRequest") {
    const campus::Json& settings = json_at(claims, lti_claim("deep_linking_settings", "lti-dl"));
    launch.return_url = text_at(settings, "deep_link_return_url");
    launch.return_data = json_at(settings, "data");
    campus::checked_origin(launch.return_url);
  } else if (type != "LtiResourceLinkRequest") {
    throw campus::Refused("the judge takes no message of the type {}", quoted_text(type));
  }

  const campus::Json& context = json_at(claims, lti_claim("context"));
  launch.context = id_at(context, "id");
  if (launch.context.empty()) throw campus::Refused("it comes from outside any course");
  launch.label = line_at(context, "label");
  launch.facts.title = line_at(context, "title");
  read_services(claims, launch);

  const campus::Json& custom = json_at(claims, lti_claim("custom"));
  if (!launch.asks_for_choice()) launch.assignment = custom_value(custom, "assignment");
  launch.person = {described_outsider(platform, claims, text_at(claims, "sub")),
                   course_role_in(json_at(claims, lti_claim("roles"))), sections_in(custom)};
  Outsider& outsider = launch.person.outsider;
  outsider.user_name = line_at(json_at(claims, lti_claim("ext")), "user_username");
  outsider.student_number = line_at(json_at(claims, lti_claim("lis")), "person_sourcedid");
  if (const std::string id = custom_value(custom, "canvas_user_id"); !id.empty())
    outsider.fixed_ids.push_back(id);
  return launch;
}

PlatformPerson read_roster_entry(const Platform& platform, const campus::Json& entry,
                                 const campus::Json& group_names) {
  PlatformPerson person;
  person.outsider = described_outsider(platform, entry, id_at(entry, "user_id"));
  person.outsider.user_name = line_at(entry, "ext_user_username");
  person.outsider.student_number = line_at(entry, "lis_person_sourcedid");
  const std::string status = text_at(entry, "status");
  if (status.empty() || status == "Active") person.role = course_role_in(json_at(entry, "roles"));
  if (group_names.is_null()) return person;
  auto& sections = person.sections.emplace();
  for (const campus::Json& place : json_at(entry, "group_enrollments")) {
    std::string name = line_at(group_names, id_at(place, "group_id"));
    if (!name.empty()) sections.push_back(std::move(name));
  }
  return person;
}

campus::Json choice_claims(const Platform& platform, const Launch& launch,
                           const std::optional<Assignment>& assignment, const std::string& origin,
                           Timestamp now) {
  campus::Json item{{"type", "ltiResourceLink"},
                    {"url", origin + "/lti/launch"},
                    {"title", assignment ? assignment->title : "Grader"},
                    {"window", {{"targetName", "_blank"}}}};
  if (assignment) item["custom"] = {{"assignment", assignment->name}};
  if (assignment && assignment->max_points() > 0) {
    item["lineItem"] = {{"label", assignment->title},
                        {"scoreMaximum", assignment->max_points()},
                        {"resourceId", assignment->name}};
  }
  campus::Json claims = lifetime_claims(now);
  claims["iss"] = platform.client_id;
  claims["aud"] = platform.issuer;
  claims["nonce"] = random_hex(16);
  claims[lti_claim("message_type")] = "LtiDeepLinkingResponse";
  claims[lti_claim("version")] = "1.3.0";
  claims[lti_claim("deployment_id")] = launch.deployment;
  claims[lti_claim("content_items", "lti-dl")] = campus::Json::array({item});
  if (!launch.return_data.is_null()) claims[lti_claim("data", "lti-dl")] = launch.return_data;
  return claims;
}

campus::Json assertion_claims(const Platform& platform, Timestamp now) {
  campus::Json claims = lifetime_claims(now);
  claims["iss"] = claims["sub"] = platform.client_id;
  claims["aud"] = platform.token_audience.empty() ? platform.token_url : platform.token_audience;
  claims["jti"] = random_hex(16);
  return claims;
}

campus::Json tool_description(const campus::Json& platform_configuration,
                              const std::string& origin) {
  using campus::Json;
  const Json& supported = json_at(platform_configuration, "scopes_supported");
  std::vector<std::string> scopes{score_scope, columns_scope, roster_scope};
  if (lists_text(supported, groups_scope)) scopes.emplace_back(groups_scope);
  Json choice{{"type", "LtiDeepLinkingRequest"}, {"target_link_uri", origin + "/lti/choose"}};
  Json tool{{"domain", origin.substr(origin.find("//") + 2)},
            {"target_link_uri", origin + "/lti/launch"},
            {"claims", Json::array({"iss", "sub", "name", "given_name", "family_name", "email"})}};
  const std::string product = text_at(
      json_at(platform_configuration, "https://purl.imsglobal.org/spec/lti-platform-configuration"),
      "product_family_code");
  if (product == "moodle") tool["custom_parameters"] = {{"groups", "$Moodle.Person.userGroupIds"}};
  if (product == "canvas") {
    tool["custom_parameters"] = {{"sections", "$com.instructure.User.sectionNames"},
                                 {"canvas_user_id", "$Canvas.user.id"}};
    choice["placements"] = Json::array({"assignment_selection", "link_selection"});
  }
  tool["messages"] = Json::array({choice});
  return {{"application_type", "web"},
          {"client_name", "Grader"},
          {"response_types", Json::array({"id_token"})},
          {"grant_types", Json::array({"implicit", "client_credentials"})},
          {"initiate_login_uri", origin + "/lti/login"},
          {"redirect_uris", Json::array({origin + "/lti/launch"})},
          {"jwks_uri", origin + "/lti/keys"},
          {"token_endpoint_auth_method", "private_key_jwt"},
          {"scope", join(scopes, " ")},
          {tool_configuration_key, tool}};
}

}  // namespace grader::app
