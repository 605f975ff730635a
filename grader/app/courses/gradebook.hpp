#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Staff get a line for each student, and a student their own.
Gradebook gradebook(const Caller& caller, CourseId course);
Gradebook gradebook(const Caller& caller, EventId assignment);

/// For staff: one student's line.
Gradebook gradebook_of(const Caller& caller, CourseId course, PersonId student);

/// `path` is COURSE or COURSE/NAME.
Gradebook find_gradebook(const Caller& caller, const std::string& path);

struct GradeQuery {
  std::optional<EventId> assignment;  ///< If missing, the whole course.
  std::optional<PersonId> person;     ///< If missing, every student.
  bool released_only = false;
  Timestamp now = Timestamp::max();
};

/// Grades with no check of who asks, so only app/ may call it. Late days tie a course's assignments
/// together, so use this for one assignment's points too, and not make_gradebook().
Gradebook load_gradebook(Database& database, const Course& course, const GradeQuery& query = {});

/// Returns the gradebook as one student may see it, for the course or `only` one assignment.
/// Assignments that have not opened are left out, and sealed exams are graded first and hidden
/// afterwards. `adding` is graded as if it had been handed in for `only`.
Gradebook gradebook_seen_by(const Caller& caller, const Course& course, PersonId student,
                            std::optional<EventId> only = {},
                            const std::optional<Attempt>& adding = {});

/// Why points may not leave the site now.
enum class Withheld { no, own_sitting, unopened, contest, others_sittings };

struct ReleasedPoints {
  PersonId student{};
  /// Missing if it has not opened for them, they have neither work nor marks, or it is withheld.
  std::optional<double> points;
  double max_points = 0;
  Withheld withheld = Withheld::no;
  std::optional<double> earned;  ///< What `points` would be if it were not withheld.
};

/// For each assignment, what each student may be told now, outside the site. An assignment is
/// withheld while anyone can still sit it, and while one of its problems is in a running ICPC
/// contest.
std::map<EventId, std::vector<ReleasedPoints>> released_points(Database& database,
                                                               const Course& course, Timestamp now);

/// What may leave a grade too low.
struct Unsettled {
  int submissions = 0;       ///< They await a result, or were the judge's fault.
  std::size_t unplaced = 0;  ///< Solutions from downloads that belong to no student yet.
};

/// For staff.
Unsettled unsettled_in(const Caller& caller, const Gradebook& book);

}  // namespace grader::app
