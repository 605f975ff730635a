#pragma once

// The grades that learning platforms should have, and whether each has arrived.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/full/platforms.hpp"

namespace grader {

enum class ColumnId : std::int64_t {};

/// A column of a platform's gradebook, which LTI calls a line item.
struct GradeColumn {
  ColumnId id{};
  std::string url;
  EventId assignment{};
  std::optional<std::string> listed_as;  ///< The assignment's name in the platform's latest list.
};

std::vector<GradeColumn> list_grade_columns(Database& database, LinkId link);

/// If the column had another assignment, the grades that it got for that are queued to be erased.
void save_grade_column(Database& database, LinkId link, const std::string& url, EventId assignment);
void note_column_listed(Database& database, LinkId link, const std::string& url,
                        const std::string& name);
void delete_grade_column(Database& database, ColumnId id);

struct OutgoingGrade {
  ColumnId column{};
  LinkMemberId member{};
  std::optional<double> points;  ///< None erases the grade.
  double max_points = 0;
  std::optional<Timestamp> due_at;  ///< When it is next sent. None once it has arrived.
  int tries = 0;
  std::string error;
  std::optional<Timestamp> arrived_at;
  std::string url;      ///< The address of its column.
  std::string subject;  ///< The platform's id for its member.
};

std::vector<OutgoingGrade> list_outgoing_grades(Database& database, ColumnId column);

/// Makes the grade due to be sent now. That is stored before the grade is sent. So a grade that
/// changes back to what the platform once took is sent again, whether or not the one between
/// arrived.
void queue_grade(Database& database, ColumnId column, LinkMemberId member,
                 std::optional<double> points, double max_points);

/// Makes the course's waiting grades due now, and with `arrived_too` all its others.
void queue_grades_again(Database& database, CourseId course, bool arrived_too);

/// Returns up to `limit` grades that are due, the least tried first. It leaves out people who are
/// no longer students of the course.
std::vector<OutgoingGrade> due_grades(Database& database, PlatformId platform, int limit);

void note_grade_arrived(Database& database, const OutgoingGrade& grade);
void note_grade_failed(Database& database, const OutgoingGrade& grade, const std::string& error,
                       Duration wait);

/// The course's grades that have waited for more than five minutes.
int count_stuck_grades(Database& database, CourseId course);

/// A number that changes whenever another connection has stored something.
std::int64_t data_version(Database& database);

}  // namespace grader
