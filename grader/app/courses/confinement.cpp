#include "app/courses/confinement.hpp"

#include "app/permissions.hpp"

namespace grader::app {

std::optional<RunningExam> running_exam(const Caller& /*caller*/) {
  return std::nullopt;
}

void require_no_exam(const Caller& caller) {
  if (const auto exam = running_exam(caller))
    throw Forbidden("that is closed to you until you have finished {}", exam->assignment.title);
}

}  // namespace grader::app
