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

/// The exam that the caller is sitting at the time of the request.
std::optional<RunningExam> running_exam(const Caller& caller);

/// Throws Forbidden if there is one.
void require_no_exam(const Caller& caller);

/// Whether even the last to start, with the most time, would have finished.
bool is_exam_over(const Caller& caller, const Assignment& exam);

/// Whether it is an exam whose problems, and the student's own work on them, are kept from the
/// student. That ends when it is over. One who missed it may yet be given another day, and so
/// also waits for the marks to be released.
bool is_sealed(const Caller& caller, const Assignment& assignment, PersonId student);

/// An exam with this problem that the caller has sat, and that is sealed again.
std::optional<Assignment> sealed_exam_with(const Caller& caller, const std::string& problem);

/// Throws Forbidden, and says when the sealed exam opens to the caller.
[[noreturn]] void refuse_sealed(const Caller& caller, const Assignment& exam);

}  // namespace grader::app
