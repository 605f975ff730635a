// What learning platforms and spreadsheets save.
#include "app/courses/downloads/typed_text.hpp"
#include "base/unicode.hpp"
#include "fuzz.hpp"
#include "lms/entry_name.hpp"
#include "lms/grade_sheet.hpp"
#include "lms/sheet.hpp"
#include "lms/submission_sheet.hpp"
#include "lms/team_list.hpp"

namespace grader::fuzzing {

/// The input is the list, and then the column that is chosen.
void try_class_list(std::string_view bytes) {
  const auto parts = parts_of(bytes, 2);
  const lms::ClassList list = lms::read_class_list(parts[0], "a.csv", {std::string(parts[1]), ""});
  for (const lms::ListedPerson& person : list.people)
    require(!person.user_name.empty() && is_utf8(person.user_name), "everyone has a name");
}

void try_team_list(std::string_view bytes) {
  for (const lms::Entrants& team : lms::read_team_list(bytes).teams)
    require(!team.users.empty(), "each team has a member");
}

/// The input is the sheet, and then the column that is chosen.
void try_gradebook(std::string_view bytes) {
  const auto parts = parts_of(bytes, 2);
  const lms::Identity ada{.name = "Ada King", .id = "1"};
  for (const char* platform : {"Moodle", "Canvas"}) {
    try {
      const lms::ClassWork download{.senders = {ada, {.name = "Red", .id = "2"}},
                                    .platform = platform};
      const lms::SubmissionSheet sheet(parts[0], "a.csv", download);
      for (const lms::Identity& sender : download.senders) sheet.rows_of(sender);
    } catch (const InputError&) {
      // It may still be a sheet to fill.
    }
  }
  const lms::Account account{.key = PersonId{1},
                             .user = "ada",
                             .full_name = ada.name,
                             .lms_id = ada.id,
                             .is_member = true,
                             .is_student = true};
  lms::AssignmentGrades grades{.name = "w1", .title = "Loops", .maximum = 10};
  grades.students.push_back(account);
  grades.grades[account.key].points = 7.5;
  lms::FillOptions options;
  options.column = parts[1];
  const lms::FilledSheet filled = lms::fill_grade_sheet(parts[0], "a.csv", {grades}, options);
  require(filled.students > 0 || filled.bytes == parts[0], "nothing but grades is changed");
}

/// The input is an entry's name on each line, and then a receipt of Blackboard's.
void try_download_names(std::string_view bytes) {
  const auto parts = parts_of(bytes, 2);
  const std::string login = lms::sender_in_receipt(std::string(parts[1])).login;
  std::map<std::string, std::string> logins;
  for (const std::string_view name : split(parts[0], '\n')) {
    const auto entry = lms::parse_entry_name(std::string(name));
    if (!entry) continue;
    lms::names_before_upload(entry->file);
    const std::string& whole = entry->title_and_login;
    if (!whole.empty()) logins[whole] = whole.ends_with("_" + login) ? login : "";
  }
  lms::find_blackboard_logins(logins, [](const std::string& name) { return name == "m_oz"; });
  for (const auto& [whole, found] : logins) require(whole.ends_with(found), "a login ends a name");
}

void try_typed_text(std::string_view bytes) {
  app::text_of_html(std::string(bytes));
}

}  // namespace grader::fuzzing
