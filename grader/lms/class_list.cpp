#include "lms/class_list.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/list_table.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

constexpr std::size_t largest_class = 2000;
constexpr std::size_t longest_field = 400;

constexpr std::string_view groups_headings = "groups gruppen groupes grupos";
constexpr std::string_view staff_roles =
    "teacher editingteacher noneditingteacher instructor ta teachingassistant assistant manager "
    "designer observer";

// What stands where a name would in the rows that a gradebook adds.
constexpr std::string_view summary_labels =
    "total totals subtotal grandtotal sum average mean count pointspossible";

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

std::size_t first_filled(const SheetRow& row) {
  return std::ranges::find_if(row.cells, [](auto& c) { return !c.empty(); }) - row.cells.begin();
}

/// Whether the row is a caption such as "Class 10F" or "2 students", at either end of a list whose
/// names hold no digit.
bool is_caption(const SheetRow& row, const ListTable& table) {
  const std::string& text = row.cells[first_filled(row)];
  const bool last = &row == &table.rows.back();
  const bool first = &row == &table.rows.front() && !table.headings;
  if (row.filled() > 1 || !(first || last) || !has_digit(text)) return false;
  if (text.find(' ') == std::string::npos || table.rows.size() < 2) return false;
  const std::size_t column = table.naming_columns().front();
  if (row.cell(column).empty()) return true;
  // At the end, "Wei Zhang 2" is someone.
  if (last && !row.after_gap && !has_digit(text.substr(0, 1)) && text.find(':') == text.npos) {
    return false;
  }
  return std::none_of(table.rows.begin() + 1, table.rows.end() - 1,
                      [&](const SheetRow& other) { return has_digit(other.cell(column)); }) &&
         (table.rows.size() > 2 || !has_digit(table.rows[last ? 0 : 1].cell(column)));
}

/// "Sum" is a total unless the row names someone besides, such as Kevin Sum.
bool is_total(const SheetRow& row, const ListTable& table) {
  const std::size_t label = first_filled(row);
  return find_column({.cells = {row.cells[label]}}, summary_labels) &&
         std::ranges::all_of(table.naming_columns(), [&](std::size_t column) {
           return column == label || row.cell(column).empty() || cell_number(row.cell(column));
         });
}

/// Returns why the row is passed over, or "" for a student's row.
std::string_view reason_to_pass_over(const SheetRow& row, const ListTable& table,
                                     bool under_a_gap) {
  if (is_caption(row, table)) return &row == &table.rows.back() ? "a footer" : "a title";
  if (!table.headings) return "";
  if (row.cells == table.headings->cells) return "the headings again";
  if (table.exported && table.exported->is_test_student(row)) return "Canvas's test student";
  if ((table.exported && table.exported->states_maximums(row)) || is_total(row, table))
    return "a total";
  if (table.exported && row.cell(table.id).empty() && row.cell(table.name[0]).empty()) {
    return "no student's row";
  }
  const std::string& label = row.cells[0];
  const bool remark = row.filled() == 1 && table.headings->filled() > 1 &&
                      (label.starts_with('#') || (under_a_gap && label.find(':') != label.npos));
  return remark ? "a remark" : "";
}

void check_shape(const SheetRow& row, const ListTable& table) {
  if (!table.headings) return;
  for (std::size_t i = table.headings->cells.size(); i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    throw InputError(
        "row {} has more cells than the headings; put quotes round a cell that holds "
        "the separator",
        row.number);
  }
}

std::string listed_name(const SheetRow& row, const std::vector<std::size_t>& columns) {
  if (columns.empty()) return "";
  const std::string first = row.cell(columns.front());
  std::string last = row.cell(columns.back());
  // A column that was taken for the last name may hold the whole name.
  if (columns.size() == 1 || last.starts_with(first + " ")) return last;
  return std::string(trimmed(first + " " + last));
}

void check_letters(const ListedPerson& person, const std::string& encoding) {
  for (const std::string& field : {person.name, person.login, person.id, person.email}) {
    if (field.find("\uFFFD") != std::string::npos || harmless_line(field) != field) {
      throw InputError(
          "row {} has a letter that cannot be read as {}, or a control character; choose another "
          "encoding, or save the list as CSV in UTF-8",
          person.row, encoding);
    }
    if (field.size() > longest_field) {
      throw InputError("row {} has a cell that is too long for a name: {}", person.row,
                       preview(field, 40));
    }
  }
}

