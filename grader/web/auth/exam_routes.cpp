#include "web/auth/exam_routes.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "app/courses/confinement.hpp"
#include "app/courses/exams/sittings.hpp"

namespace grader::web {
namespace {

/// Whether the route stays open during an exam. In these routes, app/ shows only the exam's own
/// problems and submissions.
bool serves_exam(std::string_view pattern) {
  constexpr std::array whole{"/",         "/courses",  "/courses/{}", "/courses/{}/assignments/{}",
                             "/problems", "/languages"};
  constexpr std::array starts{"/submissions", "/courses/{}/assignments/{}/sittings"};
  constexpr std::string_view api = "/api/v1";
  if (pattern.starts_with("/problems/{}")) return true;
  if (pattern.starts_with(api)) pattern.remove_prefix(api.size());
  return std::ranges::count(whole, pattern) > 0 ||
         std::ranges::any_of(starts, [&](const char* start) { return pattern.starts_with(start); });
}

}  // namespace

void confine_to_exam(const Call& call, const Route& route) {
  if (route.access != Audience::user || route.pattern == "/logout") return;
  const app::Caller caller = call.caller();
  const auto exam = app::running_exam(caller);
  if (!exam) return;
  app::require_exam_address(caller, exam->assignment);
  if (!serves_exam(route.pattern)) app::require_no_exam(caller);
}

}  // namespace grader::web
