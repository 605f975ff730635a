// The list of an assignment's work to mark, and the page on which one piece of it is marked.

#include "actions/marking.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/gradebook.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "report/reasons.hpp"
#include "report/style.hpp"
#include "report/view.hpp"
#include "web/api/json_body.hpp"
#include "web/courses/marking.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

using MarkingLines = std::vector<app::MarkingLine>;

/// The keys that tick the comments which are used most.
constexpr std::string_view reuse_keys = "abcdefghi";

Assignment marked_assignment(const Call& call) {
  return assignment_in_path(call, &app::EventCapabilities::see_work);
}

void add_marking_progress(const Call& call, const Assignment& assignment,
                          const SectionFilter& filter, const MarkingLines& lines, Json& view) {
  const auto done =
      std::ranges::count(lines, app::MarkingLine::State::marked, &app::MarkingLine::state);
  const auto waiting = std::ranges::count_if(lines, &app::MarkingLine::waits);
  view["assignment"] = assignment_view(call, assignment);
  view["marking"] = {{"url", actions::marking_url(assignment)},
                     {"query", section_query(call)},
                     {"section", filter.only()},
                     {"progress", actions::marking_progress(lines)},
                     {"done", done},
                     {"all", std::max<std::int64_t>(done + waiting, 1)},
                     {"any_waits", waiting > 0}};
}

Json marking_line_view(const Assignment& assignment, const app::MarkingLine& line) {
  std::vector<std::string> names;
  std::vector<std::string> users;
  for (const Member& student : line.students) {
    names.push_back(student.name());
    users.push_back(student.user);
  }
  const bool is_done = line.state == app::MarkingLine::State::marked;
  Json view{{"names", join(names, ", ")},
            {"users", names == users ? "" : join(users, ", ")},
            {"url", actions::marking_url(assignment, line.students.front().id)},
            {"state", actions::marking_state_text(line)},
            {"class", line.waits() ? "pending"
                      : is_done    ? "ac"
                                   : "skipped"}};
  for (const std::optional<double>& mark : line.marks)
    view["marks"].push_back(mark ? format_points(*mark) : "–");
  return view;
}

Response show_marking_list(const Call& call, Json view) {
  const Assignment assignment = marked_assignment(call);
  const SectionFilter filter(call, assignment.course.id);
  MarkingLines lines = app::marking_lines(call.caller(), assignment, {filter.people()});
  add_marking_progress(call, assignment, filter, lines, view);
  view["sections"] = filter.view();
  const std::string path = actions::marking_url(assignment);
  view["pager"] = Pager{path, call.request().query(), 200}.keep_page(lines);
  const std::string renamed = view.value("typed", Json::object()).value("item", "");
  for (const RubricItem& item : assignment.event.policy.rubric)
    view["items"].push_back({{"item", item.name},
                             {"most", format_points(item.points)},
                             {"chosen", item.name == renamed}});
  for (const app::MarkingLine& line : lines)
    view["lines"].push_back(marking_line_view(assignment, line));
  return course_page(call, "marking_list", "Marking " + assignment.title, std::move(view));
}

/// Returns the team's latest submission to the problem that is not struck, or 0.
SubmissionId latest_on(const Call& call, const Assignment& assignment, PersonId student,
                       const std::string& problem) {
  SubmissionId latest = 0;
  for (const PersonId mate : assignment.event.participant_of(student).people) {
    const SubmissionFilter theirs{
        .problem = problem, .author = mate, .newest_first = true, .limit = 20};
    for (const Report& one : app::find_submissions(call.caller(), theirs, assignment.ref()).reports)
      latest = std::max(latest, one.struck ? 0 : one.id);
  }
  return latest;
}

