#include "campus/peer.hpp"

#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>

#include "base/text.hpp"
#include "base/url.hpp"

namespace grader::campus {
namespace {

std::string url_part(CURLU* url, CURLUPart which) {
  char* text = nullptr;
  if (curl_url_get(url, which, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) return "";
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
  return lowercase(text);
}

bool is_loopback_host(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 && host.starts_with("127."));
}

/// Leaves out the query, which may hold a secret.
std::string shown_url(const std::string& url) {
  return quoted_text(url.substr(0, url.find('?')));
}

}  // namespace

std::string checked_origin(const std::string& url) {
  // The parser is the one that will make the call, so the two cannot disagree.
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (url.find_first_of(std::string_view("\0\\", 2)) != std::string::npos ||
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_DISALLOW_USER) != CURLUE_OK) {
    throw Refused("an address must be like https://HOST/PATH, with no user name");
  }
  const std::string scheme = url_part(parsed.get(), CURLUPART_SCHEME);
  const std::string host = url_part(parsed.get(), CURLUPART_HOST);
  if (scheme != "https" && !(scheme == "http" && is_loopback_host(host))) {
    throw Refused("{} must start with https://; http:// is for loopback addresses alone",
                  shown_url(url));
  }
  return fmt::format("{}://{}:{}", scheme, host, url_part(parsed.get(), CURLUPART_PORT));
}

std::string form_encoded(const Parameters& parameters) {
  std::string text;
  for (const auto& [name, value] : parameters) {
    text += fmt::format("{}{}={}", text.empty() ? "" : "&", url_encoded(name), url_encoded(value));
  }
  return text;
}

std::string with_query(const std::string& url, const Parameters& parameters) {
  return url + (url.find('?') == std::string::npos ? '?' : '&') + form_encoded(parameters);
}

Peer::Peer(const std::vector<std::string>& urls, Duration time_limit) : time_limit_(time_limit) {
  for (const std::string& url : urls) origins_.insert(checked_origin(url));
}

HttpReply Peer::send(HttpRequest request) const {
  const std::string origin = checked_origin(request.url);
  if (!origins_.contains(origin)) {
    throw Refused("{} is not at an address that an admin has registered", shown_url(request.url));
  }
  if (request.token.find_first_of("\r\n") != std::string::npos) {
    throw Refused("the access token for {} holds a line break", shown_url(request.url));
  }
  if (request.time_limit == Duration::zero()) request.time_limit = time_limit_;
  // A proxy has a loopback of its own.
  const std::size_t host = origin.find("//") + 2;
  request.avoids_proxy = is_loopback_host(origin.substr(host, origin.rfind(':') - host));
  try {
    return send_request(request);
  } catch (const ConnectionError& error) {
    throw Unreachable("no answer from {}: {}", shown_url(request.url), error.what());
  }
}

Json Peer::json(HttpRequest request) const {
  const std::string shown = shown_url(request.url);
  const HttpReply reply = send(std::move(request));
  const bool is_good = reply.status / 100 == 2;
  std::string error;
  try {
    Json json = json_object(reply.body, "the answer");
    if (is_good) return json;
    error = text_at(json, "error");
  } catch (const Refused& refusal) {
    if (is_good) throw Unreachable("{}: {}", shown, refusal.what());
  }
  throw Unreachable("{} answered {}{}", shown, reply.status,
                    error.empty() ? "" : ", " + quoted_text(error));
}

}  // namespace grader::campus
