#include "web/responses.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <set>

#include <nlohmann/json.hpp>

#include "actions/subjects.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/teachers.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/sharing.hpp"
#include "app/status.hpp"
#include "app/submissions/scores.hpp"
#include "app/teaching/first_steps.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "judge/judge.hpp"
#include "model/json.hpp"
#include "report/view.hpp"
#include "web/auth/guards.hpp"

namespace grader::web {
namespace {

constexpr std::string_view notice_cookie = "grader_notice";
constexpr std::string_view refusal_cookie = "grader_refusal";

Response redirect_with_cookie(const Call& call, const std::string& path, std::string_view cookie,
                              const std::string& text) {
  Response response = redirect(path);
  response.headers["Set-Cookie"] = cookie_header(
      call.config(), cookie, url_encoded(preview(text, 1000)), std::chrono::minutes(1));
  return response;
}

Json link_view(const char* label, const char* url, bool current) {
  return {{"label", label}, {"url", url}, {"current", current}};
}

Json first_steps_view(const Call& call) {
  const std::optional<app::FirstSteps> steps = app::first_steps(call.caller());
  if (!steps) return {};
  Json view{{"has_students", steps->has_students}, {"has_problem", steps->has_problem}};
  if (!steps->course) return view;
  view["course_name"] = steps->course->name;
  view["course_url"] = actions::course_url(*steps->course);
  return view;
}

Json exam_bar_view(const Call& call, const app::RunningExam& exam) {
  return {{"title", exam.assignment.title},
          {"url", actions::assignment_url(exam.assignment)},
          {"until", format_instant(exam.ends)},
          {"now", format_instant(call.backend->judge().clock.now())},
          {"end", time_view(exam.ends, exam.assignment.course.calendar.zone)}};
}

Json frame_view(const Call& call, const std::string& title) {
  const std::string_view path = call.request().path();
  const bool in_admin = call.is_admin() && path.starts_with("/admin");
  Json frame{{"title", title},
             {"path", path},
             {"assets", call.shared.asset_version},
             {"user", call.user_name()},
             {"admin", call.is_admin()},
             {"in_admin", in_admin},
             {"demo", call.config().server.is_demo}};
  frame["links"] = {link_view("Problems", "/", path == "/" || path.starts_with("/problems")),
                    link_view("Submissions", "/submissions", path.starts_with("/submissions"))};
  if (call.backend != nullptr && call.actor.user) {
    if (const auto exam = app::running_exam(call.caller())) {
      frame["exam"] = exam_bar_view(call, *exam);
      return frame;
    }
    const std::vector<Membership> courses = app::visible_courses(call.caller());
    const bool is_staff =
        std::ranges::any_of(courses, [](const auto& one) { return app::capabilities(one).mark; });
    if (is_staff) frame["links"][0]["label"] = "Home";
    if (call.is_admin() || !courses.empty()) {
      frame["links"].push_back(link_view("Courses", "/courses", path.starts_with("/courses")));
    }
    if (app::has_contests(call.caller())) {
      frame["links"].push_back(link_view(
          "Contests", "/contests",
          path.starts_with("/contests") || path == "/season" || path.starts_with("/new-contest")));
    }
    // A course's staff reach it from the practice problems on their first page.
    if (app::has_scoreboard(call.caller()) && (!is_staff || call.is_admin())) {
      frame["links"].push_back(link_view("Scoreboard", "/scoreboard", path == "/scoreboard"));
    }
  }
  if (call.is_admin()) {
    frame["links"].push_back(link_view("Admin", "/admin", in_admin));
    frame["damaged"] = call.backend != nullptr && app::is_database_damaged(call.caller());
  } else if (call.backend != nullptr && call.actor.user &&
             (app::is_teacher(call.caller()) || app::owns_problems(call.caller()))) {
    frame["links"].push_back(
        link_view("Your problems", "/admin/problems", path.starts_with("/admin")));
  }
  if (call.backend != nullptr) {
    if (path == "/" || path == "/admin/users" || path.starts_with("/courses/")) {
      frame["first_steps"] = first_steps_view(call);
    }
    for (const Catalog::Mistake& mistake : app::problem_mistakes(call.caller())) {
      frame["mistakes"].push_back({{"problem", mistake.problem},
                                   {"message", mistake.message},
                                   {"in_use", mistake.has_good_version}});
    }
  }
  if (!in_admin) return frame;
  const auto tab = [&](const char* label, const char* url,
                       const std::set<std::string_view>& also = {}) {
    return link_view(label, url, path.starts_with(url) || also.contains(path));
  };
  frame["tabs"] = {link_view("Overview", "/admin", path == "/admin"),
                   tab("Accounts", "/admin/users", {"/admin/class"}),
                   tab("Problems", "/admin/problems", {"/admin/import", "/admin/new-problem"}),
                   tab("All submissions", "/admin/submissions"),
                   tab("Activity", "/admin/activity"),
                   tab("Audit log", "/admin/audit"),
                   tab("Platforms", "/admin/platforms")};
  return frame;
}

}  // namespace

Response json_response(const Json& json, int status) {
  return {.status = status, .type = "application/json", .body = json_line(json) + '\n'};
}

Response redirect(const std::string& path) {
  return {.status = 303, .headers = {{"Location", path}}};
}

Response redirect_with_notice(const Call& call, const std::string& path,
                              const std::string& notice) {
  return redirect_with_cookie(call, path, notice_cookie, notice);
}

Response log_in_after_refusal(const Call& call, const std::string& cause) {
  return redirect_with_cookie(call, "/login", refusal_cookie, cause);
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
  Response response{.status = status, .type = "text/html; charset=utf-8"};
  const bool is_get = call.request().method == "GET";
  const bool asks_for_login = call.request().path() == "/login";
  const std::string_view cookie = asks_for_login ? refusal_cookie : notice_cookie;
  const std::string news = cookie_of(call.request(), cookie_name(call.config(), cookie));
  if (!news.empty()) {
    if (is_get) view[asks_for_login ? "error" : "notice"] = url_decoded(news);
    response.headers["Set-Cookie"] = cookie_header(call.config(), cookie, "", {});
  }
  view["page"]["refused"] = view.contains("error") && (!is_get || asks_for_login);
  response.body = call.shared.templates.render(name, view);
  // A page may show a refusal inside its form, which someone's change has taken off the page.
  if (view["page"]["refused"] && response.body.find(R"(role="alert")") == std::string::npos) {
    view["page"]["error_on_top"] = true;
    response.body = call.shared.templates.render(name, view);
  }
  return response;
}

}  // namespace grader::web
