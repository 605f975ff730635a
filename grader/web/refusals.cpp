#include "web/refusals.hpp"

#include <cctype>

#include <nlohmann/json.hpp>

#include "actions/clashes.hpp"
#include "app/permissions.hpp"
#include "app/submissions/trials.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "web/auth/basic.hpp"
#include "web/http/wire.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

constexpr const char* full_disk_refusal =
    "the judge's disk is full, so that was not stored; try again once its admin has made room";

template <typename Error>
bool is_a(const std::exception& error) {
  return dynamic_cast<const Error*>(&error) != nullptr;
}

int status_for(const std::exception& error) {
  if (const auto* http = dynamic_cast<const HttpError*>(&error)) return http->status;
  if (is_a<app::Unidentified>(error)) return 401;
  if (is_a<app::Forbidden>(error)) return 403;
  if (is_a<app::Busy>(error)) return 503;
  if (is_a<actions::Overtaken>(error)) return 409;
  if (is_a<NotFound>(error)) return 404;
  if (is_a<TooLarge>(error)) return 413;
  if (is_a<TooManyUnfinished>(error)) return 429;
  if (is_a<InputError>(error)) return 422;
  return is_lack_of_room(error) ? 507 : 500;
}

const char* title_for(int status) {
  if (status == 403) return "Not allowed";
  if (status == 404) return "Not found";
  if (status == 413) return "Too large";
  if (status == 429 || status == 503) return "Try again shortly";
  return status >= 500 ? "The judge has a fault" : "That did not work";
}

}  // namespace

bool is_for_judge0(const Request& request) {
  return request.path().starts_with("/judge0/");
}

bool wants_json(const Request& request) {
  const std::string_view path = request.path();
  return path.starts_with("/api/") || path == "/metrics" || path == "/healthz" ||
         is_for_judge0(request);
}

Refusal refusal_for(const Call& call, const std::exception& error) {
  const int status = status_for(error);
  if (status == 500 || status == 507) {
    log_warning("{} {}: {}", call.request().method, call.request().path(), error.what());
  }
  if (status == 507) return {status, full_disk_refusal};
  if (status == 500 && !call.is_admin()) {
    if (is_a<DamagedDatabase>(error)) return {status, damaged_database_notice};
    return {status, "the judge could not do that; its log has the cause"};
  }
  return {status, preview(error.what(), 2000)};
}

Response refusal_response(const Call& call, const Refusal& refusal) {
  if (wants_json(call.request())) {
    Response response = plain_refusal(refusal.status, refusal.message);
    const bool for_clics = is_for_clics(call.request());
    if (for_clics) {
      response =
          json_response({{"code", refusal.status}, {"message", refusal.message}}, refusal.status);
    }
    if (is_for_judge0(call.request())) {
      response = json_response({{"error", refusal.message}}, refusal.status);
    }
    if (refusal.status == 401) {
      response.headers["WWW-Authenticate"] =
          for_clics ? R"(Basic realm="grader", charset="UTF-8")" : "Bearer";
    }
    return response;
  }
  if (refusal.status == 401) {
    if (call.request().method == "POST" && call.request().path() != "/logout") {
      return log_in_after_refusal(
          call, "You had been logged out, so nothing was saved. Log in, and then do it again.");
    }
    const bool can_return = call.request().method == "GET" && call.request().target != "/";
    return redirect(can_return ? "/login?next=" + url_encoded(call.request().target) : "/login");
  }
  return page(call, "error", title_for(refusal.status),
              {{"status", refusal.status}, {"error", as_sentence(refusal.message)}},
              refusal.status);
}

std::string as_sentence(std::string message) {
  if (message.empty()) return message;
  // The name of a file, an assignment or a course keeps its case.
  if (message.find_first_of(".:-_/0123456789") > message.find(' ')) {
    message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  }
  return message.ends_with('.') || message.ends_with("?)") ? message : message + '.';
}

}  // namespace grader::web
