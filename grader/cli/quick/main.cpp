#include <algorithm>
#include <cstdio>

#include <unistd.h>

#include "base/files.hpp"
#include "cli/command_line.hpp"
#include "cli/submit.hpp"

namespace grader {
namespace {

char** own_arguments = nullptr;

/// Becomes the program that has every command. Returns only if that fails.
ExitCode hand_over() {
  const fs::path full = bundled_path("libexec/grader/grader");
  ::execv(full.c_str(), own_arguments);
  std::perror(("grader: cannot start " + full.string()).c_str());
  return ExitCode::our_fault;
}

bool names_own_command(const std::vector<std::string>& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == "--config" || arguments[i] == "--data") {
      ++i;
    } else if (!arguments[i].starts_with('-')) {
      return std::ranges::count(all_commands(), arguments[i], &Command::name) > 0;
    }
  }
  return false;
}

}  // namespace

ExitCode submit_class(Context& /*context*/, const SubmitOptions& /*options*/) {
  return hand_over();
}

ExitCode submit_remote(Context& /*context*/, const SubmitOptions& /*options*/) {
  return hand_over();
}

}  // namespace grader

int main(int argc, char** argv) {
  grader::own_arguments = argv;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  return static_cast<int>(grader::names_own_command(arguments) ? grader::run_command_line(arguments)
                                                               : grader::hand_over());
}
