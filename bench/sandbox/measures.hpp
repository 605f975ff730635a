#pragma once

#include <algorithm>
#include <vector>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "sandbox/sandbox.hpp"
#include "support/median.hpp"

namespace grader::bench {

using testing::median;

/// A sandbox, and a folder that holds fixtures/workload.cpp built.
struct Bench {
  Bench();
  RunRequest request(const std::vector<std::string>& arguments = {}) const;

  TempFolder home;
  fs::path folder = home / "build";
  fs::path workload = folder / "workload";
  Sandbox sandbox{{.scratch = home.path()}};
};

// Each prints a table. `scale` multiplies the number of rounds.
void measure_cost(Bench& bench, double scale);
void measure_accuracy(Bench& bench, double scale);
void count_false_time_outs(double scale);

inline int rounds(int usual, double scale) {
  return std::max(1, static_cast<int>(usual * scale));
}

}  // namespace grader::bench
