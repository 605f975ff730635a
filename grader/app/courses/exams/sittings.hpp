#pragma once

// A timed exam is an assignment with a duration. A sitting is one student's time at it.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Where one student stands in an exam.
struct Candidate {
  enum class State { not_started, sitting, finished };

  Member student;
  State state = State::not_started;
  Sitting sitting;                ///< Before the start, only its time factor is set.
  std::optional<Timestamp> ends;  ///< Missing until they have started.
  Duration time{};                ///< How long they have, unless the due time cuts it short.
};

/// Staff get every student, or those of a section. A student gets only their own entry. Throws
/// unless the assignment is an exam.
std::vector<Candidate> candidates_in(const Caller& caller, const Assignment& exam,
                                     const std::string& section = "");

/// How long the student would have if they started at `now`. The due time may cut it short.
Duration time_on_starting(const Assignment& exam, const Candidate& candidate, Timestamp now);

/// Throws Forbidden unless the exam may be sat from the caller's address.
void require_exam_address(const Caller& caller, const Assignment& exam);

// A student may start and finish their own exam, and a teacher anyone's. Starting a running exam or
// finishing a finished one does nothing.

Candidate start_exam(const Caller& caller, EventId id, PersonId student);
Candidate finish_exam(const Caller& caller, EventId id, PersonId student);

/// Sets the time that is added to a sitting, and reopens it if the student finished early.
Candidate set_extra_time(const Caller& caller, EventId id, PersonId student, Duration extra);

/// Takes the start back. The work stays, and counts.
Candidate reset_sitting(const Caller& caller, EventId id, PersonId student);

/// Multiplies the student's time in the exams that they start from now on. One that they are
/// sitting is lengthened too, but never shortened.
void accommodate(const Caller& caller, CourseId course, PersonId student, double factor);

}  // namespace grader::app
