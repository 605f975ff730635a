#include "cli/full/api_client.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <thread>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "model/json.hpp"

namespace grader {
namespace {

constexpr std::chrono::seconds longest_outage(60);
constexpr std::chrono::milliseconds reconnect_pause(250);
constexpr int tries_when_busy = 3;
constexpr std::size_t largest_event = 64 * mib;

std::string checked_server_url(const std::string& typed) {
  std::string url(trimmed(typed));
  if (url.find("://") == std::string::npos) url.insert(0, "http://");
  while (url.ends_with('/')) url.pop_back();
  const std::string lower = lowercase(url);
  const bool web = lower.starts_with("http://") || lower.starts_with("https://");
  if (!web || url.find_first_of(" ?#") != std::string::npos) {
    throw InputError("--server takes an address like https://judge.example.org, not \"{}\"", typed);
  }
  return url;
}

std::string token_from_environment() {
  const char* value = std::getenv("GRADER_TOKEN");
  std::string token(trimmed(value != nullptr ? value : ""));
  if (token.empty()) {
    throw InputError("--server needs your API token in GRADER_TOKEN; the account page makes one");
  }
  if (!std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; })) {
    throw InputError("GRADER_TOKEN holds a space or a character that no token has");
  }
  return token;
}

/// Another machine's text gets no more trust than a solution's.
template <typename Value>
Value parse_from_server(std::string_view text, const std::string& url, const char* key = nullptr) {
  const auto clean = [&](int depth, nlohmann::json::parse_event_t, nlohmann::json& value) {
    if (value.is_string()) value = harmless(value.get_ref<const std::string&>());
    return depth < 32;
  };
  try {
    const nlohmann::json json = nlohmann::json::parse(text, clean);
    return (key != nullptr ? json.at(key) : json).template get<Value>();
  } catch (const nlohmann::json::exception&) {
    throw InputError("{} does not answer like a grader; check the address", url);
  }
}

std::string submission_body(const SubmitOptions& options, const Program& program) {
  nlohmann::json body{
      {"problem", options.problem}, {"filename", program.name}, {"all", options.all_tests}};
  if (options.to) body["to"] = *options.to;
  if (options.at) body["at"] = *options.at;
  if (options.user) body["user"] = *options.user;
  if (!program.language.empty()) body["language"] = program.language;
  if (program.files.size() == 1 && program.files[0].name == program.name) {
    body["source_base64"] = nlohmann::json(program.files[0]).at("source_base64");
  } else {
    body["files"] = program.files;
  }
  return json_line(body);
}

/// Cuts a stream of server-sent events, in whatever pieces it arrives, into events.
class EventReader {
 public:
  using OnEvent = std::function<void(std::string_view name, std::string_view data)>;
  explicit EventReader(OnEvent on_event) : on_event_(std::move(on_event)) {}

  void operator()(std::string_view bytes) {
    for (const char byte : bytes) {
      if (byte == '\n') {
        take_line(std::exchange(line_, {}));
      } else if (byte != '\r') {
        line_ += byte;
      }
    }
    if (line_.size() > largest_event) throw JudgeError("the server sent an event with no end");
  }

 private:
  void take_line(std::string_view line) {
    if (line.starts_with("event:")) name_ = trimmed(line.substr(6));
    if (line.starts_with("data:")) on_event_(name_, line.substr(5));
  }

  OnEvent on_event_;
  std::string line_;
  std::string name_;
};

}  // namespace

ApiClient::ApiClient(const std::string& url)
    : url_(checked_server_url(url)), token_(token_from_environment()) {}

HttpRequest ApiClient::request_for(const std::string& path) const {
  return {.url = url_ + "/api/v1/submissions" + path, .token = token_};
}

void ApiClient::throw_refusal(const HttpReply& reply) const {
  if (!reply.redirect.empty()) {
    throw InputError("{} has moved to {}; give --server the new address", url_,
                     reply.redirect.substr(0, reply.redirect.find("/api/v1/")));
  }
  if (reply.status == 401) {
    throw InputError("{} does not accept the token in GRADER_TOKEN; make a new one", url_);
  }
  const auto json = nlohmann::json::parse(reply.body, nullptr, false);
  const bool explained = json.contains("message") && json.at("message").is_string();
  const std::string message =
      explained ? json.at("message").get<std::string>()
                : fmt::format("it answered with HTTP status {}; check the address", reply.status);
  if (reply.status >= 500) throw JudgeError("{}: {}", url_, message);
  throw InputError("{}: {}", url_, message);
}

