#pragma once

#include <memory>
#include <vector>

#include "sandbox/runner.hpp"

namespace grader {

class MachineSpeed;

namespace sandbox {
class SupervisorPool;
}

/// Runs untrusted programs in isolation. Each run takes an idle supervisor process, or starts one.
/// A supervisor stays set up for its last folder, so runs in a row of one program cost little more
/// than starting it bare.
class Sandbox : public Runner {
 public:
  struct Options {
    fs::path scratch;  ///< An existing folder of the caller's, for the sandbox's own files.
    Isolation isolation = Isolation::automatic;
    /// Files and folders that stay unreadable even if they lie under /usr or a `readable` folder.
    /// `scratch` and the grader's own checkout or shared files always do.
    std::vector<fs::path> hidden;
    fs::path supervisor;  ///< The program, if not the one that came with this binary.
    fs::path speeds;      ///< The file of the machine's usual speed. With none, it is never slow.
  };

  explicit Sandbox(const Options& options);
  ~Sandbox() override;

  /// After a tool's run, everything in its folder is the caller's and has mode 0755.
  RunResult run(const RunRequest& request) override;

  double slowdown(Bytes memory) override;

 private:
  std::unique_ptr<sandbox::SupervisorPool> pool_;
  std::unique_ptr<MachineSpeed> speed_;
};

}  // namespace grader
