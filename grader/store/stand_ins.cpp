#include <string_view>

#include "store/connection.hpp"
#include "store/courses.hpp"

namespace grader {
namespace {

std::vector<Member> read_stand_ins(Database& database, std::string_view condition,
                                   const auto&... values) {
  Query rows = database.connection().query(
      fmt::format("SELECT u.id, u.name FROM users u JOIN events e ON e.id = stand_in_for WHERE {} "
                  "ORDER BY length(u.name), u.name",
                  condition),
      values...);
  std::vector<Member> all;
  while (rows.next()) {
    Member& member = all.emplace_back();
    rows.get(member.id, member.user);
    member.external_id = member.user.substr(member.user.rfind(' ') + 1);
  }
  return all;
}

}  // namespace

std::vector<Member> list_stand_ins(Database& database, EventId event) {
  return read_stand_ins(database, "stand_in_for = ?", event);
}

std::vector<Member> list_stand_ins(Database& database, CourseId course) {
  return read_stand_ins(database, "course_id = ?", course);
}

}  // namespace grader
