// The grader's side of the sandbox. supervisor/main.cpp tells how the processes work together.

#include "sandbox/sandbox.hpp"

#include <array>

#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/machine_speed.hpp"
#include "sandbox/streams.hpp"
#include "sandbox/supervisor_pool.hpp"

namespace grader {
namespace sandbox {
namespace {

/// Adds the identity of `path` to the set-up. False if there is no such file.
bool note_inode(Setup& setup, const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return false;
  setup.inodes += fmt::format("{}:{} ", status.st_dev, status.st_ino);
  return true;
}

RunMessage message_for(const RunRequest& request, Setup setup, const fs::path& large_input) {
  if (request.command.empty()) throw JudgeError("there is no command to run");
  setup.role = request.role;
  setup.folder = fs::absolute(request.folder);
  if (!note_inode(setup, setup.folder)) throw_errno("cannot use the folder {}", setup.folder);
  if (!large_input.empty()) {
    setup.large_input = fs::absolute(large_input);
    note_inode(setup, setup.large_input);
  }
  for (const fs::path& path : request.readable) {
    std::string name = fs::absolute(path);
    if (note_inode(setup, name)) setup.readable.push_back(std::move(name));
  }
  const bool named_pipes = request.pipes && request.pipes->named;
  return {
      encode(std::move(setup)),
      request.command,
      request.environment,
      request.limits,
      {named_pipes || !request.files.input.empty(), named_pipes || !request.files.output.empty()},
      request.descriptors.size()};
}

/// Waits for the run's end. The request's tokens can bring that forward.
std::optional<Message> await_reply(const Channel& supervisor, const RunRequest& request) {
  const auto ask_to_stop = [&] {
    try {
      supervisor.send({});
    } catch (const std::system_error&) {
      // The run's limits will end it.
    }
  };
  const std::stop_callback on_stop(request.stop, ask_to_stop);
  const std::stop_callback on_kill(request.kill, ask_to_stop);
  return supervisor.receive();
}

/// `streams` are standard output and, unless there is a `large_input`, standard input.
RunResult run_on(SupervisorPool& pool, const RunRequest& request, std::span<const int> streams,
                 const fs::path& large_input = {}) {
  std::vector<int> descriptors(streams.begin(), streams.end());
  descriptors.insert(descriptors.end(), request.descriptors.begin(), request.descriptors.end());
  // If this throws, the supervisor is dropped, which ends the run.
  auto supervisor = pool.start(message_for(request, pool.common_setup(), large_input), descriptors);
  const std::optional<Message> message = await_reply(supervisor->channel, request);
  if (!message) throw JudgeError("the sandbox's supervisor ended during a run");
  auto reply = decode<Reply>(message->bytes);
  pool.give_back(std::move(supervisor));
  if (request.stop.stop_requested()) throw RunAbandoned();
  if (!reply.failure.empty()) throw JudgeError("{}", reply.failure);
  return {.outcome = std::move(reply.outcome), .isolation = reply.isolation};
}

}  // namespace
}  // namespace sandbox

Sandbox::Sandbox(const Options& options)
    : pool_(std::make_unique<sandbox::SupervisorPool>(options)),
      speed_(options.speeds.empty() ? nullptr : std::make_unique<MachineSpeed>(options.speeds)) {}

Sandbox::~Sandbox() = default;

RunResult Sandbox::run(const RunRequest& request) try {
  if (request.stop.stop_requested()) throw RunAbandoned();
  if (request.pipes) {
    return sandbox::run_on(*pool_, request,
                           std::array{request.pipes->output, request.pipes->input});
  }
  Fd output = sandbox::memory_file("output");
  const Fd input = sandbox::sealed_copy(request);
  sandbox::link_named_files(request);
  const std::array streams{output.get(), input.get()};
  RunResult result = sandbox::run_on(*pool_, request, std::span(streams).first(input ? 2 : 1),
                                     input ? fs::path() : std::get<fs::path>(request.input));
  ::lseek(output.get(), 0, SEEK_SET);
  result.output = std::move(output);
  // The machine's speed is sampled only after a long run, beside which the probe's time is not
  // noticed.
  if (speed_ && result.outcome.cpu_time > request.limits.cpu_time / 4) speed_->keep_norm_fresh();
  return result;
} catch (const std::system_error& error) {
  throw JudgeError("{}", error.what());
}

double Sandbox::slowdown(Bytes memory) {
  return speed_ ? speed_->slowdown(memory) : 1;
}

}  // namespace grader
