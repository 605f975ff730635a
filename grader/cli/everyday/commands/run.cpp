#include "cli/run.hpp"

namespace grader {

Command run_command() {
  return plain_run_command(std::make_shared<TrialOptions>());
}

}  // namespace grader
