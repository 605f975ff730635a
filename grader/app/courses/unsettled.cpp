

#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "store/attempts.hpp"
#include "store/courses.hpp"
#include "store/downloads.hpp"

namespace grader::app {

Unsettled unsettled_in(const Caller& caller, const Gradebook& book) {
  course_for(caller, book.course.id, &EventCapabilities::see_work);
  Unsettled unsettled;
  for (const Assignment& assignment : book.assignments) {
    unsettled.submissions += count_unsettled(caller.database(), assignment.id);
    unsettled.unplaced += list_unplaced(caller.database(), assignment.id).size();
    // Anonymous work has lines only in its assignment's own gradebook.
    if (book.assignments.size() > 1)
      unsettled.unplaced += list_stand_ins(caller.database(), assignment.id).size();
  }
  return unsettled;
}

}  // namespace grader::app