/// Adds the places that a comment can have in it, and the comments that it can reuse.
void add_comment_choices(const Report& report, const Json& files,
                         const std::vector<UsedComment>& used, Json& view) {
  const Json& typed = view["form"];
  const std::vector<Comment> has = report.marking.value_or(Marking{}).comments;
  for (const Json& file : files) {
    view["places"].push_back(
        {{"place", file["place"]},
         {"label", report.problem + ": " + file["name"].get<std::string>()},
         {"chosen", typed.value("place", "") == file["place"].get<std::string>()}});
  }
  for (const UsedComment& comment : used) {
    if (comment.problem != report.problem ||
        std::ranges::count(has, comment.text, &Comment::text) > 0) {
      continue;
    }
    const std::size_t number = view["reusable"].size();
    const std::string prefix = fmt::format("{}{}:", actions::reuse_prefix, report.id);
    bool is_ticked = false;
    for (const auto& [key, text] : typed.items())
      is_ticked = is_ticked || (key.starts_with(prefix) && text.get<std::string>() == comment.text);
    if (number >= 40 && !is_ticked) continue;
    view["reusable"].push_back(
        {{"field", fmt::format("{}{}", prefix, number)},
         {"words", comment.text},
         {"key", number < reuse_keys.size() ? reuse_keys.substr(number, 1) : ""},
         {"ticked", is_ticked}});
  }
}

Json marked_work_view(const Call& call, SubmissionId id, const std::vector<UsedComment>& used,
                      Json& view) {
  const Report report = app::report_of(call.caller(), id);
  Json work = submission_row_view(report);
  work["files"] = source_view(app::source_of(call.caller(), id), {});
  for (Json& file : work["files"])
    file["place"] = fmt::format("{}:{}", id, harmless_line(file["name"].get<std::string>()));
  for (const Language& language : call.config().languages) {
    if (language.id == report.language) work["extension"] = language.extensions.at(0);
  }
  for (const Comment& comment : report.marking.value_or(Marking{}).comments) {
    const std::string field = fmt::format("{}{}:{}", actions::remove_prefix, id, comment.id);
    work["comments"].push_back({{"author", comment.author},
                                {"words", comment.text},
                                {"line", comment.line ? std::to_string(*comment.line) : ""},
                                {"file", comment.file},
                                {"field", field},
                                {"ticked", view["form"].contains(field)}});
  }
  add_comment_choices(report, work["files"], used, view);
  return work;
}

/// For each problem, the submission that counts, or else the latest.
void add_marked_work(const Call& call, const Assignment& assignment, PersonId student, Json& view) {
  const Gradebook book = app::gradebook(call.caller(), assignment.id);
  const auto line =
      std::ranges::find(book.lines, student, [](const GradeLine& one) { return one.student.id; });
  if (line == book.lines.end()) throw NotFound("the course has no such student");
  const Standing& row = line->assignments.front();
  const std::vector<UsedComment> used = app::used_comments(call.caller(), assignment);
  for (const UsedComment& comment : used) view["suggestions"].push_back(comment.text);
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const EventProblem& problem = book.assignments.front().event.problems[i];
    const BestScore best = row.cells[i].value_or(BestScore{});
    const SubmissionId latest = latest_on(call, assignment, student, problem.id);
    const SubmissionId shown = best.submission != 0 ? best.submission : latest;
    Json piece{{"problem", problem.id},
               {"points", format_points(best.points, problem.points)},
               {"most", format_points(problem.points)},
               {"reason", reason_for_points(book.assignments.front(), row, i)},
               {"later", latest > shown ? std::to_string(latest) : ""}};
    if (shown != 0) piece["work"] = marked_work_view(call, shown, used, view);
    view["pieces"].push_back(std::move(piece));
  }
  view["has_work"] = view.contains("places");
  view["several_places"] = view["places"].size() > 1;
  view["any_reusable"] = !view["reusable"].empty();
}

