#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lms/class_list.hpp"
#include "lms/roster.hpp"
#include "model/ids.hpp"

namespace grader::lms {

/// What the judge knows of one student's grade.
struct StudentGrade {
  double points = 0;
  bool has_work = true;       ///< They have points by hand, or a submission of any score.
  bool is_due = true;         ///< Their time is over.
  bool is_unchecked = false;  ///< It came from Moodle without the sheet, so may be late or a draft.
  std::string unknown;        ///< Why the points may be wrong. Empty if they are sure.
};

struct AssignmentGrades {
  std::string name;
  std::string title;
  double maximum = 0;
  std::vector<Account> students;
  std::map<PersonId, StudentGrade> grades;  ///< By Account::key.
  std::string sheet_advice;                 ///< How to grade its download with the sheet.
  std::set<std::string> participants;       ///< The numbers in its downloads from Moodle.
  /// With anonymous marking, the grade of a participant who is in no download.
  std::optional<StudentGrade> absent;
};

struct FillOptions : SheetOptions {
  bool must_scale = false;  ///< Refuse a column that states no maximum.
};

struct FilledSheet {
  std::string bytes;
  std::string encoding;
  int students = 0;                    ///< How many students' rows got a grade.
  std::vector<std::string> unmatched;  ///< All that was left unfilled, each with the reason.
  std::vector<std::string> notes;
};

/// Fills the grades that are known into Moodle's grading worksheet or Canvas's gradebook, and
/// changes nothing else. `options.column` chooses the column for a single assignment. Throws
/// InputError, which names `file`, if it is neither or has no column for the grades.
FilledSheet fill_grade_sheet(std::string_view bytes, const std::string& file,
                             const std::vector<AssignmentGrades>& assignments,
                             const FillOptions& options = {});

}  // namespace grader::lms
