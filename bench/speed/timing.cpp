#include "timing.hpp"

#include <chrono>
#include <cstdio>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "support/median.hpp"

namespace grader::bench {

Cost time_command(const Arguments& command, const fs::path& input, int code) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = -1;
  rusage usage{};
  if (posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ) == 0) {
    wait4(child, &status, 0, &usage);
  }
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&actions);
  if (status != W_EXITCODE(code, 0)) throw JudgeError("this failed: {}", join(command, " "));
  return {taken.count(), usage.ru_maxrss * kib};
}

double time_call(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double time_on_each(const Arguments& command, const std::vector<fs::path>& inputs) {
  double total = 0;
  for (const fs::path& input : inputs) total += time_command(command, input).milliseconds;
  return total;
}

void wait_for_precompiling(const testing::Grader& grader) {
  const auto is_idle = [&] { return !fs::exists(grader.data() / "headers/cpp.attempt"); };
  if (!testing::eventually(is_idle, std::chrono::minutes(8)))
    throw JudgeError("precompiling does not end");
}

std::vector<Figure> time_in_turns(const std::vector<Contender>& contenders, int rounds) {
  std::vector<std::vector<double>> times(contenders.size());
  std::vector<std::vector<double>> ratios(contenders.size());
  for (const Contender& contender : contenders) contender.milliseconds();
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      times[i].push_back(contenders[i].milliseconds());
      ratios[i].push_back(times[i].back() / times[0].back());
    }
  }
  std::vector<Figure> figures(contenders.size());
  for (std::size_t i = 0; i < contenders.size(); ++i)
    figures[i] = {testing::median(times[i]), testing::median(times[0]), testing::median(ratios[i])};
  return figures;
}

void compare(const std::vector<Contender>& contenders, int rounds) {
  const std::vector<Figure> figures = time_in_turns(contenders, rounds);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    print_row((i == 0 ? "" : "  ") + contenders[i].name, fmt::format("{:.1f} ms", figures[i].ours),
              i == 0 ? "" : fmt::format("{:.2f}x", figures[i].ratio), contenders[i].target);
  }
}

void print_row(const std::string& name, const std::string& value, const std::string& ratio,
               const std::string& target) {
  fmt::print("{:<58} {:>11} {:>7}  {}\n", name, value, ratio, target);
  std::fflush(stdout);
}

}  // namespace grader::bench
