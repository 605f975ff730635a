#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_platforms(Connection& /*db*/) {}

}  // namespace grader
