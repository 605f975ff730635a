#include "app/campus/platforms.hpp"

#include <algorithm>
#include <chrono>

#include "app/audit.hpp"
#include "app/campus/lti_messages.hpp"
#include "app/campus/platform_client.hpp"
#include "app/permissions.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "campus/peer.hpp"

namespace grader::app {
namespace {

void check_platform(const Platform& platform) {
  typed_name(platform.name, "a platform's name");
  if (platform.client_id.empty()) throw InputError("a platform needs a client id");
  const std::vector<std::string> urls = registered_urls(platform);
  for (const std::string& url : urls) {
    if (url.find("://") == std::string::npos)
      throw InputError("{} is no address like https://HOST/PATH", campus::quoted_text(url));
    campus::checked_origin(url);
  }
  for (const std::string& text : {join(urls, ""), join(platform.deployments, ""),
                                  platform.client_id, platform.token_audience}) {
    if (text != harmless_line(text))
      throw InputError("a platform's ids and addresses must each be one line of plain text");
  }
}

/// "lms.example.org", or "lms.example.org-2" if that is taken.
std::string free_platform_name(Database& database, std::string stem, const std::string& issuer) {
  if (stem.empty()) {
    const std::string origin = campus::checked_origin(issuer);
    stem = origin.substr(0, origin.rfind(':')).substr(origin.find("//") + 2);
    if (!is_plain_name(stem)) stem = "lms";
  }
  const std::vector<Platform> all = list_platforms(database);
  const auto name_of_one = [](const Platform& one) { return lowercase(one.name); };
  std::string name = stem;
  for (int number = 2; std::ranges::count(all, lowercase(name), name_of_one) > 0; ++number)
    name = fmt::format("{}-{}", stem, number);
  return name;
}

}  // namespace

Platform launching_platform(const Caller& caller, const std::string& issuer,
                            const std::string& client_id) {
  std::vector<Platform> found = list_platforms(caller.database());
  std::erase_if(found, [&](const Platform& one) {
    return one.issuer != issuer || (!client_id.empty() && one.client_id != client_id);
  });
  if (found.size() == 1) return std::move(found.front());
  throw campus::Refused("{} registered with the issuer {} and the client id {}",
                        found.empty() ? "no platform is" : "several platforms are",
                        campus::quoted_text(issuer), campus::quoted_text(client_id));
}

Platform launching_platform(const Caller& caller, PlatformId id) {
  return load_platform(caller.database(), id);
}

std::vector<Platform> registered_platforms(const Caller& caller) {
  require_admin(caller.actor);
  return list_platforms(caller.database());
}

Platform find_platform(const Caller& caller, const std::string& name) {
  std::vector<std::string> names;
  for (Platform& platform : registered_platforms(caller)) {
    if (lowercase(platform.name) == lowercase(name)) return std::move(platform);
    names.push_back(platform.name);
  }
  throw NotFound("unknown platform \"{}\"{}", preview(name, 100), suggestion(name, names));
}

std::vector<CourseLink> links_of_platform(const Caller& caller, const Platform& platform) {
  require_admin(caller.actor);
  std::vector<CourseLink> links = list_links(caller.database());
  std::erase_if(links, [&](const CourseLink& link) { return link.platform != platform.id; });
  return links;
}

Platform register_platform(const Caller& caller, Platform platform) {
  require_admin(caller.actor);
  check_platform(platform);
  const bool is_new = platform.id == PlatformId{};
  atomically(caller, [&] {
    platform = save_platform(caller.database(), platform);
    for (const CourseLink& link : links_of_platform(caller, platform)) {
      set_read_due(caller.database(), link.id, {});
      queue_grades_again(caller.database(), link.course.id, false);
    }
    audit(caller, is_new ? "platform.add" : "platform.set",
          fmt::format("{} the platform {}: issuer {}, client id {}, keys at {}, deployments {}{}{}",
                      is_new ? "registered" : "changed", platform.name, platform.issuer,
                      platform.client_id, platform.keys_url, join(platform.deployments, " "),
                      platform.trusts_addresses ? "; its e-mail addresses are trusted" : "",
                      platform.paused ? "; it is paused" : ""));
  });
  return platform;
}

void remove_platform(const Caller& caller, const Platform& platform) {
  require_admin(caller.actor);
  atomically(caller, [&] {
    delete_platform(caller.database(), platform.id);
    audit(caller, "platform.remove", "removed the platform " + platform.name);
  });
}

std::string invite_platform(const Caller& caller, const std::string& name) {
  require_admin(caller.actor);
  std::string secret;
  atomically(caller, [&] {
    secret = add_invite(caller.database(),
                        trimmed(name).empty() ? "" : typed_name(name, "a platform's name"),
                        std::chrono::days(7));
    audit(caller, "platform.invite", "invited a platform to register");
  });
  return secret;
}

Platform accept_registration(const Caller& caller, const RegistrationRequest& request) {
  using campus::text_at;
  const std::optional<std::string> name = find_invite(caller.database(), request.invite);
  if (!name) {
    throw NotFound(
        "this address has been used, or is more than a week old; ask the judge's admin for a new "
        "one");
  }
  if (request.configuration_url.empty()) {
    throw InputError(
        "this address is not for opening by hand; paste it where your learning platform registers "
        "an LTI 1.3 tool");
  }
  const campus::Peer peer({request.configuration_url});
  const campus::Json offer = peer.json({.url = request.configuration_url});
  Platform platform;
  platform.issuer = text_at(offer, "issuer");
  // Accounts go by the issuer, so no platform may claim another's.
  if (campus::checked_origin(platform.issuer) !=
      campus::checked_origin(request.configuration_url)) {
    throw campus::Refused("the platform calls itself {}, but its configuration is on another host",
                          campus::quoted_text(platform.issuer));
  }
  platform.auth_url = text_at(offer, "authorization_endpoint");
  platform.token_url = text_at(offer, "token_endpoint");
  platform.keys_url = text_at(offer, "jwks_uri");
  platform.token_audience = text_at(offer, "authorization_server");
  std::vector<std::string> urls = registered_urls(platform);
  const std::string endpoint = urls.emplace_back(text_at(offer, "registration_endpoint"));
  for (const std::string& url : urls) {
    if (campus::checked_origin(url).starts_with("http:") && !platform.issuer.starts_with("http:"))
      throw campus::Refused("the platform names {}, which is not https", campus::quoted_text(url));
  }
  if (request.token != harmless_line(request.token))
    throw campus::Refused("the platform's registration token is not plain text");
  // Hosted Canvas has its services where it takes registrations, and not at its issuer.
  if (campus::checked_origin(endpoint) != campus::checked_origin(platform.issuer))
    platform.service_urls.push_back(campus::checked_origin(endpoint));

  const campus::Json answer =
      campus::Peer(urls).json({.url = endpoint,
                               .token = request.token,
                               .body = tool_description(offer, request.origin).dump()});
  platform.client_id = text_at(answer, "client_id");
  for (const campus::Json* holder : {&json_at(answer, tool_configuration_key), &answer}) {
    const std::string deployment = text_at(*holder, "deployment_id");
    if (!deployment.empty()) platform.deployments = {deployment};
  }
  const Caller invited{caller.backend, {.is_operator = true}, caller.arrived_at};
  atomically(invited, [&] {
    delete_invite(caller.database(), request.invite);
    platform.name = free_platform_name(caller.database(), *name, platform.issuer);
    platform = register_platform(invited, platform);
  });
  return platform;
}

}  // namespace grader::app