ListedPerson person_in(const SheetRow& row, const ListTable& table) {
  ListedPerson person{
      {listed_name(row, table.name), row.id(table.login), row.id(table.id), row.cell(table.email)},
      row.number};
  // Brightspace puts a # before these two.
  if (table.headings &&
      letters_of(table.headings->cells.back().substr(0, 100)) == "endoflineindicator") {
    for (std::string* field : {&person.login, &person.id}) {
      if (field->starts_with('#')) field->erase(0, 1);
    }
  }
  person.user_name = person.login.empty() ? person.name : person.login;
  if (!table.login && table.name.empty()) person.user_name = person.email;
  if (person.user_name.empty()) {
    throw InputError("row {} has no name in column {}; fill it in or delete the row", row.number,
                     table.naming_columns().front() + 1);
  }
  if (table.exported) {
    person.name = table.exported->name_in(row);
    person.id = table.exported->id_in(row);
  }
  if (letters_of(person.id).empty()) person.id.clear();
  if (person.email.find('@') == std::string::npos) person.email.clear();
  return person;
}

/// Merges the rows of one person. A list has several for someone who is in several sections.
void pass_over_repeats(ClassList& list) {
  std::map<std::vector<std::string>, std::size_t> firsts;
  std::vector<ListedPerson> kept;
  for (ListedPerson& person : list.people) {
    const auto [earlier, is_new] = firsts.emplace(
        std::vector{caseless(person.user_name), person.id, caseless(person.email)}, kept.size());
    const bool is_known =
        !person.id.empty() || !person.email.empty() ||
        (!person.login.empty() && !is_new && person.sections != kept[earlier->second].sections &&
         person.name == kept[earlier->second].name);
    if (is_new || !is_known) {
      kept.push_back(std::move(person));
      continue;
    }
    ListedPerson& first = kept[earlier->second];
    if (first.sections && person.sections)
      first.sections->insert(first.sections->end(), person.sections->begin(),
                             person.sections->end());
    list.passed_over.push_back(
        {person.row, person.shown(), fmt::format("the same person as row {}", first.row)});
  }
  list.people = std::move(kept);
}

/// A value that several people share, such as a parent's address, identifies none of them.
void drop_shared(ClassList& list, std::string Identity::*field, std::string_view what) {
  std::map<std::string, std::vector<ListedPerson*>> holders;
  for (ListedPerson& person : list.people) holders[caseless(person.*field)].push_back(&person);
  for (const auto& [value, people] : holders) {
    if (value.empty() || people.size() == 1) continue;
    list.notes.push_back(fmt::format("Rows {} and {} share the {} {}, so it is kept for neither.",
                                     people[0]->row, people[1]->row, what, value));
    for (ListedPerson* person : people) (person->*field).clear();
  }
}

/// Returns whether there are namesakes. Throws if nothing tells two of them apart.
bool check_namesakes(const std::vector<ListedPerson>& people) {
  std::map<std::string, const ListedPerson*> named;
  const auto is_told_apart = [](const ListedPerson& person) {
    return person.login.empty() && !(person.id.empty() && person.email.empty());
  };
  for (const ListedPerson& person : people) {
    const auto [earlier, is_new] = named.emplace(caseless(person.user_name), &person);
    if (is_new || (is_told_apart(person) && is_told_apart(*earlier->second))) continue;
    throw InputError("rows {} and {} both hold \"{}\"; each student needs a {} of their own",
                     earlier->second->row, person.row, preview(person.user_name, 100),
                     person.login.empty() ? "name, an id or an e-mail address" : "user name");
  }
  return named.size() < people.size();
}

/// Whether a column "ID" only holds 1, 2, 3 and so on. Such ids change whenever someone joins.
bool ids_count_rows(const std::vector<ListedPerson>& people, const ListTable& table) {
  if (!table.headings || table.exported || letters_of(table.headings->cell(table.id)) != "id") {
    return false;
  }
  int row = 0;
  return std::ranges::all_of(people, [&](auto& one) { return whole_number(one.id) == ++row; });
}

ClassList::Source source_of(const ListTable& table) {
  using enum ClassList::Source;
  if (table.exported) {
    if (table.exported->kind != Export::Kind::moodle_worksheet) return other;
    return table.exported->name ? moodle_worksheet : anonymous_worksheet;
  }
  const bool fits = table.headings && table.name.size() == 2 && table.email &&
                    find_column(*table.headings, groups_headings);
  return fits ? moodle_participants : other;
}

