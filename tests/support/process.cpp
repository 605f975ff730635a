#include "support/process.hpp"

#include <csignal>
#include <iostream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader::testing {
namespace {

Fd memory_file(std::string_view content = {}) {
  Fd file(memfd_create("stream", MFD_CLOEXEC));
  file.write(content);
  lseek(file.get(), 0, SEEK_SET);
  fcntl(file.get(), F_SETFL, O_APPEND);
  return file;
}

std::vector<char*> pointers_to(Arguments& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Arguments environment_with(const Arguments& changes) {
  Arguments variables;
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  for (const std::string& change : changes) {
    const std::string name = change.substr(0, change.find('=') + 1);
    std::erase_if(variables, [&](const std::string& old) { return old.starts_with(name); });
    variables.push_back(change);
  }
  return variables;
}

/// A sanitizer exits with 1, as a rejected solution does, and few tests ask how a daemon ended. So
/// its report is passed on under a heading that makes CTest fail the test.
void pass_on_sanitizer_report(const std::string& errors) {
  for (const char* sign : {"ERROR: AddressSanitizer", "ERROR: LeakSanitizer",
                           "WARNING: ThreadSanitizer", ": runtime error: "}) {
    if (errors.find(sign) == std::string::npos) continue;
    std::cerr << "A sanitizer found a fault in a child process:\n" << errors;
    return;
  }
}

}  // namespace

std::vector<nlohmann::json> Finished::lines() const {
  std::vector<nlohmann::json> objects;
  for (const std::string_view line : split(out, '\n')) {
    if (!line.empty()) objects.push_back(nlohmann::json::parse(line));
  }
  return objects;
}

nlohmann::json Finished::json() const {
  const auto objects = lines();
  if (objects.size() != 1) throw JudgeError("expected one line of JSON, got: {}{}", out, err);
  return objects.front();
}

Process::Process(const Arguments& command, const ProcessOptions& options)
    : out_(memory_file()), err_(memory_file()) {
  const Fd input = memory_file(options.input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out_.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err_.get(), STDERR_FILENO);
  if (!options.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  }
  Arguments words = command;
  Arguments variables = environment_with(options.environment);
  errno = posix_spawnp(&pid_, words.at(0).c_str(), &actions, nullptr, pointers_to(words).data(),
                       pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (errno != 0) throw_errno("cannot start {}", words[0]);
}

Process::Process(Process&& other) noexcept
    : pid_(std::exchange(other.pid_, -1)),
      out_(std::move(other.out_)),
      err_(std::move(other.err_)) {}

Process::~Process() {
  if (pid_ < 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  pass_on_sanitizer_report(err());
}

void Process::signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

bool Process::running() const {
  siginfo_t info{};
  return pid_ > 0 && waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0;
}

std::string Process::out() const {
  return out_.read_at(0, unlimited);
}

std::string Process::err() const {
  return err_.read_at(0, unlimited);
}

Finished Process::wait() {
  int status = 0;
  if (pid_ < 0) throw JudgeError("waited twice for one process");
  if (waitpid(std::exchange(pid_, -1), &status, 0) < 0) throw_errno("cannot wait for a process");
  pass_on_sanitizer_report(err());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Finished run(const Arguments& command, const ProcessOptions& options) {
  return Process(command, options).wait();
}

bool eventually(const std::function<bool()>& condition, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

fs::path source_path(const fs::path& relative) {
  return fs::canonical(shared_file("config.yaml")).parent_path() / relative;
}

}  // namespace grader::testing
