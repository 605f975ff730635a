#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command_line.hpp"
#include "cli/full/help.hpp"
#include "cli/full/usage_error.hpp"

namespace grader {
namespace {

ExitCode run_command_line(const std::vector<std::string>& arguments) {
  const CommandLine line(arguments);
  if (line.can_run()) return line.run();
  const Invocation& invocation = line.invocation();
  if (invocation.unknown || !invocation.mistake.empty())
    throw InputError("{}", usage_error(invocation));
  if (invocation.kind == Invocation::Kind::run) {
    // The program, or a group such as `course`, was named with no command.
    print_note(trimmed(help_text(invocation.path)));
    return ExitCode::bad_input;
  }
  print(invocation.kind == Invocation::Kind::help ? help_text(invocation.path)
                                                  : fmt::format("grader {}\n", program_version()));
  return ExitCode::done;
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
  return static_cast<int>(grader::with_errors_told([&] {
    return grader::run_command_line({argv + 1, argv + argc});
  }));
}
