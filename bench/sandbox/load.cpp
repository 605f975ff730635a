// Whether other programs' load on the processor and the memory ever changes a verdict.

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "measures.hpp"
#include "support/grader.hpp"

namespace grader::bench {
namespace {

/// Each reads an 8 MiB table at random, STEPS times, so that a full cache slows it most.
struct TableSolution {
  std::string file;
  std::string source;
  long steps = 0;
};

const std::array<TableSolution, 3> table_solutions{{
    {"table.cpp", R"(#include <cstdio>
unsigned table[1 << 21];
int main() {
  for (unsigned i = 0; i < 1 << 21; ++i) table[i] = i;
  volatile unsigned x = 1;
  for (long step = 0; step < STEPS; ++step) x = x * 1664525 + table[x >> 11] + 1;
  std::puts("done");
})",
     3'000'000},
    {"table.py", R"(import array
table, x = array.array("I", [7]) * (1 << 21), 1
for step in range(STEPS):
    x = (x * 1664525 + table[x >> 11]) & 0xFFFFFFFF
print("done")
)",
     600'000},
    {"Table.java", R"(class Table {
  public static void main(String[] arguments) {
    int[] table = new int[1 << 21];
    int x = 1;
    for (int step = 0; step < STEPS; ++step) x = x * 1664525 + table[x >>> 11] + 12345;
    System.out.println(x == 0 ? "done " : "done");
  }
})",
     3'000'000},
}};

/// It ends by itself, should this program be killed.
constexpr const char* memory_copier = R"(import time
a, b, end = bytearray(128 << 20), bytearray(b"x") * (128 << 20), time.time() + 1800
while time.time() < end: a[:] = b
)";

void set_time_limit(const testing::Grader& grader, double milliseconds) {
  grader.write("data/problems/table/statement.md", "Print `done`.\n");
  grader.write("data/problems/table/tests/all/only.in", "go\n");
  grader.write("data/problems/table/tests/all/only.ans", "done\n");
  grader.write("data/problems/table/problem.yaml", fmt::format(R"(title: Table
hidden: false
time_limit: {:.0f} ms
memory_limit: 256 MiB
checker: tokens
groups: [{{name: all, score: 100, tests: [only]}}]
)",
                                                               milliseconds));
}

double quiet_time_of(const testing::Grader& grader, const TableSolution& solution, long steps) {
  grader.write(solution.file, replaced(solution.source, "STEPS", std::to_string(steps)));
  std::vector<double> times(5);
  for (double& time : times)
    time = grader.submit("table", solution.file).at("tests").at(0).at("cpu_ms");
  return median(times);
}

struct LoadedGradings {
  int timed_out = 0;
  int waited = 0;
};

/// Grades one at a time, and returns how many chose to wait. Those are left in the queue.
int grade_beside_load(const testing::Grader& grader, const std::string& file, int count) {
  std::vector<testing::Process> copiers;
  for (unsigned core = 0; core <= std::thread::hardware_concurrency(); ++core)
    copiers.emplace_back(testing::Arguments{"python3", "-c", memory_copier});
  std::this_thread::sleep_for(std::chrono::seconds(1));
  int waited = 0;
  for (int grading = 0; grading < count; ++grading) {
    testing::Process submit = grader.start({"submit", "table", file, "--json"});
    const auto waits = [&] { return submit.err().find("too busy") != std::string::npos; };
    testing::eventually([&] { return waits() || !submit.running(); });
    if (waits()) ++waited;
  }
  return waited;
}

/// Lets a daemon empty the queue, and counts the time-outs among the latest submissions.
int count_time_outs(const testing::Grader& grader, int latest) {
  const testing::Process daemon = grader.serve();
  std::vector<nlohmann::json> reports;
  const auto is_done = [](const nlohmann::json& report) { return report.at("status") == "done"; };
  do {
    std::this_thread::sleep_for(std::chrono::seconds(2));
    reports = grader.run({"list", "--json"}).lines();
  } while (!std::ranges::all_of(reports, is_done));
  int timed_out = 0;
  for (const nlohmann::json& report : std::span(reports).last(latest)) {
    const std::string verdict = report.at("verdict");
    if (verdict != "AC" && verdict != "TLE") throw JudgeError("a solution got {}", verdict);
    if (verdict == "TLE") ++timed_out;
  }
  return timed_out;
}

}  // namespace

void count_false_time_outs(double scale) {
  fmt::print("| solution | of its limit | gradings | waited | TLE |\n|---|---|---|---|---|\n");
  const testing::Grader grader;
  for (const TableSolution& solution : table_solutions) {
    set_time_limit(grader, 10'000);
    const double time = quiet_time_of(grader, solution, solution.steps);
    for (const auto& [share, count] : {std::pair{0.5, 100}, {2.0, 5}}) {
      set_time_limit(grader, time / share);
      const int gradings = rounds(count, scale);
      const int waited = grade_beside_load(grader, solution.file, gradings);
      const int timed_out = count_time_outs(grader, gradings);
      fmt::print("| {}, {:.0f} ms | {:.0f}% | {} | {} | {} |\n", solution.file, time, 100 * share,
                 gradings, waited, timed_out);
      std::fflush(stdout);
    }
  }
}

}  // namespace grader::bench
