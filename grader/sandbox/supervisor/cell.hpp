#pragma once

#include <memory>

#include "sandbox/supervisor/launcher.hpp"

namespace grader::sandbox {

/// The supervisor's hold on one launcher, which is killed with it.
class Cell {
 public:
  /// Uses the walls that `setup` asks for, or all that work. Throws if there is none.
  static std::unique_ptr<Cell> open(const Setup& setup);

  Cell(const Setup& setup, bool namespaces, bool landlock);
  Cell(const Cell&) = delete;
  ~Cell();

  Isolation isolation() const;
  const LauncherPlan& plan() const { return plan_; }
  const Channel& launcher() const { return launcher_; }
  Progress& progress() const { return *progress_; }
  const Fd& listener() const { return listener_; }
  /// The /proc in which the ids of progress() count.
  const Fd& proc() const { return proc_; }

 private:
  struct Unmap {
    void operator()(Progress* progress) const;
  };

  void start_launcher();

  LauncherPlan plan_;
  std::unique_ptr<Progress, Unmap> progress_;
  Channel launcher_{Fd()};
  pid_t pid_ = -1;
  Fd listener_;
  Fd proc_;
};

}  // namespace grader::sandbox
