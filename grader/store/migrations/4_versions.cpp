#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_problem_versions(Connection& /*db*/) {}

}  // namespace grader
