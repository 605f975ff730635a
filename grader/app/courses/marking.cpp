#include "app/courses/marking.hpp"

#include <algorithm>
#include <vector>

#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/previews.hpp"
#include "app/submissions/submissions.hpp"
#include "app/typed.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/contest.hpp"
#include "store/assignments.hpp"
#include "store/comments.hpp"
#include "store/events.hpp"

namespace grader::app {
namespace {

void require_markable(const Caller& caller, SubmissionId id) {
  const Report summary = summary_of(caller, id);
  if (!summary.to) throw InputError("submission {} is practice, which is not marked", id);
  if (summary.to->is_contest()) {
    throw InputError("submission {} is to a contest, which is not marked", id);
  }
  require(caller, *summary.to, &EventCapabilities::mark);
}

void attach_to_line(Comment& comment, const Program& program, const std::string& name,
                    std::int64_t line) {
  const auto file = std::ranges::find_if(program.files, [&](const SourceFile& candidate) {
    return harmless_line(candidate.name) == name || (name.empty() && program.files.size() == 1);
  });
  if (file == program.files.end()) {
    throw InputError("say which of its files the line is in, such as {}", program.files.at(0).name);
  }
  const std::string text = line_ended(text_or_bytes(file->bytes));
  const std::vector<std::string_view> lines = split(text, '\n');
  if (line < 1 || line >= std::ssize(lines)) {
    throw InputError("{} has {}, so there is no line {}", file->name,
                     counted(lines.size() - 1, "line"), line);
  }
  comment.file = harmless_line(file->name);
  comment.line = static_cast<int>(line);
  comment.quote = preview(trimmed(lines[line - 1]), 300);
}

std::optional<Adjustment> give_points_to_one(const Caller& caller, const EventRef& event,
                                             PersonId student, const std::string& problem,
                                             std::optional<double> points,
                                             const std::string& reason) {
  Database& database = caller.database();
  const EventId id = event.id;
  std::optional<Adjustment> given;
  const Member member = member_of(caller, event.course, student);
  const Assignment assignment = load_assignment(database, id, student);
  const EventProblem worth = problem_in(assignment, problem);
  std::string change = "took back the points by hand";
  if (points) {
    if (*points > worth.points) {
      throw InputError("the points must be a number from 0 to {}, not {}", worth.points, *points);
    }
    given = {*points, harmless_line(typed_text(reason, "a reason", 1000))};
    if (given->reason.empty()) throw InputError("give a reason, which the student will read");
    // What it earns with no points by hand, which may take late days.
    save_adjustment(database, id, student, worth.id, std::nullopt);
    const Gradebook book = load_gradebook(database, assignment.course, {id, student});
    const auto column = std::ranges::find(assignment.event.problems, worth.id, &EventProblem::id) -
                        assignment.event.problems.begin();
    given->earned =
        book.lines.at(0).assignments.at(0).cells.at(column).value_or(BestScore{}).points;
    change = fmt::format("gave {} points (\"{}\")", given->points, given->reason);
  }
  save_adjustment(database, id, student, worth.id, given);
  audit(caller, "mark.points",
        fmt::format("{} for {} on {} in {}", change, member.user, worth.id, event.name));
  return given;
}

}  // namespace

Comment comment_on(const Caller& caller, SubmissionId id, const std::string& text,
                   std::optional<std::int64_t> line, const std::string& file) {
  require_markable(caller, id);
  Comment comment{.author = caller.actor.signature(), .text = typed_text(text, "a comment", 5000)};
  if (comment.text.empty()) throw InputError("the comment is empty");
  if (line) attach_to_line(comment, source_of(caller, id), file, *line);
  atomically(caller, [&] {
    for (const Comment& stored : list_comments(caller.database(), id)) {
      comment.id = stored.id;
      if (comment == stored) return;
    }
    comment.id = add_comment(caller.database(), id, comment);
    audit(caller, "mark.comment", fmt::format("commented on submission {}", id));
  });
  return comment;
}

void remove_comment(const Caller& caller, SubmissionId id, std::int64_t comment) {
  require_markable(caller, id);
  atomically(caller, [&] {
    if (!delete_comment(caller.database(), id, comment)) {
      throw NotFound("submission {} has no comment {}", id, comment);
    }
    audit(caller, "mark.comment", fmt::format("removed a comment from submission {}", id));
  });
}

std::optional<Adjustment> give_points(const Caller& caller, EventId id, PersonId student,
                                      const std::string& problem, std::optional<double> points,
                                      const std::string& reason, bool alone) {
  Database& database = caller.database();
  const EventRef event = load_event_ref(database, id);
  require(caller, event, &EventCapabilities::mark);
  std::optional<Adjustment> given;
  previewed(caller, {.events = {event}, .people = {student}}, [&] {
    given = give_points_to_one(caller, event, student, problem, points, reason);
    if (alone) return;
    for (const PersonId mate : load_participant(database, id, student).people) {
      if (mate != student && load_member(database, event.course, mate))
        give_points_to_one(caller, event, mate, problem, points, reason);
    }
  });
  return given;
}

Assignment release_marks(const Caller& caller, EventId id, bool released) {
  Assignment assignment;
  atomically(caller, [&] {
    assignment = find_assignment(caller, id, &EventCapabilities::change);
    assignment.released = released;
    save_assignment(caller.database(), assignment);
    audit(caller, "mark.release",
          fmt::format("{} the marks of {}", released ? "released" : "withdrew", assignment.path()));
  });
  return assignment;
}

}  // namespace grader::app
