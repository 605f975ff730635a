#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_course_rules(Connection& /*db*/) {}

}  // namespace grader
