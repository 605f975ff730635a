#include "actions/platforms.hpp"

#include <optional>
#include <utility>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/campus/course_links.hpp"
#include "app/campus/platforms.hpp"
#include "app/courses/courses.hpp"
#include "base/text.hpp"
#include "model/json.hpp"

namespace grader::actions {
namespace {

Json text_if_any(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json time_if_any(const std::optional<Timestamp>& time) {
  return time ? Json(format_timestamp(*time)) : Json();
}

Argument<Platform> platform_argument() {
  return {{{"{platform}", "NAME", "See `grader platform list`", {}, true}},
          [](const Caller& caller, const Values& values) {
            return app::find_platform(caller, values["{platform}"]);
          }};
}

/// `base` with the settings that are given.
Argument<Platform> with_platform_settings(const Argument<Platform>& base, bool is_new) {
  std::vector<Field> fields = base.fields;
  fields.insert(
      fields.end(),
      {{"deployments", "--deployment D", "A deployment id; repeat it to give them all", Type::list,
        is_new},
       {"auth_url", "--auth-url U", "Where it authenticates a launch", {}, is_new},
       {"token_url", "--token-url U", "Where it gives access tokens", {}, is_new},
       {"keys_url", "--keys-url U", "Its public key set", {}, is_new},
       {"token_audience", "--token-audience A", "If it asks for another than its token URL"},
       {"service_urls", "--service-url U",
        "A further host that has its rosters and grades; repeat it to give them all", Type::list},
       {.key = "addresses",
        .usage = "--addresses TRUST",
        .help = "trusted, if its users cannot choose their e-mail addresses; else untrusted",
        .choices =
            [](const Config&) {
              return Field::Choices{{"untrusted", ""}, {"trusted", ""}};
            }},
       {.key = "sync",
        .usage = "--sync STATE",
        .help = "paused, to read no roster and send no grade for now; else on",
        .choices = [](const Config&) {
          return Field::Choices{{"on", ""}, {"paused", ""}};
        }}});
  return {fields, [base](const Caller& caller, const Values& values) {
            Platform platform = base.read(caller, values);
            for (const auto& [key, part] : {std::pair{"auth_url", &Platform::auth_url},
                                            {"token_url", &Platform::token_url},
                                            {"keys_url", &Platform::keys_url},
                                            {"token_audience", &Platform::token_audience}}) {
              if (values.find(key)) platform.*part = trimmed(values[key]);
            }
            if (values.find("service_urls"))
              platform.service_urls = words_of(values["service_urls"]);
            // Only a platform that has registered itself may leave them to its first launch.
            if (platform.id == PlatformId{} || !platform.deployments.empty() ||
                !trimmed(values["deployments"]).empty()) {
              if (values.find("deployments"))
                platform.deployments = words_of(values["deployments"]);
              if (platform.deployments.empty())
                throw InputError("a platform needs a deployment id");
            }
            if (const auto trust = values.find("addresses")) {
              if (trust != "trusted" && trust != "untrusted")
                throw InputError("a platform's addresses are \"trusted\" or \"untrusted\"");
              platform.trusts_addresses = trust == "trusted";
            }
            if (const auto sync = values.find("sync")) {
              if (sync != "on" && sync != "paused")
                throw InputError("a platform's sync is \"on\" or \"paused\"");
              platform.paused = sync == "paused";
            }
            return platform;
          }};
}

Argument<Platform> new_platform() {
  return {{{"platform", "NAME", "Yours for it, such as moodle", {}, true},
           {"issuer", "--issuer I", "Its platform id, which is a URL", {}, true},
           {"client_id", "--client-id C", "The id that it gave the judge", {}, true}},
          [](const Caller&, const Values& values) {
            Platform platform;
            platform.name = trimmed(values.required("platform"));
            platform.issuer = trimmed(values.required("issuer"));
            platform.client_id = trimmed(values.required("client_id"));
            return platform;
          }};
}

Result platform_result(const Caller& caller, const Platform& platform, const std::string& news) {
  return {platform_json(caller, platform), platform.name + " " + news, "/admin/platforms"};
}

Result save_platform_settings(const Caller& caller, const Platform& platform) {
  return platform_result(caller, app::register_platform(caller, platform),
                         platform.id == PlatformId{} ? "is registered." : "is saved.");
}

Result invite_a_platform(const Caller& caller, const std::string& name) {
  const ServerConfig& server = caller.config().server;
  const std::string site =
      server.public_url.empty() ? "http://" + server.listen : server.public_url;
  const std::string url = site.substr(0, site.find('/', std::string_view("https://").size())) +
                          "/lti/register?invite=" + app::invite_platform(caller, name);
  Result result{{{"url", url}}, url};
  result.hint =
      "Paste it where your learning platform registers an LTI 1.3 tool. It works once, within a "
      "week.";
  if (server.public_url.empty())
    result.hint += "\nIf the platform is on another machine, set server.public_url first.";
  return result;
}

Result delivery_result(const Caller& caller, const Course& course, const std::string& news) {
  return {delivery_json(app::delivery_of(caller, course.id)), news, course_url(course) + "/lms"};
}

}  // namespace

Json platform_json(const Caller& caller, const Platform& platform) {
  Json json = platform_values(platform).by_key;
  json.update({{"platform", platform.name},
               {"issuer", platform.issuer},
               {"client_id", platform.client_id},
               {"deployments", platform.deployments},
               {"service_urls", platform.service_urls},
               {"outage", text_if_any(platform.outage)},
               {"links", Json::array()}});
  for (const CourseLink& link : app::links_of_platform(caller, platform))
    json["links"].push_back({{"context", link.context}, {"course", link.course.name}});
  return json;
}

Values platform_values(const Platform& platform) {
  return {{{"deployments", join(platform.deployments, " ")},
           {"auth_url", platform.auth_url},
           {"token_url", platform.token_url},
           {"keys_url", platform.keys_url},
           {"token_audience", platform.token_audience},
           {"service_urls", join(platform.service_urls, " ")},
           {"addresses", platform.trusts_addresses ? "trusted" : "untrusted"},
           {"sync", platform.paused ? "paused" : "on"}}};
}

Json delivery_json(const app::Delivery& delivery) {
  Json json{{"links", Json::array()}, {"assignments", Json::array()}, {"in_doubt", Json::array()}};
  for (const auto& [link, platform, outage, paused] : delivery.links) {
    json["links"].push_back({{"platform", platform},
                             {"context", link.context},
                             {"title", link.facts.title},
                             {"has_roster", !link.facts.roster_url.empty()},
                             {"read_at", time_if_any(link.read_at)},
                             {"read_error", text_if_any(link.read_error)},
                             {"outage", text_if_any(outage)},
                             {"paused", paused}});
  }
  for (const app::AssignmentDelivery& part : delivery.assignments) {
    Json grades = Json::array();
    for (const app::DeliveredGrade& grade : part.grades) {
      grades.push_back({{"user", grade.student.user},
                        {"points", grade.points ? json_number(*grade.points) : Json()},
                        {"arrived_at", time_if_any(grade.arrived_at)},
                        {"reason", text_if_any(grade.reason)}});
    }
    json["assignments"].push_back({{"assignment", part.assignment.path()},
                                   {"has_column", part.has_column},
                                   {"withheld", !part.withheld.empty()},
                                   {"withheld_because", text_if_any(part.withheld)},
                                   {"grades", std::move(grades)}});
  }
  for (const auto& [person, alike] : delivery.doubts) {
    json["in_doubt"].push_back({{"subject", person.subject},
                                {"name", person.full_name},
                                {"email", person.email},
                                {"user", alike ? Json(alike->user) : Json()}});
  }
  return json;
}

Actions platform_actions() {
  const auto named = platform_argument();
  return {
      declare({"invitePlatform", "platform invite", "/platform-invites",
               "Make a one-time URL with which a learning platform registers itself", "Invite"},
              invite_a_platform,
              text({"platform", "NAME", "Yours for it; by default, its host's"})),
      declare({"addPlatform", "platform add", "/platforms", "Register a learning platform by hand",
               "Platform"},
              save_platform_settings, with_platform_settings(new_platform(), true)),
      declare({.name = "changePlatform",
               .command = "platform set",
               .route = "/platforms/{platform}",
               .summary = "Change a platform's settings, or pause it",
               .answer = "Platform",
               .present =
                   [=](const Caller& caller, const Values& values) {
                     return platform_values(named.read(caller, values));
                   }},
              save_platform_settings, with_platform_settings(named, false)),
      declare(
          {"removePlatform", "platform remove", "/platforms/{platform}/remove",
           "Take no more launches from a platform, and send it nothing", "Platform"},
          [](const Caller& caller, const Platform& platform) {
            app::remove_platform(caller, platform);
            return platform_result(caller, platform,
                                   "is removed. Its courses here, their people and work stay.");
          },
          named),
      declare(
          {"linkCourse", "platform link", "/platforms/{platform}/links",
           "Link a platform's course to a course here", "Platform"},
          [](const Caller& caller, const Platform& platform, const std::string& context,
             const std::string& name) {
            const Course course = app::find_course(caller, std::string(trimmed(name))).course;
            app::link_course(caller, platform, std::string(trimmed(context)), course);
            return platform_result(caller, platform, "now leads to " + course.name + ".");
          },
          named, text({"context", "CONTEXT-ID", "The platform's id for its course", {}, true}),
          text({"course", "COURSE", "Its name here, such as cs101", {}, true})),
  };
}

Actions course_link_actions() {
  using May = app::EventCapabilities;
  return {
      declare(
          {"unlinkCourse", "platform unlink", "/courses/{course}/lms/unlink",
           "End a course's link to a learning platform", "Delivery"},
          [](const Caller& caller, const Course& course, const std::string& context) {
            app::unlink_course(caller, course.id, context);
            return delivery_result(
                caller, course, "The link has ended. The course keeps its people and their work.");
          },
          course_argument(&May::manage),
          text({"context", "CONTEXT-ID", "The platform's course, if it has several links"})),
      declare(
          {"syncCourse", "platform sync", "/courses/{course}/lms/sync",
           "Have the daemon read a course's roster and send its waiting grades now", "Delivery"},
          [](const Caller& caller, const Course& course, bool all) {
            app::sync_course(caller, course.id, all);
            return delivery_result(
                caller, course,
                all ? "The roster is read and all grades are sent in a moment."
                    : "The roster is read and waiting grades are sent in a moment.");
          },
          course_argument(&May::manage),
          flag({"all", "--all", "Also send the grades that have arrived"})),
      declare(
          {"matchPerson", "platform match", "/courses/{course}/lms/match",
           "Say which member a person in the platform's roster is", "Delivery"},
          [](const Caller& caller, const Course& course, const std::string& subject,
             const Member& who) {
            app::match_person(caller, course.id, subject, who.id);
            return delivery_result(caller, course, who.user + " is now known to the platform.");
          },
          course_argument(&May::change),
          text({"subject", "SUBJECT", "The platform's id for them", {}, true}),
          member({"user", "USER", "A member of the course"})),
  };
}

}  // namespace grader::actions
