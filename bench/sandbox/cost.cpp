// What one run of a static program costs: bare, and in the sandbox.

#include <functional>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "measures.hpp"

namespace grader::bench {
namespace {

constexpr int runs_in_a_row = 10;

struct Contender {
  std::string name;
  std::function<void()> run;
  std::vector<double> milliseconds;
};

/// As little as can be: no environment, no input, and the output thrown away.
void spawn_and_wait(std::vector<std::string> command) {
  static const Fd null = Fd::open("/dev/null", O_RDWR);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, null.get(), STDOUT_FILENO);
  pid_t pid = 0;
  int status = posix_spawn(&pid, words.front(), &actions, nullptr, words.data(), &words.back());
  posix_spawn_file_actions_destroy(&actions);
  if (status == 0) ::waitpid(pid, &status, 0);
  if (status != 0) throw JudgeError("{} failed", join(command, " "));
}

void run_once(Sandbox& sandbox, const RunRequest& request) {
  if (sandbox.run(request).outcome.output_size == 0) throw JudgeError("the workload failed");
}

void time_in_turns(std::vector<Contender>& contenders, int turns) {
  for (int turn = 0; turn < turns; ++turn) {
    for (Contender& contender : contenders) {
      const auto started = std::chrono::steady_clock::now();
      for (int run = 0; run < runs_in_a_row; ++run) contender.run();
      const std::chrono::duration<double, std::milli> spent =
          std::chrono::steady_clock::now() - started;
      contender.milliseconds.push_back(spent.count() / runs_in_a_row);
    }
  }
}

}  // namespace

void measure_cost(Bench& bench, double scale) {
  const RunRequest request = bench.request();
  std::vector<Contender> contenders{{"bare", [&] { spawn_and_wait({bench.workload}); }},
                                    {"grader, warm", [&] { run_once(bench.sandbox, request); }},
                                    {"grader, with start-up and shut-down", [&] {
                                       Sandbox cold({.scratch = bench.home.path()});
                                       run_once(cold, request);
                                     }}};
  time_in_turns(contenders, rounds(100, scale));
  fmt::print("| one run of a static program | median | against bare |\n|---|---|---|\n");
  const double bare = median(contenders.front().milliseconds);
  for (const Contender& contender : contenders) {
    const double time = median(contender.milliseconds);
    fmt::print("| {} | {:.2f} ms | {:.2f}× |\n", contender.name, time, time / bare);
  }
  fmt::print("\n");
}

}  // namespace grader::bench
