#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_issuers(Connection& /*db*/) {}

}  // namespace grader
