#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lms/class_list.hpp"
#include "lms/sheet.hpp"

// The tables that Moodle and Canvas export, and take back with grades in them.
namespace grader::lms {

/// The first column with one of `headings`, which are separated by spaces and tried in turn.
/// "First name:" and "first_name (required)" both have the heading "firstname".
std::optional<std::size_t> find_column(const SheetRow& row, std::string_view headings);

/// The column of e-mail addresses, by its heading or else by its cells.
std::optional<std::size_t> email_column(const SheetRow& headings,
                                        const std::vector<SheetRow>& rows);

/// "Loops" of Canvas's "Loops (4711)". Empty for a column that is no assignment's.
std::string canvas_title(const std::string& heading);

struct Export {
  enum class Kind { moodle_worksheet, canvas_gradebook };

  Kind kind = Kind::moodle_worksheet;
  char delimiter = ',';
  std::vector<SheetRow> titles;  ///< The rows above the headings.
  SheetRow headings;
  std::vector<SheetRow> rows;
  std::size_t id = 0;
  std::optional<std::size_t> name;        ///< None in a worksheet for anonymous marking.
  std::optional<std::size_t> first_name;  ///< If Canvas has split the names, `name` is the last.
  std::optional<std::size_t> login;
  std::optional<std::size_t> email;
  std::optional<std::size_t> grade;  ///< In a worksheet, like the next two.
  std::optional<std::size_t> maximum;
  std::optional<std::size_t> status;
  SheetRow maximums;  ///< The first of `rows` that states_maximums(). With none, it has no cells.

  /// The number that the platform's downloads carry. Empty in a row that is no student's.
  std::string id_in(const SheetRow& row) const;
  /// Returns the row's full name, with the first name first.
  std::string name_in(const SheetRow& row) const;
  /// False for the rows of headings, maximums and totals, and for the test student's.
  bool is_student(const SheetRow& row) const;
  Identity student_in(const SheetRow& row) const;
  /// Whether a worksheet gives a time at which the student last changed their work.
  bool dates_work(const SheetRow& row) const;
  /// Whether the row is Canvas's test student, through whom teachers see a course as students do.
  bool is_test_student(const SheetRow& row) const;
  /// Whether the row is Canvas's "Points Possible".
  bool states_maximums(const SheetRow& row) const;
  /// Whether the platform reads grades from the column.
  bool takes_grades(std::size_t column) const;
};

/// Returns the table if Moodle or Canvas exported the text. Moodle's headings are in the teacher's
/// language, so its worksheet is recognised by its cells. Throws TooLarge as require_table_size()
/// does.
std::optional<Export> find_export(std::string_view text);

}  // namespace grader::lms
