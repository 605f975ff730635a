#include "lms/grade_sheet.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/exports.hpp"
#include "lms/grade_columns.hpp"
#include "lms/submission_sheet.hpp"

namespace grader::lms {
namespace {

class SheetFiller {
 public:
  SheetFiller(const Export& table, const FillOptions& options, FilledSheet& result)
      : table_(table),
        options_(options),
        result_(result),
        can_change_(find_column(table.headings, "gradecanbechanged")) {
    for (const SheetRow& row : table_.rows) {
      row.require_closed_quotes();
      if (!table_.is_student(row)) continue;
      rows_.push_back(&row);
      people_.push_back(table_.student_in(row));
    }
  }

  /// In the file's order.
  std::vector<CellChange> changes(const std::vector<AssignmentGrades>& assignments) {
    for (const GradeColumn& column : find_grade_columns(table_, assignments, options_, result_)) {
      refuse_other_worksheet(*column.assignment);
      fill(column);
    }
    std::ranges::sort(changes_, {},
                      [](auto& change) { return std::tie(change.row, change.column); });
    std::set<int> filled;
    for (const CellChange& change : changes_) filled.insert(change.row);
    result_.students = static_cast<int>(filled.size());
    return std::move(changes_);
  }

 private:
  using Status = SheetEntry::Status;

  bool is_worksheet() const { return table_.kind == Export::Kind::moodle_worksheet; }

  /// A worksheet does not name its assignment, but its numbers are that assignment's alone.
  void refuse_other_worksheet(const AssignmentGrades& assignment) const {
    const auto is_known = [&](const Identity& one) {
      return assignment.participants.contains(one.id);
    };
    if (!is_worksheet() || !options_.column.empty() || assignment.participants.empty() ||
        std::ranges::any_of(people_, is_known)) {
      return;
    }
    throw InputError(
        "none of its participant numbers is in the download for {}, so it is another assignment's "
        "worksheet; to fill it all the same, choose the column \"{}\"",
        assignment.name, table_.headings.cell(table_.grade));
  }

  /// Adds the line unless it has been said. Every column of a gradebook would repeat it.
  void say_once(std::vector<std::string>& lines, const std::string& line) {
    if (said_.insert(line).second) lines.push_back(line);
  }

  void fill(const GradeColumn& column) {
    const AssignmentGrades& assignment = *column.assignment;
    const Roster roster(assignment.students);
    const std::vector<Match> matches = match_people(
        people_, roster, is_worksheet() ? OtherIds::may_be_renumbered : OtherIds::are_other_people);
    std::map<std::string, std::vector<std::string>> left;
    std::set<const Account*> found;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Match& match = matches[i];
      const std::string row = fmt::format("Row {}, {},", rows_[i]->number, people_[i].shown());
      const StudentGrade* grade = nullptr;
      if (match.account != nullptr && assignment.grades.contains(match.account->key)) {
        found.insert(match.account);
        grade = &assignment.grades.at(match.account->key);
        if (!match.doubt.empty()) {
          say_once(result_.notes,
                   fmt::format("{} is taken for {} {}.", row, match.account->user, match.doubt));
        }
      } else if (assignment.absent && !table_.name &&
                 !assignment.participants.contains(people_[i].id)) {
        grade = &*assignment.absent;
      } else {
        say_once(result_.unmatched, fmt::format("{} was left as it is: {}.", row, match.doubt));
        continue;
      }
      const std::string who = match.account != nullptr ? match.account->user : people_[i].shown();
      const std::string reason = fill_cell(*rows_[i], column, *grade, who);
      if (!reason.empty()) left[reason].push_back(who);
    }
    for (const auto& [reason, students] : left) {
      result_.unmatched.push_back(fmt::format("{} was left as it is for {}: {}.", assignment.name,
                                              join(students, ", "), reason));
    }
    for (const Account& student : roster.accounts()) {
      // With anonymous marking, either the rows or the work are not under the students' names.
      const bool is_expected =
          student.is_stand_in ? !table_.name : table_.name || !assignment.absent;
      if (found.contains(&student) || student.has_left || !is_expected) continue;
      say_once(result_.unmatched, fmt::format("The student {} has no row.", student.user));
    }
  }

