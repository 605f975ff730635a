#include "app/courses/filling.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "app/courses/courses.hpp"
#include "app/courses/download_facts.hpp"
#include "app/courses/gradebook.hpp"
#include "base/error.hpp"
#include "model/points.hpp"
#include "store/attempts.hpp"
#include "store/courses.hpp"
#include "store/downloads.hpp"

namespace grader::app {
namespace {

/// Works out what is known of each student's grade in one assignment.
class KnownGrades {
 public:
  KnownGrades(const Caller& caller, const Assignment& assignment)
      : caller_(caller),
        assignment_(assignment),
        facts_(download_facts(caller, assignment)),
        authors_(load_authors(caller.database(), assignment.id)),
        is_collected_(load_download(caller.database(), assignment.id).has_value()) {}

  lms::AssignmentGrades all(const Gradebook& book, std::size_t index) const {
    lms::AssignmentGrades known{assignment_.name, assignment_.title, assignment_.max_points(),
                                assignment_accounts(caller_, assignment_)};
    known.sheet_advice = facts_.sheet_advice;
    // Unplaced groups have ids of their own.
    if (facts_.platform == "Moodle" && (facts_.doubt.empty() || facts_.is_anonymous)) {
      known.participants = facts_.ids;
    }
    for (const GradeLine& line : book.lines)
      known.grades[line.student.id] = grade_of(line.assignments.at(index));
    if (facts_.is_anonymous) account_for_anonymity(known);
    if (facts_.platform == "Canvas") leave_unequal_groups(known);
    return known;
  }

 private:
  bool is_due(const Window& window) const {
    // With no due time, it is over once the teacher has collected the work.
    return window.due ? window.is_late(caller_.arrived_at) : is_collected_;
  }

  lms::StudentGrade grade_of(const Standing& row) const {
    const Window window = window_for(assignment_.event, row.person);
    const auto counting =
        std::ranges::count_if(row.cells, [](auto& cell) { return cell.has_value(); });
    lms::StudentGrade grade{
        .points = row.total, .has_work = counting > 0, .is_due = is_due(window)};
    for (const PersonId mate : assignment_.event.participant_of(row.person).people) {
      grade.is_unchecked = grade.is_unchecked || facts_.unchecked.contains(mate);
      if (facts_.unknown.contains(mate)) grade.unknown = facts_.unknown.at(mate);
      const auto author = authors_.find(mate);
      if (author == authors_.end()) continue;
      grade.has_work = true;
      if (author->second) grade.unknown = "a submission has no result yet";
    }
    const auto unmarked = std::ranges::count(row.marks, std::optional<double>());
    grade.has_work = grade.has_work || unmarked < std::ssize(row.marks);
    if (grade.has_work && unmarked > 0) grade.unknown = "its rubric is not all marked";
    // A platform keeps each student's files together. In a plain folder, a stray one is anyone's.
    const bool lacks_work =
        counting == 0 || (facts_.platform.empty() && counting < std::ssize(row.cells));
    if (lacks_work && !facts_.doubt.empty()) grade.unknown = facts_.doubt;
    if (facts_.unknown.contains(row.person)) grade.unknown = facts_.unknown.at(row.person);
    if (!grade.unknown.empty()) return grade;
    if (!window.has_opened(caller_.arrived_at) && counting == 0)
      grade.unknown = "it is not open yet";
    if (!window.due && !grade.is_due && !grade.has_work) {
      grade.unknown = "there is no work yet, and no due time";
    }
    // With no due time, a grade that work has earned is as final as it will be.
    grade.is_due = grade.is_due || !window.due;
    return grade;
  }

  /// Canvas gives the last member's imported grade to the whole group.
  void leave_unequal_groups(lms::AssignmentGrades& known) const {
    for (auto [name, members] : facts_.groups) {
      std::erase_if(members, [&](PersonId member) { return !known.grades.contains(member); });
      const auto differ = [&](PersonId one, PersonId other) {
        return std::is_neq(compare_points(known.grades[one].points, known.grades[other].points));
      };
      if (std::ranges::adjacent_find(members, differ) == members.end()) continue;
      for (const PersonId member : members) {
        known.grades[member].unknown = fmt::format(
            "the points differ within {}, and Canvas would give one grade to all", name);
      }
    }
  }

  /// Any student may be any of the anonymous participants, or one who handed in nothing.
  void account_for_anonymity(lms::AssignmentGrades& known) const {
    lms::StudentGrade absent{.has_work = false,
                             .is_due = is_due(window_for(assignment_.event, PersonId{})),
                             .unknown = facts_.doubt};
    for (const lms::Account& student : known.students) {
      if (student.is_stand_in || student.has_left) continue;
      lms::StudentGrade& grade = known.grades[student.key];
      absent.is_due = absent.is_due && grade.is_due;
      if (grade.has_work) absent.unknown = "it could be a student who has work under their name";
      grade.unknown =
          "its work is anonymous; once the platform shows the names, grade the download again";
    }
    known.absent = absent;
  }

  const Caller& caller_;
  const Assignment& assignment_;
  DownloadFacts facts_;
  std::map<PersonId, bool> authors_;
  bool is_collected_;
};

}  // namespace

lms::FilledSheet fill_in_grades(const Caller& caller, const Gradebook& book, std::string_view bytes,
                                const std::string& file, const lms::FillOptions& options) {
  course_for(caller, book.course.id, &EventCapabilities::see_work);
  if (book.assignments.empty()) throw InputError("{} has no assignments yet", book.course.name);
  std::vector<lms::AssignmentGrades> grades;
  grades.reserve(book.assignments.size());
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const Assignment& assignment = book.assignments[i];
    const KnownGrades known(caller, assignment);
    // Anonymous work has lines only in its assignment's own gradebook.
    grades.push_back(list_stand_ins(caller.database(), assignment.id).empty()
                         ? known.all(book, i)
                         : known.all(gradebook(caller, assignment.id), 0));
  }
  return lms::fill_grade_sheet(bytes, file, grades, options);
}

}  // namespace grader::app
