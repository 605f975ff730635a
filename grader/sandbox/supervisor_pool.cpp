#include "sandbox/supervisor_pool.hpp"

#include <algorithm>

#include <sys/wait.h>

#include "base/files.hpp"
#include "sandbox/spawn.hpp"

namespace grader::sandbox {
namespace {

/// Up to this many keep their set-ups, so that a generator, a solution and a checker that take
/// turns do not undo each other's.
constexpr std::size_t kept_warm = 6;

/// The checkout, or the shared files of an installation: both hold reference solutions.
fs::path own_files() {
  std::error_code ignored;
  return fs::canonical(shared_file("config.yaml"), ignored).parent_path();
}

}  // namespace

Supervisor::Supervisor(const fs::path& program) {
  auto [ours, theirs] = Channel::make_pair();
  pid = spawn_supervisor(program, theirs.descriptor());
  channel = std::move(ours);
}

Supervisor::~Supervisor() {
  channel.close();
  while (::waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
  }
}

SupervisorPool::SupervisorPool(const Sandbox::Options& options)
    : program_(options.supervisor.empty() ? bundled_path("libexec/grader/grader-supervisor")
                                          : options.supervisor),
      common_setup_{.isolation = options.isolation, .scratch = fs::absolute(options.scratch)} {
  common_setup_.hidden = {common_setup_.scratch, own_files()};
  for (const fs::path& path : options.hidden) {
    if (!path.empty()) common_setup_.hidden.push_back(fs::absolute(path));
  }
}

SupervisorPool::~SupervisorPool() {
  // All are told to end before any is waited for, so that they end in parallel.
  for (const auto& supervisor : idle_) supervisor->channel.close();
}

std::unique_ptr<Supervisor> SupervisorPool::start(const RunMessage& request,
                                                  std::span<const int> streams) {
  const std::string bytes = encode(request);
  std::unique_ptr<Supervisor> supervisor = take_idle(request.setup);
  // An idle one may have been killed.
  if (!supervisor || !supervisor->channel.send(bytes, streams)) {
    supervisor = std::make_unique<Supervisor>(program_);
    if (!supervisor->channel.send(bytes, streams)) {
      throw JudgeError("the sandbox's supervisor ended as soon as it was started");
    }
  }
  supervisor->setup = request.setup;
  return supervisor;
}

void SupervisorPool::give_back(std::unique_ptr<Supervisor> supervisor) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(supervisor));
}

std::unique_ptr<Supervisor> SupervisorPool::take_idle(const std::string& setup) {
  const std::lock_guard lock(mutex_);
  auto chosen = std::ranges::find(idle_, setup, &Supervisor::setup);
  if (chosen == idle_.end()) {
    if (idle_.size() < kept_warm) return nullptr;
    chosen = idle_.begin();
  }
  std::unique_ptr<Supervisor> supervisor = std::move(*chosen);
  idle_.erase(chosen);
  return supervisor;
}

}  // namespace grader::sandbox
