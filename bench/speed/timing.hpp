#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/grader.hpp"

namespace grader::bench {

using testing::Arguments;

struct Cost {
  double milliseconds = 0;
  Bytes peak_memory = 0;
};

/// Runs a command with as little of our own as can be. Throws unless it exits with `code`.
Cost time_command(const Arguments& command, const fs::path& input = "/dev/null", int code = 0);

double time_call(const std::function<void()>& work);

/// The milliseconds that it takes to start `command` once on each input.
double time_on_each(const Arguments& command, const std::vector<fs::path>& inputs);

/// Returns once no header is being precompiled in the background, which would disturb a baseline.
void wait_for_precompiling(const testing::Grader& grader);

struct Contender {
  std::string name;
  std::function<double()> milliseconds;
  std::string target;
};

/// The milliseconds that the grader and its baseline took.
struct Figure {
  double ours = 0;
  double plain = 0;
  double ratio = ours / plain;
};

/// Times all of them in turn, `rounds` times over. Each gets its median, and the median of its
/// ratios to the first one's time in the same round.
std::vector<Figure> time_in_turns(const std::vector<Contender>& contenders, int rounds);

/// Prints time_in_turns().
void compare(const std::vector<Contender>& contenders, int rounds);

void print_row(const std::string& name, const std::string& value, const std::string& ratio,
               const std::string& target);

}  // namespace grader::bench