Response show_marking_page(const Call& call, Json view) {
  const Assignment assignment = marked_assignment(call);
  const PersonId student{call.id_in_path(2)};
  const auto is_theirs = [&](const app::MarkingLine& one) { return one.has(student); };
  const SectionFilter filter(call, assignment.course.id);
  MarkingLines lines = app::marking_lines(call.caller(), assignment, {filter.people()});
  if (std::ranges::none_of(lines, is_theirs)) lines = app::marking_lines(call.caller(), assignment);
  const auto line = std::ranges::find_if(lines, is_theirs);
  if (line == lines.end()) throw NotFound("the course has no such student");
  app::open_for_marking(call.caller(), assignment, student);

  add_marking_progress(call, assignment, filter, lines, view);
  view["student"] = marking_line_view(assignment, *line);
  view["student_url"] = actions::student_url(assignment, student);
  if (line != lines.begin())
    view["previous_url"] = actions::marking_url(assignment, (line - 1)->students.front().id);
  for (const MarkingVisit& visit : line->visits) {
    view["visits"].push_back(
        {{"marker", visit.marker_name},
         {"opened", time_view(visit.opened_at, assignment.course.calendar.zone)}});
  }
  const Json form = view["form"] = form_view(view, true, actions::mark_values(assignment, student));
  view["seen"] = line->facts.latest;
  for (const RubricItem& item : assignment.event.policy.rubric) {
    view["items"].push_back({{"item", item.name},
                             {"field", actions::mark_key(item)},
                             {"mark", form.value(actions::mark_key(item), "")},
                             {"most", fmt::format("{}", item.points)}});
  }
  add_marked_work(call, assignment, student, view);
  view["requests"] = regrades_view(call, assignment, student);
  view["has_code"] = view["has_marking"] = true;
  const std::string title = view["student"]["names"];
  return course_page(call, "marking", title, std::move(view));
}

void read_marking_filter(const Call& call, const Form& /*form*/, Values& values) {
  const auto people = SectionFilter(call, course_in_path(call).id).people();
  if (people) values.by_key[actions::among_key] = fmt::format("{}", fmt::join(*people, " "));
}

void read_marking_form(const Call& call, const Form& form, Values& values) {
  read_marking_filter(call, form, values);
  for (const auto& [name, value] : form.values()) {
    for (const char* prefix :
         {actions::mark_prefix, actions::reuse_prefix, actions::remove_prefix}) {
      if (name.starts_with(prefix)) values.by_key[name] = replaced(value, "\r\n", "\n");
    }
  }
}

Response get_marking_lines(Call& call) {
  const Assignment assignment = marked_assignment(call);
  Json items;
  const app::Among among =
      actions::among_section(call.caller(), assignment.course.id, call.query["section"]);
  for (const app::MarkingLine& line : app::marking_lines(call.caller(), assignment, among))
    items.push_back(actions::marking_line_json(assignment, line));
  return items_response(std::move(items));
}

Response get_used_comments(Call& call) {
  Json items;
  for (const UsedComment& comment : app::used_comments(call.caller(), marked_assignment(call)))
    items.push_back(actions::used_comment_json(comment));
  return items_response(std::move(items));
}

}  // namespace

std::string section_query(const Call& call) {
  return call.query.has("section") ? "?section=" + url_encoded(call.query["section"]) : "";
}

Routes marking_routes() {
  constexpr Audience user = Audience::user;
  const std::string one = "/courses/{course}/assignments/{assignment}";
  return {{"GET", "/courses/{}/assignments/{}/marking", user, get_page<show_marking_list>},
          {"GET", "/courses/{}/assignments/{}/marking/{}", user, get_page<show_marking_page>},
          {"GET", "/api/v1/courses/{}/assignments/{}/marking", user, get_marking_lines},
          {"GET", "/api/v1/courses/{}/assignments/{}/comments", user, get_used_comments},
          form_route(one + "/marking", "openNextToMark", show_marking_list, read_marking_filter),
          form_route(one + "/rename-item", "renameItem", show_marking_list),
          form_route(one + "/marking/{user_id}", "markWork", show_marking_page, read_marking_form)};
}

}  // namespace grader::web
