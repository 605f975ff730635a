#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "packages/zip/writer.hpp"

namespace grader::app {

/// A zip with a folder for each student of a gradebook. It holds their points, and the report on
/// each problem, with only what that student may see. For the course's staff. It is made in pieces,
/// one for each student, and keeps none of them.
class StudentReports {
 public:
  StudentReports(const Caller& caller, const Gradebook& book);

  /// There is always at least one, even for a class with no students.
  std::size_t pieces() const;

  /// The zip's next bytes. Ask for each piece once, in order.
  std::string make(const Caller& caller, std::size_t piece);

 private:
  void add(const Caller& caller, const Member& student);

  Course course_;
  std::optional<EventId> only_;
  std::vector<Member> students_;
  std::set<std::string> folders_;
  std::string unsent_;
  ZipWriter zip_{[this](std::string_view bytes) { unsent_ += bytes; }};
};

/// Writes it to a file, and tells `on_progress` how many students are done.
void write_student_reports(const Caller& caller, const Gradebook& book, const fs::path& zip,
                           const std::function<void(std::size_t)>& on_progress = {});

}  // namespace grader::app
