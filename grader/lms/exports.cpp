#include "lms/exports.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::string heading_key(std::string_view heading) {
  return letters_of(heading.substr(0, heading.find('(')));
}

/// "Participant " of "Participant 4711". Empty unless the cell is a word and then a number.
std::string participant_word(const std::string& cell) {
  const std::size_t digit = cell.find_first_of(decimal_digits);
  const bool fits = digit != std::string::npos && whole_number(cell.substr(digit));
  return fits ? cell.substr(0, digit) : "";
}

/// The grade stands before the maximum, which is the same number in every row.
std::optional<std::size_t> worksheet_grade_column(const Export& table) {
  std::vector<const SheetRow*> students;
  for (const SheetRow& row : table.rows) {
    if (!table.id_in(row).empty()) students.push_back(&row);
  }
  const auto is_maximum = [&](std::size_t column) {
    std::optional<double> maximum;
    for (const SheetRow* row : students) {
      const auto value = cell_number(row->cell(column));
      const std::string grade = row->cell(column - 1);
      if (value.value_or(0) <= 0 || (maximum && value != maximum)) return false;
      if (!grade.empty() && grade != "-" && !cell_number(grade)) return false;
      maximum = value;
    }
    return true;
  };
  for (std::size_t column = table.headings.cells.size() - 1; column > table.id + 2; --column) {
    if (is_maximum(column)) return column - 1;
  }
  return std::nullopt;
}

bool read_as_worksheet(Export& table) {
  const std::vector<std::string>& cells = table.headings.cells;
  const auto identifier = find_column(table.headings, "identifier");
  table.id = identifier.value_or(
      std::ranges::find_if(cells, [](auto& cell) { return !cell.empty(); }) - cells.begin());
  const std::string word = participant_word(table.rows.front().cell(table.id));
  if (word.empty() || !participant_word(cells[table.id]).empty()) return false;
  table.name = find_column(table.headings, "fullname");
  if (identifier && letters_of(word) == "participant") {
    table.grade = find_column(table.headings, "grade");
    table.maximum = find_column(table.headings, "maximumgrade");
    return true;
  }
  table.grade = worksheet_grade_column(table);
  if (table.grade) table.maximum = *table.grade + 1;
  // A list of logins such as s1 and s2 may hold marks too, but not the dates that follow Moodle's.
  if (!table.grade || letters_of(word).size() < 5 ||
      table.headings.cells.size() < *table.grade + 4) {
    return false;
  }
  // Without names, only the status lies between the identifier and the grade.
  if (!table.name && *table.grade > table.id + 2) table.name = table.id + 1;
  return true;
}

/// Finds the status by its heading or, in other languages, as the column after those that say who
/// someone is.
std::optional<std::size_t> status_column(const Export& table) {
  if (const auto named = find_column(table.headings, "status statut estado stato")) return named;
  const std::size_t next = table.email.value_or(table.name.value_or(table.id)) + 1;
  return next < table.grade && next != find_column(table.headings, "group") ? std::optional(next)
                                                                            : std::nullopt;
}

bool read_as_gradebook(Export& table) {
  table.name = find_column(table.headings, "student");
  const auto id = find_column(table.headings, "id");
  if (!id || !find_column(table.headings, "section sisuserid sisloginid")) return false;
  // A teacher's own list may have "Last name", "ID" and "Section" too, but spells them with spaces.
  const auto last_name = find_column(table.headings, "lastname");
  if (!table.name && last_name &&
      (table.headings.cell(last_name) == "LastName" || find_column(table.headings, "sisloginid"))) {
    table.name = last_name;
    table.first_name = find_column(table.headings, "firstname");
  }
  if (!table.name) return false;
  table.kind = Export::Kind::canvas_gradebook;
  table.id = *id;
  table.login = find_column(table.headings, "sisloginid");
  return true;
}

}  // namespace

std::optional<std::size_t> find_column(const SheetRow& row, std::string_view headings) {
  std::vector<std::string> keys(std::min(row.cells.size(), most_sheet_columns));
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = heading_key(row.cells[i]);
  for (const std::string& heading : words_of(headings)) {
    const std::string key = heading_key(heading);
    const auto found = std::ranges::find(keys, key);
    if (found != keys.end() && !key.empty()) return found - keys.begin();
  }
  return std::nullopt;
}

