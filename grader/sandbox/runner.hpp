#pragma once

#include <exception>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fd.hpp"
#include "model/run.hpp"

namespace grader {

enum class Role {
  /// Solutions, generators and validators: threads but no processes, and no writing to files.
  program,
  /// Compilers and problems' own checkers: may start processes and write in their folder.
  tool,
};

/// Which kernel features isolate a program from the host's files. `automatic` takes all that work.
enum class Isolation { automatic, both, namespaces, landlock };

/// Standard input: some bytes, or a file of any size. The program can change neither.
using RunInput = std::variant<std::string_view, fs::path>;

/// Standard input and output as ends of pipes, which the caller keeps open until the run has ended.
struct RunPipes {
  int input = -1;
  int output = -1;
  bool named = false;  ///< The program has them where it would have named files.
};

struct RunRequest {
  Role role = Role::program;
  /// The working folder, and all that the program sees besides the system's and `readable`. It may
  /// lie anywhere, also under folders that only the caller may enter.
  fs::path folder;
  std::vector<fs::path> readable;  ///< Seen under the same names. Missing ones are left out.
  /// The first is a path: absolute, or relative to `folder`. Here and in `environment`, "{folder}"
  /// becomes the absolute name under which the program sees `folder`.
  std::vector<std::string> command;
  std::vector<std::string> environment;
  RunInput input;
  Limits limits;
  std::stop_token stop;  ///< Ends the run early, which then throws RunAbandoned.
  std::stop_token kill;  ///< Ends the run early, as SIGKILL would. It still gives its outcome.
  std::optional<RunPipes> pipes;  ///< If given, `input` is not used and the result has no output.
  /// Puts the input or the output under a name in `folder`, which must then be this run's alone.
  /// The standard stream that it replaces is /dev/null. Not with `pipes`.
  NamedFiles files;
  /// Further descriptors that a tool gets, numbered from `first_passed`. The caller keeps them
  /// open.
  std::vector<int> descriptors;
};

struct RunResult {
  RunOutcome outcome;
  Fd output;                                   ///< An in-memory file.
  Isolation isolation = Isolation::automatic;  ///< What was used.
};

/// The request's stop token ended the run, so there is no outcome to judge.
class RunAbandoned : public std::exception {
 public:
  const char* what() const noexcept override { return "the run was abandoned"; }
};

/// The one way in which the judge starts a program. Tests give a fake.
class Runner {
 public:
  virtual ~Runner() = default;

  /// Throws JudgeError if the program could not be started or watched. Nothing that the program
  /// does makes it throw, and nothing of the program is left running when it returns. Any number
  /// of threads may call it at once.
  virtual RunResult run(const RunRequest& request) = 0;

  /// How many times slower than usual a program that uses `memory` may be at this moment. It is
  /// exactly 1 if the machine is at its usual speed.
  virtual double slowdown(Bytes /*memory*/) { return 1; }
};

/// Throws JudgeError, saying what to enable, if nothing could be run with this isolation. Where
/// Landlock is there and is enough, this costs two system calls; else it runs a program in
/// `folder`.
void require_isolation(Runner& runner, Isolation isolation, const fs::path& folder);

}  // namespace grader
