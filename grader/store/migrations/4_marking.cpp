#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_rubrics_and_regrades(Connection& /*db*/) {}

}  // namespace grader
