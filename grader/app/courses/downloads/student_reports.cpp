#include "app/courses/downloads/student_reports.hpp"

#include <optional>
#include <set>
#include <string>

#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/permissions.hpp"
#include "app/submissions/submissions.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "contest/exam.hpp"
#include "judge/judge.hpp"
#include "packages/zip/reader.hpp"
#include "packages/zip/writer.hpp"
#include "report/reasons.hpp"
#include "report/render.hpp"
#include "report/style.hpp"

namespace grader::app {
namespace {

/// A name that every system can unpack, and that no other student's folder has.
std::string student_folder(const Member& student, std::set<std::string>& taken) {
  std::string name = student.user;
  if (name.size() > 200 || name.find_first_of("/\\:*?\"<>|") != std::string::npos ||
      name.starts_with('.') || name.ends_with('.')) {
    name = fmt::format("student-{}", student.id);
  }
  while (!taken.insert(lowercase(name)).second) name += '_';
  return name;
}

/// The one that counts, those that have comments, and else the latest.
std::vector<Report> reports_to_hand_back(const Caller& caller, const Assignment& assignment,
                                         const Member& student, const std::string& problem,
                                         SubmissionId counting) {
  SubmissionFilter theirs{.problem = problem,
                          .newest_first = true,
                          .event = assignment.id,
                          .team = assignment.event.participant_of(student.id).team};
  if (!theirs.team) theirs.author = student.id;
  std::vector<Report> chosen;
  for (const Report& summary : list_submissions(caller.database(), theirs)) {
    if (counting == 0) counting = summary.id;
    if (summary.id != counting && !assignment.released) continue;
    Report report = authors_report_of(caller, summary.id, student.id);
    if (report.id == counting || (report.marking && !report.marking->comments.empty())) {
      chosen.push_back(std::move(report));
    }
  }
  return chosen;
}

/// Writes the reports, and returns the lines on points.
std::string write_assignment(const Caller& caller, const Assignment& assignment,
                             const Member& student, const Standing& row, const fs::path& folder) {
  std::string text =
      fmt::format("\n{}: {} of {}\n", assignment.title, format_points(row.total, row.max_total),
                  format_points(assignment.max_points()));
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const EventProblem& problem = assignment.event.problems[i];
    const BestScore best = row.cells[i].value_or(BestScore{});
    text += fmt::format("  {}: {} of {}. {}\n", problem.id == sealed_problem ? "tests" : problem.id,
                        format_points(best.points, problem.points), format_points(problem.points),
                        reason_for_points(assignment, row, i));
    for (const Report& report :
         reports_to_hand_back(caller, assignment, student, problem.id, best.submission)) {
      write_file(folder / fmt::format("{}-{}-{}.html", assignment.name, problem.id, report.id),
                 report_page(report, source_of(caller, report.id)));
    }
  }
  for (std::size_t i = 0; i < row.marks.size(); ++i) {
    const auto& [name, most] = assignment.event.policy.rubric[i];
    const std::optional<double> mark = row.marks[i];
    text +=
        fmt::format("  {}: {} of {}.\n", name,
                    mark ? format_points(*mark, most) : "no mark yet, out", format_points(most));
  }
  const std::string reason = reason_for_assignment(row);
  return reason.empty() ? text : fmt::format("{}  {}\n", text, reason);
}

}  // namespace

void write_student_reports(const Caller& caller, const Gradebook& book, const fs::path& zip) {
  course_for(caller, book.course.id, &EventCapabilities::see_work);
  if (fs::exists(zip) && !is_zip(zip)) {
    throw InputError("{} exists and is not a zip; name a new file", zip.string());
  }
  std::optional<EventId> only;
  if (book.assignments.size() == 1) only = book.assignments[0].id;

  const TempFolder staged = caller.backend.judge().workspace.new_folder();
  std::set<std::string> taken;
  for (const GradeLine& line : book.lines) {
    const fs::path folder = staged / student_folder(line.student, taken);
    fs::create_directory(folder);
    std::string text = fmt::format("{}, {}\n", line.student.name(), book.course.title);
    const Gradebook own =
        gradebook_seen_by(as_user(caller, line.student.id), book.course, line.student.id, only);
    for (std::size_t i = 0; i < own.assignments.size(); ++i) {
      text += write_assignment(caller, own.assignments[i], line.student,
                               own.lines.at(0).assignments[i], folder);
    }
    write_file(folder / "points.txt", text);
  }
  write_zip(staged.path(), zip);
}

}  // namespace grader::app