/// Moodle's participants have no roles, but teachers are seldom in the groups that the class is in.
void mark_staff(const ListTable& table, ClassList& list) {
  if (!table.headings) return;
  const auto role = find_column(*table.headings, "role roles");
  const auto groups = find_column(*table.headings, groups_headings);
  const auto ungrouped = [&](const SheetRow& row) { return row.cell(groups).empty(); };
  const bool groups_tell =
      list.source == ClassList::Source::moodle_participants &&
      std::ranges::count_if(table.rows, ungrouped) * 4 <= std::ssize(table.rows);
  for (ListedPerson& person : list.people) {
    const SheetRow& row = *std::ranges::lower_bound(table.rows, person.row, {}, &SheetRow::number);
    person.may_be_staff = role ? find_column({.cells = {row.cell(role)}}, staff_roles).has_value()
                               : groups_tell && ungrouped(row);
  }
}

/// Moodle puts commas between groups. Canvas writes "A, B, and C", but a section's own name may
/// hold a comma or an "and". So such a cell is split only into names that stand alone elsewhere.
void read_sections(const ListTable& table, ClassList& list) {
  if (!table.headings) return;
  const auto sections = find_column(*table.headings, "section sections");
  const auto column = sections ? sections : find_column(*table.headings, groups_headings);
  if (!column) return;
  std::set<std::string> cells;
  for (const SheetRow& row : table.rows) cells.insert(row.cell(column));
  for (ListedPerson& person : list.people) {
    const std::string cell =
        std::ranges::lower_bound(table.rows, person.row, {}, &SheetRow::number)->cell(column);
    check_letters({{cell}, person.row}, list.encoding);
    const std::string parted = sections ? replaced(cell, " and ", ",") : cell;
    std::vector<std::string> names;
    for (const std::string_view part : split(parted, ',')) {
      if (!trimmed(part).empty()) names.emplace_back(trimmed(part));
    }
    if (sections && !std::ranges::all_of(names, [&](auto& name) { return cells.contains(name); }))
      names = {cell};
    person.sections = std::move(names);
  }
}

void read_rows(const ListTable& table, ClassList& list) {
  for (const SheetRow& row : table.titles) {
    list.passed_over.push_back({row.number, row.shown(), "a title"});
  }
  bool under_a_gap = false;
  for (const SheetRow& row : table.rows) {
    row.require_closed_quotes();
    under_a_gap = under_a_gap || row.after_gap;
    if (const auto reason = reason_to_pass_over(row, table, under_a_gap); !reason.empty()) {
      list.passed_over.push_back({row.number, row.shown(), std::string(reason)});
      continue;
    }
    check_shape(row, table);
    check_letters(list.people.emplace_back(person_in(row, table)), list.encoding);
  }
  if (list.people.empty()) throw InputError("it holds no names");
}

}  // namespace

std::string Identity::shown() const {
  const std::string& who = !name.empty() ? name : login.empty() ? email : login;
  if (who.empty()) return "Participant " + id;
  return id.empty() || who.ends_with(id) ? who : fmt::format("{} ({})", who, id);
}

ClassList read_class_list(std::string_view bytes, const std::string& file,
                          const SheetOptions& options) {
  if (std::ssize(bytes) > sheet_limit) {
    throw TooLarge("{}: a class list may have at most {}", file, format_bytes(sheet_limit));
  }
  try {
    auto [text, encoding] = decode_sheet(bytes, options.encoding);
    text = without_fence(std::move(text));
    const ListTable table = find_list_table(text, options.column);
    if (table.rows.size() > largest_class) {
      throw InputError("it has {} rows, and the limit is {}; import it in parts", table.rows.size(),
                       largest_class);
    }
    if (table.headings) require_table_size(*table.headings, table.rows.size());
    ClassList list{.encoding = encoding, .source = source_of(table)};
    read_rows(table, list);
    mark_staff(table, list);
    read_sections(table, list);
    pass_over_repeats(list);
    drop_shared(list, &Identity::id, "id");
    drop_shared(list, &Identity::email, "e-mail address");
    if (!check_namesakes(list.people) && ids_count_rows(list.people, table)) {
      for (ListedPerson& person : list.people) person.id.clear();
      list.notes.emplace_back("The column ID only counts the rows, so it is not kept.");
    }
    std::ranges::sort(list.passed_over, {}, &PassedRow::row);
    return list;
  } catch (const InputError& error) {
    throw InputError("{}: {}", file, harmless_line(error.what()));
  }
}

}  // namespace grader::lms
