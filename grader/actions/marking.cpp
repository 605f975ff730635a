#include "actions/marking.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/marking.hpp"
#include "app/courses/rubric_changes.hpp"
#include "app/courses/sections.hpp"
#include "app/submissions/submissions.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "model/json.hpp"
#include "report/json_values.hpp"
#include "report/style.hpp"

namespace grader::actions {
namespace {

using MarkingState = app::MarkingLine::State;

void set_rubric(const Caller& /*caller*/, Assignment& assignment, const std::string& text) {
  constexpr std::size_t most = 50;
  std::vector<RubricItem>& rubric = assignment.event.policy.rubric;
  rubric.clear();
  if (app::is_none(text)) return;
  for (const std::string_view line : split(text, '\n')) {
    if (trimmed(line).empty()) continue;
    if (rubric.size() == most) throw TooLarge("a rubric may have at most {} items", most);
    const std::size_t sign = line.rfind('=');
    if (sign == std::string_view::npos) {
      throw InputError("the rubric's item \"{}\" has no points; write it as in Style=5",
                       preview(trimmed(line), 60));
    }
    const std::string name = app::typed_item_name(line.substr(0, sign));
    const double worth = app::typed_number(line.substr(sign + 1), "the points of " + name, 0, 1e6);
    rubric.push_back({name, worth});
  }
}

std::string members_text(const app::MarkingLine& line) {
  std::vector<std::string> users(line.students.size());
  std::ranges::transform(line.students, users.begin(), &Member::user);
  return join(users, ", ");
}

Argument<app::Among> among_argument() {
  return {{{"section", "--section S", "Only in this section"}},
          [](const Caller& caller, const Values& values) {
            const auto ids = values.find(among_key);
            if (!ids) {
              const CourseId course =
                  app::find_course(caller, app::split_path(values["{assignment}"]).first).course.id;
              return among_section(caller, course, values["section"]);
            }
            std::vector<PersonId> people;
            for (const std::string& id : words_of(*ids))
              people.push_back(PersonId{whole_number(id).value_or(0)});
            return app::Among{people};
          }};
}

Result open_next(const Caller& caller, const Assignment& assignment, const app::Among& among,
                 std::optional<PersonId> after) {
  if (const auto next = app::next_to_mark(caller, assignment.id, among, after)) {
    return {{{"next", marking_line_json(assignment, *next)}},
            "",
            marking_url(assignment, next->students.front().id)};
  }
  const auto lines = app::marking_lines(caller, app::find_assignment(caller, assignment.id), among);
  const bool is_taken = std::ranges::any_of(
      lines, [](const app::MarkingLine& line) { return line.waits() && !line.visits.empty(); });
  return {{{"next", nullptr}},
          is_taken ? "Others have the rest of the unmarked work open."
                   : "No other work waits to be marked.",
          marking_url(assignment)};
}

app::NewMarks marks_in_form(const Assignment& assignment, const Values& form) {
  app::NewMarks marks;
  for (const auto& [key, typed] : form.by_key) {
    if (!key.starts_with(mark_prefix)) continue;
    const RubricItem& item =
        app::item_in(assignment, key.substr(std::string_view(mark_prefix).size()));
    std::optional<double>& mark = marks[item.name];
    if (!app::is_none(typed))
      mark = app::typed_number(typed, "the points for " + item.name, 0, item.points);
  }
  return marks;
}

void save_form_comments(const Caller& caller, const Values& form) {
  // Each of these is PREFIX:SUBMISSION:NUMBER.
  for (const auto& [key, value] : form.by_key) {
    const std::vector<std::string_view> parts = split(key, ':');
    if (parts.size() != 3) continue;
    const SubmissionId id = whole_number(parts[1]).value_or(0);
    if (key.starts_with(reuse_prefix)) app::comment_on(caller, id, value);
    if (key.starts_with(remove_prefix))
      app::remove_comment(caller, id, whole_number(parts[2]).value_or(0));
  }
  if (trimmed(form["comment"]).empty()) return;
  const std::string place = form["place"];
  const std::size_t colon = std::min(place.find(':'), place.size());
  app::comment_on(caller, whole_number(place.substr(0, colon)).value_or(0), form["comment"],
                  integer({"line"}).read(caller, form),
                  place.substr(std::min(colon + 1, place.size())));
}

/// Marks and comments are one form, so that adding a comment loses no mark.
Result save_marking_form(const Caller& caller, const Assignment& assignment, const Member& student,
                         const app::Among& among, const Values& form) {
  Result result{{}, "Saved.", marking_url(assignment, student.id)};
  app::atomically(caller, [&] {
    app::give_marks(caller, assignment.id, student.id, marks_in_form(assignment, form),
                    whole_number(form["seen"]));
    save_form_comments(caller, form);
    if (form["then"] != "next") return;
    result = open_next(caller, assignment, among, student.id);
    result.news = fmt::format("Saved for {}. {}", student.name(), result.news);
  });
  return result;
}

}  // namespace

Setting<Assignment> rubric_setting() {
  return {{"rubric", "--rubric ITEM=POINTS", "An item that staff mark; repeat it for more, or none",
           Type::list},
          set_rubric,
          [](const Assignment& assignment) {
            Json items = Json::array();
            for (const RubricItem& item : assignment.event.policy.rubric)
              items.push_back(fmt::format("{}={}", item.name, item.points));
            return items;
          }};
}

app::Among among_section(const Caller& caller, CourseId course, const std::string& section) {
  if (section.empty()) return {};
  std::vector<PersonId> people;
  for (const Member& member : app::members_in(caller, course, section)) people.push_back(member.id);
  return {people};
}

std::string mark_key(const RubricItem& item) {
  return mark_prefix + app::item_key(item.name);
}

Values mark_values(const Assignment& assignment, PersonId student) {
  Values values;
  for (const RubricItem& item : assignment.event.policy.rubric) {
    const auto given = assignment.event.marks.find({student, item.name});
    values.by_key[mark_key(item)] =
        given == assignment.event.marks.end() ? "" : fmt::format("{}", given->second);
  }
  return values;
}

Json marking_line_json(const Assignment& assignment, const app::MarkingLine& line) {
  constexpr std::array states{"no_work", "unmarked", "new_work", "marked"};
  Json json{{"state", states.at(static_cast<std::size_t>(line.state))},
            {"marks", Json::object()},
            {"marked_by", nullable_text(line.facts.author)},
            {"open_with", Json::array()}};
  for (const Member& student : line.students) json["users"].push_back(student.user);
  for (std::size_t i = 0; const std::optional<double>& mark : line.marks)
    json["marks"][assignment.event.policy.rubric.at(i++).name] = mark ? json_number(*mark) : Json();
  for (const MarkingVisit& visit : line.visits) json["open_with"].push_back(visit.marker_name);
  return json;
}

Json used_comment_json(const UsedComment& comment) {
  return {{"problem", comment.problem}, {"text", comment.text}, {"uses", comment.uses}};
}

std::string marking_progress(const std::vector<app::MarkingLine>& lines) {
  const auto idle = std::ranges::count(lines, MarkingState::no_work, &app::MarkingLine::state);
  const auto done = std::ranges::count(lines, MarkingState::marked, &app::MarkingLine::state);
  std::string marked = fmt::format("{} of {} marked.", done, std::ssize(lines) - idle);
  if (idle == 0) return marked;
  return fmt::format("{} {} more {} handed in nothing.", marked, idle, idle == 1 ? "has" : "have");
}

std::string marking_state_text(const app::MarkingLine& line) {
  constexpr std::array texts{"Nothing handed in", "To mark", "Handed in again", "Marked"};
  std::string text = texts.at(static_cast<std::size_t>(line.state));
  if (line.state == MarkingState::marked) return fmt::format("{} by {}", text, line.facts.author);
  if (!line.visits.empty()) text += "; open with " + line.visits.back().marker_name;
  return text;
}

Table marking_table(const Assignment& assignment, const std::vector<app::MarkingLine>& lines) {
  Table table{{{"Student"}}};
  for (const RubricItem& item : assignment.event.policy.rubric)
    table.columns.push_back({item.name, Align::right});
  table.columns.push_back({"State"});
  for (const app::MarkingLine& line : lines) {
    TableRow& row = table.rows.emplace_back(TableRow{members_text(line)});
    for (const std::optional<double>& mark : line.marks)
      row.push_back(mark ? format_points(*mark) : "-");
    row.push_back(marking_state_text(line));
  }
  return table;
}

std::string marking_url(const Assignment& assignment) {
  return assignment_url(assignment) + "/marking";
}

std::string marking_url(const Assignment& assignment, PersonId student) {
  return fmt::format("{}/{}", marking_url(assignment), student);
}

Actions marking_actions() {
  using May = app::EventCapabilities;
  const std::string route = "/courses/{course}/assignments/{assignment}";
  const auto to_mark = assignment_argument(&May::mark);
  const auto in_path = member({"{user}"});
  const auto item = text({"item", "ITEM", "One of its rubric's", {}, true});
  return {
      declare(
          {.name = "markItem",
           .command = "assignment mark",
           .route = route + "/mark",
           .summary = "Give a student, or their team, points for a rubric's item",
           .answer = "Mark",
           .previews = true,
           .is_quick = true},
          [](const Caller& caller, const Assignment& assignment, const Member& who,
             const std::string& typed, std::optional<double> given) {
            const auto [name, most] = app::item_in(assignment, typed);
            app::give_marks(caller, assignment.id, who.id, {{name, given}});
            const bool in_team = assignment.event.participant_of(who.id).people.size() > 1;
            return Result{
                {{"assignment", assignment.path()},
                 {"user", who.user},
                 {"item", name},
                 {"points", given ? json_number(*given) : Json()}},
                fmt::format("For {}, {}{} has {}.", name, who.user, in_team ? "'s team" : "",
                            given ? fmt::format("{} of {} points", *given, most) : "no mark"),
                marking_url(assignment, who.id),
                {},
                assignment.released ? "" : "`grader assignment release` shows marks to students."};
          },
          to_mark, member({"user", "USER", "A student of the course"}), item,
          points({"points", "POINTS", "A number, or none", {}, true})),
      declare({.name = "markWork",
               .summary = "Save the marking page",
               .previews = true,
               .is_quick = true,
               .present =
                   [=](const Caller& caller, const Values& values) {
                     const Assignment assignment = to_mark.read(caller, values);
                     return mark_values(assignment, in_path.read(caller, values).id);
                   }},
              save_marking_form, to_mark, in_path, among_argument(),
              Argument<Values>{{{"comment"}, {"place"}, {"line"}, {"seen"}, {"then"}},
                               [](const Caller&, const Values& values) { return values; }}),
      declare(
          {.name = "openNextToMark",
           .route = route + "/marking/next",
           .summary = "Find unmarked work that nobody else has open",
           .answer = "NextToMark",
           .is_quick = true},
          [](const Caller& caller, const Assignment& assignment, const app::Among& among) {
            return open_next(caller, assignment, among, std::nullopt);
          },
          to_mark, among_argument()),
      declare(
          {"renameItem", "assignment rename-item", route + "/rename-item",
           "Rename a rubric's item, which keeps its marks", "Assignment"},
          [](const Caller& caller, const Assignment& assignment, const std::string& from,
             const std::string& to) {
            return Result{assignment_json(app::rename_item(caller, assignment.id, from, to)),
                          "The item is renamed.", marking_url(assignment)};
          },
          assignment_argument(&May::change), item,
          text({"name", "NAME", "Its new name", {}, true}))};
}

}  // namespace grader::actions