std::optional<std::size_t> email_column(const SheetRow& headings,
                                        const std::vector<SheetRow>& rows) {
  if (const auto named = find_column(headings, "email emailaddress mail")) return named;
  std::vector<std::size_t> addresses(headings.cells.size());
  for (const SheetRow& row : rows) {
    for (std::size_t i = 0; i < std::min(row.cells.size(), addresses.size()); ++i) {
      if (row.cells[i].find('@') != std::string::npos) ++addresses[i];
    }
  }
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    if (addresses[i] * 2 > rows.size() && canvas_title(headings.cells[i]).empty()) return i;
  }
  return std::nullopt;
}

std::string canvas_title(const std::string& heading) {
  const std::size_t bracket = heading.rfind(" (");
  const bool numbered = bracket != std::string::npos && heading.ends_with(')') &&
                        whole_number(heading.substr(bracket + 2, heading.size() - bracket - 3));
  return numbered ? heading.substr(0, bracket) : "";
}

std::string Export::id_in(const SheetRow& row) const {
  const std::string cell = row.cell(id);
  const std::string word = participant_word(cell);
  if (kind == Kind::moodle_worksheet) return word.empty() ? "" : cell.substr(word.size());
  return row.id(id);
}

std::string Export::name_in(const SheetRow& row) const {
  std::string cell = row.cell(name.value_or(id));
  if (first_name) return std::string(trimmed(row.cell(first_name) + " " + cell));
  const std::size_t comma = cell.find(", ");
  if (kind == Kind::moodle_worksheet || comma == std::string::npos) return cell;
  return cell.substr(comma + 2) + " " + cell.substr(0, comma);
}

bool Export::is_student(const SheetRow& row) const {
  if (is_test_student(row) || states_maximums(row) || row.cells == headings.cells) return false;
  return !id_in(row).empty() || (name && !row.cell(name).empty());
}

Identity Export::student_in(const SheetRow& row) const {
  return {name ? name_in(row) : "", row.id(login), id_in(row), row.cell(email)};
}

bool Export::dates_work(const SheetRow& row) const {
  // It follows the maximum and one or two columns of words, and is "-" if there is no work.
  for (std::size_t i = maximum.value_or(row.cells.size()) + 2; i < row.cells.size(); ++i) {
    if (row.cells[i] == "-") break;
    if (row.cells[i].find_first_of(decimal_digits) != std::string::npos) return true;
  }
  return false;
}

bool Export::is_test_student(const SheetRow& row) const {
  return kind == Kind::canvas_gradebook && name_in(row) == "Test Student";
}

bool Export::states_maximums(const SheetRow& row) const {
  return letters_of(row.cell(name)) == "pointspossible";
}

bool Export::takes_grades(std::size_t column) const {
  if (kind == Kind::moodle_worksheet) {
    return grade ? column == grade : column != id && column != name && column != email;
  }
  if (!canvas_title(headings.cells[column]).empty()) return true;
  // Canvas makes a new assignment of a column that was added with its points possible.
  return cell_number(maximums.cell(column)).has_value();
}

std::optional<Export> find_export(std::string_view text) {
  for (const char delimiter : {',', ';', '\t'}) {
    std::vector<SheetRow> titles;
    std::vector<SheetRow> rows = parse_sheet(text, delimiter);
    while (rows.size() > 1 && titles.size() < rows_searched_for_headings) {
      Export table{.delimiter = delimiter, .headings = std::move(rows.front())};
      rows.erase(rows.begin());
      table.rows.swap(rows);
      if (table.headings.filled() < 3 || (!read_as_gradebook(table) && !read_as_worksheet(table))) {
        titles.push_back(std::move(table.headings));
        table.rows.swap(rows);
        continue;
      }
      require_table_size(table.headings, table.rows.size());
      table.titles.swap(titles);
      table.email = email_column(table.headings, table.rows);
      if (table.kind == Export::Kind::moodle_worksheet) table.status = status_column(table);
      const auto maximums =
          std::ranges::find_if(table.rows, [&](auto& row) { return table.states_maximums(row); });
      if (maximums != table.rows.end()) table.maximums = *maximums;
      return table;
    }
  }
  return std::nullopt;
}

}  // namespace grader::lms
