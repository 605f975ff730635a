#pragma once

#include <memory>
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

/// Which of the kernel's two walls to use. `automatic` takes all that work here.
enum class Isolation { automatic, both, namespaces, landlock };

/// Standard input: some bytes, or a file of any size. The program can change neither.
using RunInput = std::variant<std::string_view, fs::path>;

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
};

struct RunResult {
  RunOutcome outcome;
  Fd output;  ///< An in-memory file.
};

/// Runs untrusted programs. Any number of threads may call it at once: each run takes an idle
/// supervisor process, or starts one. A supervisor stays set up for its last folder, so runs in a
/// row of one program cost little more than starting it bare.
class Sandbox {
 public:
  struct Options {
    fs::path scratch;  ///< An existing folder of the caller's, for the sandbox's own files.
    Isolation isolation = Isolation::automatic;
  };

  explicit Sandbox(Options options);
  ~Sandbox();

  /// Throws JudgeError if the program could not be started or watched. Nothing that the program
  /// does makes it throw, and nothing of the program is left running when it returns.
  RunResult run(const RunRequest& request);

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace grader
