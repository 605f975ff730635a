#include "app/campus/platform_client.hpp"

#include <algorithm>
#include <chrono>

#include "app/campus/keys.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "judge/judge.hpp"

namespace grader::app {
namespace {

constexpr int most_pages = 500;
constexpr std::size_t most_listed = 20'000;

/// Finds the next page's address in the values of Link headers. Returns "" on the last page.
std::string next_page_in(std::string_view links) {
  for (const std::string_view link : split(links, '<')) {
    const std::size_t end = link.find('>');
    if (end == std::string_view::npos) continue;
    std::string parameters = lowercase(link.substr(end + 1));
    std::ranges::replace_if(
        parameters, [](char c) { return c == ';' || c == ','; }, ' ');
    if (is_among("rel=next", replaced(parameters, "\"", "")))
      return std::string(link.substr(0, end));
  }
  return "";
}

const char* meaning_of_status(long status) {
  if (status == 400 || status == 422) return "; the person may not be a student there";
  if (status == 401 || status == 403) return "; its settings for this tool may not allow it";
  if (status == 404) return "; the activity or the course may have been deleted there";
  if (status == 409) return "; it holds a newer grade, or its clock is ahead of the judge's";
  return "";
}

void require_up(const HttpReply& reply) {
  if (reply.status == 429 || (reply.status >= 502 && reply.status <= 504))
    throw campus::Unreachable("the platform is down or busy (status {})", reply.status);
}

void require_registered(const Platform& platform, const std::string& url) {
  const std::string origin = campus::checked_origin(url);
  if (std::ranges::count(registered_urls(platform), origin, campus::checked_origin) > 0) return;
  throw campus::Refused(
      "the platform names the address {0}, which is not registered; an admin can allow it with "
      "`grader platform set {1} --service-url {0}`",
      origin, platform.name);
}

}  // namespace

std::vector<std::string> registered_urls(const Platform& platform) {
  std::vector<std::string> urls = platform.service_urls;
  urls.insert(urls.end(),
              {platform.issuer, platform.auth_url, platform.token_url, platform.keys_url});
  return urls;
}

std::string PlatformClient::access_token(const Platform& platform, const std::string& scope) {
  const Timestamp now = backend_.judge().clock.now();
  auto& [token, ends] = tokens_[scope];
  if (now < ends) return token;
  HttpRequest request{.url = platform.token_url, .type = form_media_type};
  request.body = campus::form_encoded(
      {{"grant_type", "client_credentials"},
       {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
       {"client_assertion", signed_by_judge(backend_.database(), assertion_claims(platform, now))},
       {"scope", scope}});
  const HttpReply reply = campus::Peer(registered_urls(platform), time_limit_).send(request);
  require_up(reply);
  if (reply.status / 100 != 2) {
    const std::string cause = fmt::format(
        "the platform gave the judge no access (status {}); the tool must be active there, and the "
        "platform must be able to fetch the judge's /lti/keys",
        reply.status);
    // A platform may well allow grades and withhold its roster.
    if (scope == score_scope) throw campus::Unreachable("{}", cause);
    throw Declined(reply.status, cause);
  }
  const campus::Json answer = campus::json_object(reply.body, "the platform's access token");
  token = campus::text_at(answer, "access_token");
  const auto is_printable = [](char c) { return c > ' ' && c <= '~'; };
  if (token.empty() || !std::ranges::all_of(token, is_printable))
    throw campus::Unreachable("the platform gave no usable access token");
  const campus::Json& seconds = json_at(answer, "expires_in");
  const double lifetime = seconds.is_number() ? std::clamp(seconds.get<double>(), 0., 3600.) : 300;
  ends = now + std::chrono::seconds(static_cast<int>(lifetime * 0.9));
  return token;
}

HttpReply PlatformClient::call(const Platform& platform, const std::string& scope,
                               HttpRequest request) {
  require_registered(platform, request.url);
  request.token = access_token(platform, scope);
  HttpReply reply = campus::Peer(registered_urls(platform), time_limit_).send(std::move(request));
  if (reply.status / 100 == 2) return reply;
  require_up(reply);
  if (reply.status == 401) tokens_.erase(scope);
  throw Declined(reply.status, fmt::format("the platform refused with status {}{}", reply.status,
                                           meaning_of_status(reply.status)));
}

campus::Json PlatformClient::read_pages(const Platform& platform, const std::string& scope,
                                        std::string url, const std::string& media_type,
                                        const std::string& key) {
  campus::Json items = campus::Json::array();
  Bytes size = 0;
  for (int page = 0; !url.empty(); ++page) {
    const HttpReply reply =
        call(platform, scope,
             {.url = url, .headers = {"Accept: " + media_type}, .largest_reply = 16 * mib});
    const campus::Json read = campus::json_object(
        key.empty() ? fmt::format(R"({{"": {}}})", reply.body) : reply.body, "the platform's list");
    const campus::Json& more = json_at(read, key);
    if (!more.is_array()) throw campus::Refused("the platform's answer holds no list");
    items.insert(items.end(), more.begin(), more.end());
    size += std::ssize(reply.body);
    if (page >= most_pages || items.size() > most_listed || size > 32 * mib) {
      throw campus::Refused("the platform's list has more than {} pages, {} entries or 32 MiB",
                            most_pages, most_listed);
    }
    url = next_page_in(reply.links);
  }
  return items;
}

std::vector<PlatformPerson> PlatformClient::roster(const Platform& platform,
                                                   const ContextFacts& facts) {
  std::string url = facts.roster_url;
  campus::Json group_names;
  if (!facts.groups_url.empty()) {
    url = campus::with_query(url, {{"groups", "true"}});
    group_names = campus::Json::object();
    for (const campus::Json& group :
         read_pages(platform, groups_scope, facts.groups_url,
                    "application/vnd.ims.lti-gs.v1.contextgroupcontainer+json", "groups")) {
      group_names[campus::text_at(group, "id")] = json_at(group, "name");
    }
  }
  std::vector<PlatformPerson> people;
  for (const campus::Json& entry :
       read_pages(platform, roster_scope, url,
                  "application/vnd.ims.lti-nrps.v2.membershipcontainer+json", "members")) {
    people.push_back(read_roster_entry(platform, entry, group_names));
  }
  if (std::ranges::none_of(people, [](const PlatformPerson& one) { return one.role.has_value(); }))
    throw campus::Refused("the platform's roster has no student or teacher, so it was not used");
  return people;
}

std::map<std::string, std::string> PlatformClient::columns(const Platform& platform,
                                                           const ContextFacts& facts) {
  std::map<std::string, std::string> found;
  for (const campus::Json& item :
       read_pages(platform, columns_scope, facts.columns_url,
                  "application/vnd.ims.lis.v2.lineitemcontainer+json", "")) {
    found[campus::text_at(item, "id")] = campus::text_at(item, "resourceId");
  }
  found.erase("");
  return found;
}

void PlatformClient::send_grade(const Platform& platform, const OutgoingGrade& grade) {
  // A platform refuses a time before its last grade's arrival, so this is the time of sending.
  campus::Json score{{"userId", grade.subject},
                     {"timestamp", format_with_offset(backend_.judge().clock.now(), "UTC")},
                     {"activityProgress", grade.points ? "Completed" : "Initialized"},
                     {"gradingProgress", grade.points ? "FullyGraded" : "NotReady"}};
  if (grade.points) {
    score["scoreGiven"] = *grade.points;
    score["scoreMaximum"] = grade.max_points;
  }
  std::string url = grade.url;
  url.insert(std::min(url.find('?'), url.size()), "/scores");
  call(platform, score_scope,
       {.url = url, .body = score.dump(), .type = "application/vnd.ims.lis.v1.score+json"});
}

}  // namespace grader::app
