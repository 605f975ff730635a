#include "app/courses/downloads/student_reports.hpp"

#include <algorithm>
#include <utility>

#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/permissions.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "contest/exam.hpp"
#include "packages/zip/reader.hpp"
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

/// Returns the submission that counts, or else the latest, and all that have comments.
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
                             const Member& student, const Standing& row, const fs::path& folder,
                             ZipWriter& zip) {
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
      zip.add(folder / fmt::format("{}-{}-{}.html", assignment.name, problem.id, report.id),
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

StudentReports::StudentReports(const Caller& caller, const Gradebook& book)
    : course_(course_for(caller, book.course.id, &EventCapabilities::see_work)),
      students_(book.lines.size()) {
  if (book.assignments.size() == 1) only_ = book.assignments[0].id;
  std::ranges::transform(book.lines, students_.begin(), &GradeLine::student);
}

std::size_t StudentReports::pieces() const {
  return std::max<std::size_t>(students_.size(), 1);
}

std::string StudentReports::make(const Caller& caller, std::size_t piece) {
  course_for(caller, course_.id, &EventCapabilities::see_work);
  if (piece < students_.size()) add(caller, students_[piece]);
  if (piece + 1 == pieces()) zip_.finish();
  return std::exchange(unsent_, {});
}

void StudentReports::add(const Caller& caller, const Member& student) {
  const fs::path folder = student_folder(student, folders_);
  std::string text = fmt::format("{}, {}\n", student.name(), course_.title);
  const Gradebook own = gradebook_seen_by(as_user(caller, student.id), course_, student.id, only_);
  for (std::size_t i = 0; i < own.assignments.size(); ++i) {
    text += write_assignment(caller, own.assignments[i], student, own.lines.at(0).assignments[i],
                             folder, zip_);
  }
  zip_.add(folder / "points.txt", text);
}

void write_student_reports(const Caller& caller, const Gradebook& book, const fs::path& zip,
                           const std::function<void(std::size_t)>& on_progress) {
  StudentReports reports(caller, book);
  if (fs::exists(zip) && !is_zip(zip)) {
    throw InputError("{} exists and is not a zip; name a new file", zip.string());
  }
  write_whole(zip, [&](const ZipWriter::Sink& sink) {
    for (std::size_t piece = 0; piece < reports.pieces(); ++piece) {
      if (on_progress) on_progress(piece);
      sink(reports.make(caller, piece));
    }
  });
}

}  // namespace grader::app
