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

/// Runs a command with as little of our own as can be. Throws unless it exits with 0.
Cost time_command(const Arguments& command, const fs::path& input = "/dev/null");

/// The milliseconds that it takes to start `command` once on each input.
double time_on_each(const Arguments& command, const std::vector<fs::path>& inputs);

struct Contender {
  std::string name;
  std::function<double()> milliseconds;
  std::string target;
};

/// Times all of them in turn, `rounds` times over, and prints each median with the median of its
/// ratios to the first one's time in the same round.
void compare(const std::vector<Contender>& contenders, int rounds);

void print_row(const std::string& name, const std::string& value, const std::string& ratio,
               const std::string& target);

}  // namespace grader::bench
