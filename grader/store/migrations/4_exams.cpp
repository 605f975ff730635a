#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_teams_and_exams(Connection& /*db*/) {}

}  // namespace grader