SubmissionId ApiClient::submit(const SubmitOptions& options, const Program& program) const {
  HttpRequest request = request_for("");
  request.body = submission_body(options, program);
  try {
    for (int tries = 1;; ++tries) {
      const HttpReply reply = send_request(request);
      if (reply.status == 202) return parse_from_server<SubmissionId>(reply.body, url_, "id");
      const bool busy =
          reply.retry_after > Duration{} && reply.retry_after <= std::chrono::seconds(2);
      if (!busy || tries == tries_when_busy) throw_refusal(reply);
      std::this_thread::sleep_for(reply.retry_after);
    }
  } catch (const ConnectionError& error) {
    if (!error.request_was_sent) throw InputError("cannot reach {}: {}", url_, error.what());
    // Sending it again could store it twice.
    throw JudgeError("{} gave no answer ({}); look at your submissions before you send {} again",
                     url_, error.what(), program.name);
  }
}

Report ApiClient::report(SubmissionId id) const {
  const HttpReply reply = send_request(request_for(fmt::format("/{}", id)));
  if (reply.status != 200) throw_refusal(reply);
  return parse_from_server<Report>(reply.body, url_);
}

nlohmann::json ApiClient::versions_of(const std::string& problem) const try {
  const HttpReply reply = send_request(
      {.url = fmt::format("{}/api/v1/problems/{}/versions?limit=100", url_, url_encoded(problem)),
       .token = token_,
       .largest_reply = 64 * mib});
  if (reply.status == 404) return nlohmann::json::array();
  if (reply.status != 200) throw_refusal(reply);
  nlohmann::json versions =
      parse_from_server<std::vector<nlohmann::json::object_t>>(reply.body, url_, "items");
  for (nlohmann::json& version : versions) {
    for (const char* key : {"version", "state", "source"}) version.emplace(key, nullptr);
  }
  return versions;
} catch (const ConnectionError& error) {
  throw InputError("cannot reach {}: {}", url_, error.what());
}

nlohmann::json ApiClient::import_zip(const std::string& query, std::string zip) const {
  const std::string imports = url_ + "/api/v1/imports";
  HttpRequest request{imports + '?' + query, token_, std::move(zip), "application/octet-stream"};
  bool is_queued = false;
  for (auto heard_at = std::chrono::steady_clock::now();;
       std::this_thread::sleep_for(reconnect_pause)) {
    std::string trouble;
    try {
      const HttpReply reply = send_request(request);
      if (reply.status == 202) {
        const auto id = parse_from_server<std::int64_t>(reply.body, url_, "id");
        request = {fmt::format("{}/{}", imports, id), token_};
        is_queued = true;
      } else if (reply.status == 200) {
        const auto status = parse_from_server<std::string>(reply.body, url_, "status");
        if (status == "done" || status == "failed") {
          return {
              {"status", status},
              {"notes", parse_from_server<std::vector<std::string>>(reply.body, url_, "notes")}};
        }
      } else if (reply.status == 429 || reply.status == 503 || (is_queued && reply.status >= 500)) {
        trouble = fmt::format("HTTP status {}", reply.status);
      } else {
        throw_refusal(reply);
      }
    } catch (const ConnectionError& error) {
      trouble = error.what();
    }
    if (trouble.empty()) heard_at = std::chrono::steady_clock::now();
    if (std::chrono::steady_clock::now() - heard_at > longest_outage)
      throw JudgeError("lost {} ({}); push again once it is back", url_, trouble);
  }
}

Report ApiClient::follow(SubmissionId id, const std::function<void(const Progress&)>& on_progress,
                         const std::function<void(const Report&)>& on_report, Until until) const {
  // Thrown to hang up, since the server goes on until the explanations have ended.
  struct HasVerdict : std::exception {};
  Report latest;
  auto heard_at = std::chrono::steady_clock::now();
  const EventReader fresh_reader([&](std::string_view name, std::string_view data) {
    if (name == "progress") on_progress(parse_from_server<Progress>(data, url_));
    if (name == "report") on_report(latest = parse_from_server<Report>(data, url_));
    if (until == Until::verdict && latest.status == Status::done) throw HasVerdict();
  });
  for (;;) {
    HttpRequest request = request_for(fmt::format("/{}/events", id));
    request.on_data = [&heard_at, reader = fresh_reader](std::string_view bytes) mutable {
      heard_at = std::chrono::steady_clock::now();
      reader(bytes);
    };
    std::string trouble = "it closed the connection";
    try {
      const HttpReply reply = send_request(request);
      if (reply.status != 200 && reply.status != 429 && reply.status < 500) throw_refusal(reply);
      if (reply.status != 200) trouble = fmt::format("HTTP status {}", reply.status);
    } catch (const HasVerdict&) {
      return latest;
    } catch (const ConnectionError& error) {
      trouble = error.what();
    }
    if (latest.status == Status::done && !latest.searching) return latest;
    if (std::chrono::steady_clock::now() - heard_at > longest_outage) {
      throw JudgeError("lost {} ({}); submission {} is stored there and will be graded", url_,
                       trouble, id);
    }
    std::this_thread::sleep_for(reconnect_pause);
  }
}

}  // namespace grader
