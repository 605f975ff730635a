// Usage: sandbox_bench [all|cost|accuracy|load] [SCALE]

#include <cstdlib>

#include <fmt/core.h>

#include "base/files.hpp"
#include "measures.hpp"

namespace grader::bench {

Bench::Bench() {
  fs::permissions(home.path(), static_cast<fs::perms>(0755));
  fs::create_directory(folder);
  fs::copy_file(bundled_path("bench-bin/sandbox_workload"), workload);
}

RunRequest Bench::request(const std::vector<std::string>& arguments) const {
  using namespace std::chrono_literals;
  RunRequest run{.folder = folder,
                 .command = {"./workload"},
                 .limits = {.cpu_time = 10s,
                            .wall_time = 60s,
                            .memory = 256 * mib,
                            .output = mib,
                            .errors = 64 * kib,
                            .threads = 64}};
  run.command.insert(run.command.end(), arguments.begin(), arguments.end());
  return run;
}

}  // namespace grader::bench

int main(int argc, char** argv) try {
  using namespace grader::bench;
  const std::string_view part = argc > 1 ? argv[1] : "all";
  const double scale = argc > 2 ? std::atof(argv[2]) : 1;
  if (part != "all" && part != "cost" && part != "accuracy" && part != "load") {
    fmt::print(stderr, "usage: sandbox_bench [all|cost|accuracy|load] [SCALE]\n");
    return 2;
  }
  Bench bench;
  if (part == "all" || part == "cost") measure_cost(bench, scale);
  if (part == "all" || part == "accuracy") measure_accuracy(bench, scale);
  if (part == "all" || part == "load") count_false_time_outs(scale);
} catch (const std::exception& error) {
  fmt::print(stderr, "sandbox_bench: {}\n", error.what());
  return 1;
}
