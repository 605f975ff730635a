#include "app/courses/teachers.hpp"

#include <algorithm>

#include "app/capabilities.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"

namespace grader::app {

bool is_teacher(const Caller& caller) {
  const auto may_change = [](const Membership& one) { return capabilities(one).change; };
  return is_admin(caller.actor) ||
         (caller.actor.user && std::ranges::any_of(visible_courses(caller), may_change));
}

void require_teacher(const Caller& caller) {
  require_known(caller.actor);
  if (!is_teacher(caller)) throw Forbidden("only a teacher or an admin may do that");
}

}  // namespace grader::app
