#include "app/teaching/regrades.hpp"

#include <cstdint>
#include <optional>
#include <string>

#include "actions/arguments.hpp"
#include "actions/marking.hpp"
#include "actions/subjects.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"
#include "base/time.hpp"
#include "report/json_values.hpp"

namespace grader::actions {
namespace {

/// The operator has no account, so they name the student.
Caller asking_student(const Caller& caller, const Assignment& assignment, const std::string& user) {
  if (!caller.actor.is_operator) return caller;
  if (user.empty()) throw InputError("name the student who asks, with --user");
  return app::as_user(caller, app::member_named(caller, assignment.course.id, user).id);
}

}  // namespace

Values regrade_values(const Regrade& request) {
  return {{{"answer", request.answer}}};
}

Json regrade_json(const Regrade& request) {
  return {{"id", request.id},
          {"assignment", request.event.name},
          {"user", request.user},
          {"submission", request.submission ? Json(*request.submission) : Json()},
          {"comment", request.comment ? Json(*request.comment) : Json()},
          {"comment_text", nullable_text(request.comment_text)},
          {"text", request.text},
          {"asked_at", format_timestamp(request.asked_at)},
          {"answer", nullable_text(request.answer)},
          {"answered_by", nullable_text(request.answered_by)},
          {"answered_at", nullable_time(request.answered_at)}};
}

std::string regrades_url(const Assignment& assignment) {
  return assignment_url(assignment) + "/regrades";
}

Actions regrade_actions() {
  const auto number = number_in_path("ID", "Its number, from `grader regrade list`");
  return {declare(
              {.name = "askRegrade",
               .command = "regrade ask",
               .route = "/courses/{course}/assignments/{assignment}/regrades",
               .summary = "As a student, ask for a regrade or reply to a comment",
               .answer = "Regrade",
               .is_quick = true},
              [](const Caller& caller, const Assignment& assignment, const std::string& words,
                 std::optional<std::int64_t> comment, const std::string& user) {
                const Regrade request = app::ask_regrade(asking_student(caller, assignment, user),
                                                         assignment.id, words, comment);
                return Result{regrade_json(request),
                              fmt::format("Request {} is with the course's staff.", request.id),
                              regrades_url(assignment)};
              },
              assignment_argument(&app::EventCapabilities::hand_in),
              text({"text", "TEXT", "What should be looked at again, and why", {}, true}),
              integer({"comment", "--comment N", "The number of the comment that it replies to"}),
              text({.key = "user",
                    .usage = "--user USER",
                    .help = "The student who asks",
                    .in_api = false})),
          declare(
              {.name = "answerRegrade",
               .command = "regrade answer",
               .route = "/regrades/{id}/answer",
               .summary = "Answer a request, or correct the answer; it changes no points",
               .answer = "Regrade",
               .audience = "For the course's teachers and assistants.",
               .is_quick = true,
               .present =
                   [=](const Caller& caller, const Values& values) {
                     return regrade_values(app::find_regrade(caller, number.read(caller, values)));
                   }},
              [](const Caller& caller, std::int64_t id, const std::string& words) {
                const Regrade request = app::answer_regrade(caller, id, words);
                return Result{regrade_json(request), fmt::format("Request {} is answered.", id),
                              course_url(app::find_course(caller, request.event.course).course) +
                                  "/regrades"};
              },
              number, text({"answer", "TEXT", "The student will read it", {}, true}))};
}

}  // namespace grader::actions
