#pragma once

// While a student sits an exam, nothing else exists for them: no other course, assignment, contest
// or problem, none of their earlier submissions and drafts, and no runs. That goes by the account,
// so it holds for each of its sessions and tokens. Outside their sitting it is the other way round:
// the exam is sealed, so that they can show nothing of it to those who have yet to finish.

#include <optional>
#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

struct RunningExam {
  Assignment assignment;
  Timestamp started{};
  Timestamp ends{};
};

/// Returns the exam that the caller is sitting at the time of the request.
std::optional<RunningExam> running_exam(const Caller& caller);

/// Throws Forbidden if the caller is sitting an exam.
void require_no_exam(const Caller& caller);

/// Whether even the last to start, with the most time, would have finished.
bool is_exam_over(const Caller& caller, const Assignment& exam);

/// Whether the assignment is an exam whose problems, and the student's own work on them, are hidden
/// from the student. If they took part, that ends when the exam is over. If they missed it, they
/// may yet be given another day, so it lasts until the marks are released.
bool is_sealed(const Caller& caller, const Assignment& assignment, PersonId student);

/// Returns an exam with this problem that the caller has sat, if it is now sealed.
std::optional<Assignment> sealed_exam_with(const Caller& caller, const std::string& problem);

/// Throws Forbidden, and says when the sealed exam opens to the caller.
[[noreturn]] void refuse_sealed(const Caller& caller, const Assignment& exam);

}  // namespace grader::app