  /// Why the sheet's own account of the work speaks against the grade. Empty if it does not.
  std::string conflict_with_status(const SheetRow& row, const StudentGrade& grade,
                                   const std::string& advice) const {
    SheetEntry entry;
    const std::string status = row.cell(table_.status);
    read_status(status, entry);
    const bool is_on_time = entry.status == Status::submitted && !entry.late_by;
    if (grade.is_unchecked && entry.status != Status::unsaid && !is_on_time) {
      return fmt::format("the sheet says \"{}\"; {}", entry.status_text, advice);
    }
    if (grade.has_work) return "";
    if (entry.status == Status::submitted ||
        (entry.status == Status::unclear && table_.dates_work(row))) {
      return "the sheet shows work that has not been graded here; " + advice;
    }
    const bool has_time = entry.has_extension && status.find("overdue") == std::string::npos;
    return has_time ? "the sheet shows an extension" : "";
  }

  /// Returns why the cell was left, unless it was filled or takes no grade.
  std::string fill_cell(const SheetRow& row, const GradeColumn& column, const StudentGrade& grade,
                        const std::string& who) {
    const AssignmentGrades& assignment = *column.assignment;
    const std::string before = row.cell(column.index);
    const std::optional<double> had = cell_number(before);
    if (lowercase(before) == "ex") {
      result_.notes.push_back(fmt::format("{} stays excused from {}.", who, assignment.name));
      return "";
    }
    if (!grade.unknown.empty()) return grade.unknown;
    if (!had && !before.empty() && before != "-") {
      return fmt::format("the cell holds \"{}\", which is no number", preview(before, 40));
    }
    if (auto why = conflict_with_status(row, grade, assignment.sheet_advice); !why.empty())
      return why;
    if (row.cell(can_change_) == "No") return "Moodle has locked the grade";

    const std::string text = column.text_of(grade.points);
    const double value = cell_number(text).value_or(0);
    if (value == 0 && !grade.is_due) return "it is not due yet";
    if (value == 0 && had.value_or(0) != 0) return "a zero would replace the grade in the sheet";
    if (is_worksheet() && (value > column.maximum || value < 0)) {
      return "Moodle takes only points from 0 to the maximum";
    }
    if (had && *had != value) {
      result_.notes.push_back(
          fmt::format("{} had {} for {}, and now has {}.", who, before, assignment.name, text));
    }
    if (!grade.is_due && value < column.maximum) {
      say_once(result_.notes,
               fmt::format("{} is not due for everyone yet, so points may rise.", assignment.name));
    }
    changes_.push_back({row.number, column.index, text});
    return "";
  }

  const Export& table_;
  const FillOptions& options_;
  FilledSheet& result_;
  std::optional<std::size_t> can_change_;
  std::vector<const SheetRow*> rows_;
  std::vector<Identity> people_;  ///< One for each of `rows_`.
  std::vector<CellChange> changes_;
  std::set<std::string> said_;
};

}  // namespace

FilledSheet fill_grade_sheet(std::string_view bytes, const std::string& file,
                             const std::vector<AssignmentGrades>& assignments,
                             const FillOptions& options) {
  if (std::ssize(bytes) > sheet_limit) {
    throw TooLarge("{}: a sheet may have at most {}", file, format_bytes(sheet_limit));
  }
  try {
    const auto [text, encoding] = decode_sheet(bytes, options.encoding);
    const std::optional<Export> table = find_export(text);
    if (!table) {
      throw InputError(
          "it is neither Moodle's grading worksheet nor Canvas's gradebook, or it lists no "
          "students; export one of those as CSV");
    }
    FilledSheet result{.encoding = encoding};
    const auto changes = SheetFiller(*table, options, result).changes(assignments);
    result.bytes = with_cells(bytes, encoding, table->delimiter, changes);
    for (auto* lines : {&result.notes, &result.unmatched}) {
      std::ranges::transform(*lines, lines->begin(), harmless_line);
    }
    return result;
  } catch (const InputError& error) {
    throw InputError("{}: {}", file, harmless_line(error.what()));
  }
}

}  // namespace grader::lms
