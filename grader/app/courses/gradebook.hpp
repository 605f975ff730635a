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

/// Of COURSE or COURSE/NAME.
Gradebook find_gradebook(const Caller& caller, const std::string& path);

struct GradeQuery {
  std::optional<EventId> assignment;  ///< Else the whole course.
  std::optional<PersonId> person;     ///< Else every student.
  bool released_only = false;
  Timestamp now = Timestamp::max();
};

/// Whoever asks: for the files of app/ alone. Late days tie a course's assignments together, so
/// this, and not make_gradebook() on one of them, gives the points for one.
Gradebook load_gradebook(Database& database, const Course& course, const GradeQuery& query = {});

/// As one student may see it, of the course or `only` one assignment, which is left out if it has
/// not opened. `adding` is graded as if it had been handed in for that one.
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
  std::size_t unplaced = 0;  ///< Solutions from downloads.
};

/// For staff.
Unsettled unsettled_in(const Caller& caller, const Gradebook& book);

}  // namespace grader::app
