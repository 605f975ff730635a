#include "app/review/failures.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "app/courses/assignments.hpp"
#include "app/courses/marking.hpp"
#include "app/events.hpp"
#include "app/previews.hpp"
#include "app/submissions/submissions.hpp"
#include "app/typed.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/facts.hpp"
#include "report/style.hpp"
#include "store/comments.hpp"
#include "store/courses.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

std::string first_error_line(const Grading& grading) {
  for (const std::string_view line : split(grading.compile_log, '\n')) {
    if (lowercase(line).find("error") != std::string::npos) return preview(line, 300);
  }
  return grading.message;
}

/// Makes a group of one submission. Its id stands for the most telling thing that is known of the
/// failure.
FailureGroup group_of_one(const Report& report, const Grading& grading) {
  FailureGroup group{.verdict = grading.verdict, .message = first_error_line(grading)};
  group.members.push_back({report.id, report.user, grading.score});
  std::string cause;
  if (const auto& found = report.counterexample) {
    group.verdict = found->verdict;
    group.message = found->message;
    group.evidence = found->evidence;
    cause = "input " + found->evidence.input;
  } else if (const TestResult* test = first_failure(grading)) {
    group.message = test->message;
    group.evidence = test->evidence;
    group.test = test->name;
    cause = "test " + test->name;
  }
  cause += code_of(group.verdict);
  if (!report.diagnosis.empty()) {
    const Cause& likeliest = report.diagnosis.front();
    group.members.front().cause = likeliest;
    group.message = likeliest.message;
    group.test.clear();
    cause = group.kind = likeliest.kind;
    if (likeliest.kind == "repairable") cause += likeliest.mistake.value_or("");
  }
  group.id = Digest().add(cause).hex().substr(0, 6);
  return group;
}

std::size_t input_size(const FailureGroup& group) {
  return group.evidence ? group.evidence->input.size() : std::string::npos;
}

void merge_into(FailureGroup& group, FailureGroup other) {
  if (group.members.empty() || input_size(other) < input_size(group)) std::swap(group, other);
  std::ranges::move(other.members, std::back_inserter(group.members));
}

/// The page of failures shows no points by hand, so a marker could replace a colleague's unawares.
std::string replacement_question(const Caller& caller, EventId assignment,
                                 const std::vector<SubmissionId>& ids, double points) {
  const Event event = find_assignment(caller, assignment).event;
  std::vector<std::string> lost;
  for (const SubmissionId id : ids) {
    const Report summary = summary_of(caller, id);
    const auto given = event.adjustments.find({summary.author, summary.problem});
    if (given == event.adjustments.end() || points == given->second.points) continue;
    lost.push_back(fmt::format("{} ({})", summary.user, format_points(given->second.points)));
  }
  if (lost.empty()) return "";
  return fmt::format("Replace the points that were given by hand to {}?", join(lost, ", "));
}

}  // namespace

Failures group_failures(const Caller& caller, const Scope& scope, bool with_solvers) {
  const std::vector<WorkEntry> work = counting_work(caller, scope);
  const std::vector<std::int64_t> authors = author_keys(caller, work);
  Failures failures{scope.problem};
  const bool last_counts =
      scope.event && terms_of(caller.database(), *scope.event, {}).policy.counts == Counts::last;
  std::set<std::int64_t> solvers;
  std::map<std::int64_t, SubmissionId> latest;
  for (std::size_t i = 0; i < work.size(); ++i) {
    if (!work[i].verdict) {
      ++failures.unsettled;
    } else if (work[i].verdict == Verdict::accepted) {
      solvers.insert(authors[i]);
    } else if (work[i].verdict != Verdict::judge_error) {
      latest[authors[i]] = work[i].id;
      if (last_counts) solvers.erase(authors[i]);
    }
  }
  failures.authors = static_cast<int>(std::set(authors.begin(), authors.end()).size());
  failures.solved = static_cast<int>(solvers.size());
  std::map<std::string, FailureGroup> groups;
  for (const auto& [author, id] : latest) {
    if (!with_solvers && solvers.contains(author)) continue;
    const Report report = load_report(caller.database(), id);
    failures.unsettled += report.searching || !report.grading ? 1 : 0;
    if (!report.grading) continue;
    FailureGroup one = group_of_one(report, *report.grading);
    FailureGroup& group = groups[one.id];
    merge_into(group, std::move(one));
  }
  failures.groups.reserve(groups.size());
  for (auto& known : groups) failures.groups.push_back(std::move(known.second));
  std::ranges::stable_sort(failures.groups, std::greater(),
                           [](const FailureGroup& group) { return group.members.size(); });
  return failures;
}

const FailureGroup& group_in(const Failures& failures, const std::string& id) {
  const auto group = std::ranges::find(failures.groups, id, &FailureGroup::id);
  if (group != failures.groups.end()) return *group;
  throw NotFound("{} has no group of failures \"{}\"", failures.problem, preview(id, 40));
}

std::vector<SubmissionId> mark_group(const Caller& caller, const Scope& scope,
                                     const std::vector<SubmissionId>& ids, const GroupMark& mark) {
  if (!scope.can_mark || !scope.event)
    throw InputError("only work for an assignment of a running course is marked");
  const EventRef& event = *scope.event;
  const std::string comment = typed_text(mark.comment, "a comment", 5000);
  if (comment.empty() && !mark.points) throw InputError("give a comment or points");
  if (ids.empty()) throw InputError("choose at least one submission");

  // There is one preview for the whole group.
  const Caller marker{caller.backend, caller.actor, caller.arrived_at};
  std::vector<SubmissionId> marked;
  const std::string question =
      mark.points ? replacement_question(caller, event.id, ids, *mark.points) : "";
  previewed(caller, {.events = {event}, .question = question}, [&] {
    for (const SubmissionId id : ids) {
      const Report summary = summary_of(caller, id);
      if (summary.to != event || summary.problem != scope.problem) {
        throw InputError("submission {} is not for {} in {}", id, scope.problem, event.name);
      }
      const auto member = load_member(caller.database(), event.course, summary.author);
      if (!member || member->role != CourseRole::student) continue;
      marked.push_back(id);
      if (!comment.empty() &&
          std::ranges::count(list_comments(caller.database(), id), comment, &Comment::text) == 0) {
        comment_on(marker, id, comment);
      }
      if (mark.points)
        give_points(marker, event.id, summary.author, scope.problem, mark.points, mark.reason);
    }
  });
  return marked;
}

}  // namespace grader::app
