#include "lms/list_table.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

// The most telling first.
constexpr std::string_view login_headings =
    "username user login loginid sisloginid userid handle account benutzername identifiant usuario "
    "логин 用户名";
constexpr std::string_view name_headings =
    "fullname studentname pupilname name names student students pupil nom nomcomplet "
    "nombrecompleto nome naam фио 姓名 氏名 名前 이름";
constexpr std::string_view first_name_headings =
    "firstname givenname forename first vorname prenom nombre voornaam имя";
constexpr std::string_view last_name_headings =
    "lastname familyname surname last nachname nomdefamille apellido apellidos achternaam cognome "
    "фамилия";
constexpr std::string_view id_headings =
    "lmsid externalid orgdefinedid idnumber studentid studentnumber matrikelnummer idnummer "
    "numerodidentification sisuserid identifier id";

std::vector<std::size_t> name_columns(const SheetRow& row) {
  const auto first = find_column(row, first_name_headings);
  const auto last = find_column(row, last_name_headings);
  const auto name = find_column(row, name_headings);
  // Beside "Vorname" or "Prénom", a plain "Name" or "Nom" is the last name.
  if (first && last) return {*first, *last};
  if (first && name) return {*first, *name};
  if (name && last) return {*name, *last};
  for (const auto& only : {name, first, last}) {
    if (only) return {*only};
  }
  return {};
}

std::optional<std::size_t> chosen_column(const SheetRow& row, const std::string& chosen) {
  return find_column(row, letters_of(chosen.substr(0, chosen.find('('))));
}

/// The table's columns, if `row` holds its headings.
std::optional<ListTable> columns_under(const SheetRow& row, const std::string& chosen) {
  ListTable table{
      .login = chosen.empty() ? find_column(row, login_headings) : chosen_column(row, chosen),
      .name = name_columns(row),
      .id = find_column(row, id_headings),
      .email = email_column(row, {})};
  if (chosen.empty() ? table.naming_columns().empty() : !table.login) return std::nullopt;
  // Choosing the column of full names does not make them logins.
  if (table.login && std::ranges::count(table.name, *table.login) > 0) {
    table.name = {*table.login};
    table.login.reset();
  }
  return table;
}

/// The widest row of headings, with any delimiter: a title above the table may look like one too.
std::optional<ListTable> table_with_headings(std::string_view text, const std::string& chosen) {
  std::optional<ListTable> best;
  std::pair<std::size_t, std::size_t> best_width;
  for (const char delimiter : delimiters) {
    std::vector<SheetRow> rows = parse_sheet(text, delimiter);
    auto headings = rows.end();
    for (std::size_t i = 0; i < std::min(rows.size(), rows_searched_for_headings); ++i) {
      const std::pair width(rows[i].filled(), rows[i].cells.size());
      auto table = width > best_width ? columns_under(rows[i], chosen) : std::nullopt;
      if (!table) continue;
      headings = rows.begin() + static_cast<std::ptrdiff_t>(i);
      best = std::move(table);
      best_width = width;
    }
    if (!best || headings == rows.end()) continue;
    best->titles = {rows.begin(), headings};
    best->headings = *headings;
    best->rows.assign(std::move_iterator(headings + 1), std::move_iterator(rows.end()));
    best->email = email_column(*headings, best->rows);
  }
  return best;
}

std::optional<ListTable> exported_table(std::string_view text, const std::string& chosen) {
  const std::optional<Export> found = find_export(text);
  if (!found) return std::nullopt;
  const auto login = chosen.empty() ? found->login : chosen_column(found->headings, chosen);
  if (!chosen.empty() && !login) return std::nullopt;
  std::vector name{found->name.value_or(found->id)};
  if (found->first_name) name.insert(name.begin(), *found->first_name);
  return ListTable{.titles = found->titles,
                   .headings = found->headings,
                   .rows = found->rows,
                   .login = login == found->name ? std::nullopt : login,
                   .name = name,
                   .id = found->id,
                   .email = found->email,
                   .exported = found};
}

/// The rows under the delimiter that splits the most of them.
std::vector<SheetRow> rows_without_headings(std::string_view text) {
  std::vector<SheetRow> best = parse_sheet(text, no_delimiter);
  std::ptrdiff_t most_split = 0;
  for (const char delimiter : {'\t', ';', ','}) {
    std::vector<SheetRow> rows = parse_sheet(text, delimiter);
    const auto split = std::ranges::count_if(rows, [](auto& row) { return row.cells.size() > 1; });
    if (split <= most_split) continue;
    best = std::move(rows);
    most_split = split;
  }
  return best;
}

}  // namespace

std::vector<std::size_t> ListTable::naming_columns() const {
  std::vector<std::size_t> columns = name;
  if (login) columns.insert(columns.begin(), *login);
  if (email) columns.push_back(*email);
  return columns;
}

ListTable find_list_table(std::string_view text, const std::string& chosen) {
  const bool by_number = chosen.size() < 5 && !chosen.starts_with('0') && whole_number(chosen);
  if (by_number) return {.rows = rows_without_headings(text), .name = {std::stoul(chosen) - 1}};
  if (auto table = exported_table(text, chosen)) return std::move(*table);
  if (auto table = table_with_headings(text, chosen)) return std::move(*table);

  ListTable table{.rows = rows_without_headings(text), .name = {0}};
  if (table.rows.empty()) return table;
  const auto wide = std::ranges::find_if(table.rows, [](auto& row) { return row.filled() > 1; });
  if (!chosen.empty()) {
    const SheetRow& headings = wide != table.rows.end() ? *wide : table.rows.front();
    throw InputError("no column has the heading \"{}\"{}", chosen,
                     suggestion(chosen, headings.cells));
  }
  if (wide != table.rows.end()) {
    throw InputError(
        "row {} has several cells ({}), and no heading says which is the name; put the heading "
        "\"name\" or \"username\" above it, or choose the column",
        wide->number, wide->shown());
  }
  while (table.rows.front().cell(table.name[0]).empty()) ++table.name[0];
  return table;
}

}  // namespace grader::lms
