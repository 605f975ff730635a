#include "judge/run/run_lock.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace grader {
namespace {

struct RunLockState {
  std::mutex mutex;
  std::condition_variable changed;
  int runs = 0;
  std::thread::id owner;  ///< Of the exclusive lock, if it is held.
};

RunLockState& run_lock_state() {
  static RunLockState state;
  return state;
}

}  // namespace

SharedRunLock::SharedRunLock() {
  RunLockState& state = run_lock_state();
  std::unique_lock lock(state.mutex);
  state.changed.wait(lock, [&] {
    return state.owner == std::thread::id() || state.owner == std::this_thread::get_id();
  });
  ++state.runs;
}

SharedRunLock::~SharedRunLock() {
  RunLockState& state = run_lock_state();
  const std::lock_guard lock(state.mutex);
  if (--state.runs == 0) state.changed.notify_all();
}

ExclusiveRunLock::ExclusiveRunLock() {
  RunLockState& state = run_lock_state();
  std::unique_lock lock(state.mutex);
  state.changed.wait(lock, [&] { return state.owner == std::thread::id(); });
  state.owner = std::this_thread::get_id();
  state.changed.wait_for(lock, std::chrono::seconds(3), [&] { return state.runs == 0; });
}

ExclusiveRunLock::~ExclusiveRunLock() {
  RunLockState& state = run_lock_state();
  const std::lock_guard lock(state.mutex);
  state.owner = {};
  state.changed.notify_all();
}

}  // namespace grader
