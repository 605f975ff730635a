#include "cli/full/class_list.hpp"

#include <algorithm>
#include <memory>

#include <nlohmann/json.hpp>

#include "app/courses/courses.hpp"
#include "app/people/enrolling.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/full/subcommands.hpp"
#include "lms/sheet.hpp"
#include "report/csv.hpp"
#include "report/password_sheet.hpp"
#include "report/people.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

struct ClassListOptions {
  std::string course;
  app::ListUpload upload;
  std::string same_name;
};

std::vector<Parameter> list_parameters(const char* name, ClassListOptions& options) {
  app::ListUpload& upload = options.upload;
  return {{name, &upload.file, "CSV from a spreadsheet or an LMS, or a name a line", "", true},
          {"--dry-run", &upload.dry_run, "Only show what would be done"},
          {"--encoding", &upload.options.encoding, "Such as windows-1250 or macintosh", "E"},
          {"--column", &upload.options.column,
           "The names' heading, or their column's number if there are no headings", "COLUMN"},
          {"--namesakes", &options.same_name,
           "If a row may or may not be an account's owner: same or new", "WHO"}};
}

void print_people(Context& context, const lms::EnrolmentPlan& plan) {
  if (context.json()) {
    for (const lms::Enrollee& person : plan.people) print_json(enrollee_json(person));
    return;
  }
  if (plan.carried_out) return print(csv_download(password_sheet_csv(first_passwords(plan))));
  std::vector<TableRow> rows;
  rows.reserve(plan.people.size());
  for (const lms::Enrollee& person : plan.people) {
    const lms::ListedPerson& listed = person.listed;
    rows.push_back({std::to_string(listed.row), listed.name, person.user, listed.id, listed.email,
                    status_of(person) + (person.note.empty() ? "" : ": " + person.note)});
  }
  print(table_text({{"Row", Align::right}, {"Name"}, {"User"}, {"Id"}, {"E-mail"}, {"Account"}},
                   rows, context.style().colour));
}

void print_enrolment(Context& context, const lms::EnrolmentPlan& plan) {
  print_people(context, plan);
  for (const auto& [row, text, reason, by_name_alone] : plan.passed_over) {
    print_note(harmless_line(fmt::format("Passed over row {} ({}): {}", row, reason, text)));
  }
  for (const std::string& note : plan.notes) print_note(note);
  for (const lms::Enrollee& person : plan.people) {
    const bool is_in_table = !plan.carried_out && !context.json();
    if (is_in_table || person.note.empty() || status_of(person) == "member") continue;
    print_note(lms::enrolment_note(person));
  }
  if (plan.has_namesakes()) {
    print_note(
        "Where only a name or a campus log-in matches, --namesakes same takes the account and "
        "--namesakes new makes "
        "another. `grader user merge` joins two later.");
  }
  if (!plan.carried_out || plan.encoding != "UTF-8") {
    print_note(fmt::format("Read as {}. If the names look wrong, choose another with --encoding.",
                           plan.encoding));
  }
  if (!plan.carried_out) print_note(enrolment_summary(plan) + ". Nothing has been changed.");
}

void import_list(Context& context, const ClassListOptions& options) {
  app::ListUpload upload = options.upload;
  const std::string bytes = read_user_file(upload.file, lms::sheet_limit);
  upload.bytes = bytes;
  upload.same_name = app::typed_same_name(options.same_name);
  const lms::EnrolmentPlan plan = app::import_accounts(context.caller(), upload);
  print_enrolment(context, plan);
  if (!plan.carried_out) return;
  const auto made = static_cast<std::size_t>(
      std::ranges::count(plan.people, true, &lms::Enrollee::gets_password));
  print_note(fmt::format("Made {}; {} had one.{}", counted(made, "account"),
                         plan.people.size() - made,
                         made > 0 ? " The passwords are shown only now." : ""));
}

void enroll_list(Context& context, const ClassListOptions& options) {
  app::ListUpload upload = options.upload;
  const std::string bytes = read_user_file(upload.file, lms::sheet_limit);
  upload.bytes = bytes;
  upload.same_name = app::typed_same_name(options.same_name);
  const lms::EnrolmentPlan plan = app::enroll(
      context.caller(), app::find_course(context.caller(), options.course).course.id, upload);
  print_enrolment(context, plan);
  if (!plan.carried_out) return;
  const bool any = std::ranges::any_of(plan.people, &lms::Enrollee::gets_password);
  print_note(enrolment_summary(plan) + (any ? ". The passwords are shown only now." : "."));
}

}  // namespace

Command import_list_subcommand() {
  const auto options = std::make_shared<ClassListOptions>();
  return subcommand(options, "import",
                    "Make accounts from a class list, and print their passwords as CSV",
                    list_parameters("FILE", *options), import_list);
}

Command enroll_subcommand() {
  const auto options = std::make_shared<ClassListOptions>();
  std::vector<Parameter> parameters = list_parameters("LIST", *options);
  parameters.insert(parameters.begin(), {"COURSE", &options->course, "Its name", "", true});
  return subcommand(options, "enroll", "Enroll a class list, and print the first passwords as CSV",
                    parameters, enroll_list);
}

}  // namespace grader
