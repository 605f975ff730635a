#include "web/call.hpp"

#include <cctype>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "model/json.hpp"
#include "store/submissions.hpp"
#include "web/http/wire.hpp"

namespace grader::web {
namespace {

Json link_view(const char* label, const char* url, bool current) {
  return {{"label", label}, {"url", url}, {"current", current}};
}

Json frame_view(const Call& call, const std::string& title) {
  const std::string_view path = call.request().path();
  const bool in_admin = call.is_admin() && path.starts_with("/admin");
  Json frame{{"title", title},
             {"path", path},
             {"assets", call.shared.asset_version},
             {"user", call.user_name()},
             {"admin", call.is_admin()},
             {"in_admin", in_admin}};
  frame["links"] = {link_view("Problems", "/", path == "/" || path.starts_with("/problems")),
                    link_view("Submissions", "/submissions", path.starts_with("/submissions")),
                    link_view("Scoreboard", "/scoreboard", path == "/scoreboard")};
  if (call.is_admin()) frame["links"].push_back(link_view("Admin", "/admin", in_admin));
  if (!in_admin) return frame;
  const auto tab = [&](const char* label, const char* url, std::string_view also = "") {
    return link_view(label, url, path.starts_with(url) || path == also);
  };
  frame["tabs"] = {
      link_view("Queue", "/admin", path == "/admin"), tab("All submissions", "/admin/submissions"),
      tab("Problems", "/admin/problems", "/admin/import"),
      tab("Accounts", "/admin/users", "/admin/class"), tab("Activity", "/admin/activity")};
  return frame;
}

template <typename Error>
bool is_a(const std::exception& error) {
  return dynamic_cast<const Error*>(&error) != nullptr;
}

int status_for(const std::exception& error) {
  if (const auto* http = dynamic_cast<const HttpError*>(&error)) return http->status;
  if (is_a<NotFound>(error)) return 404;
  if (is_a<TooLarge>(error)) return 413;
  if (is_a<TooManyUnfinished>(error)) return 429;
  if (is_a<InputError>(error)) return 422;
  return is_a<DiskFull>(error) ? 507 : 500;
}

const char* title_for(int status) {
  if (status == 403) return "Not allowed";
  if (status == 404) return "Not found";
  if (status == 413) return "Too large";
  if (status == 429 || status == 503) return "Try again shortly";
  return status >= 500 ? "The judge has a fault" : "That did not work";
}

bool wants_json(const Request& request) {
  const std::string_view path = request.path();
  return path.starts_with("/api/") || path == "/metrics" || path == "/healthz";
}

}  // namespace

Response json_response(const Json& json, int status) {
  return {.status = status, .type = "application/json", .body = json_line(json) + '\n'};
}

Response redirect(const std::string& path) {
  return {.status = 303, .headers = {{"Location", path}}};
}

Response download(const std::string& filename, std::string type, std::string bytes) {
  const std::string disposition =
      "attachment; filename*=UTF-8''" + url_encoded(preview(filename, 200));
  return {.type = std::move(type),
          .body = std::move(bytes),
          .headers = {{"Content-Disposition", disposition}}};
}

Response page(const Call& call, const std::string& name, const std::string& title, Json view,
              int status) {
  view["page"] = frame_view(call, title);
  return {.status = status,
          .type = "text/html; charset=utf-8",
          .body = call.shared.templates.render(name, view)};
}

Refusal refusal_for(const Call& call, const std::exception& error) {
  const int status = status_for(error);
  if (status == 500 || status == 507) {
    log_warning("{} {}: {}", call.request().method, call.request().path(), error.what());
  }
  if (status == 500 && !call.is_admin()) {
    return {status, "the judge could not do that; its log has the cause"};
  }
  return {status, preview(error.what(), 2000)};
}

Response refusal_response(const Call& call, const Refusal& refusal) {
  if (wants_json(call.request())) {
    Response response = plain_refusal(refusal.status, refusal.message);
    if (refusal.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
    return response;
  }
  if (refusal.status == 401) {
    const bool can_return = call.request().method == "GET" && call.request().target != "/";
    return redirect(can_return ? "/login?next=" + url_encoded(call.request().target) : "/login");
  }
  return page(call, "error", title_for(refusal.status),
              {{"status", refusal.status}, {"error", as_sentence(refusal.message)}},
              refusal.status);
}

std::string as_sentence(std::string message) {
  if (message.empty()) return message;
  // A file's name keeps its case.
  if (message.find_first_of(".:-_") > message.find(' ')) {
    message[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(message[0])));
  }
  return message.ends_with('.') || message.ends_with("?)") ? message : message + '.';
}

}  // namespace grader::web
