// Opens and saves a teacher's problem, and one with ten times as many tests.

#include <algorithm>
#include <array>
#include <random>
#include <thread>

#include <fmt/format.h>

#include "measures.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

constexpr int editor_rounds = 5;

/// From a line to some 20 KB, each different.
void write_summing_problem(const Grader& grader, const std::string& id, int tests) {
  const fs::path folder = fs::path("data/problems") / id;
  grader.write(folder / "problem.yaml", "title: Sums\ntime_limit: 2 s\nmemory_limit: 256 MiB\n");
  grader.write(folder / "statement.md", "Add the numbers.\n");
  grader.write(folder / "solutions/accepted/sum.c",
               "#include <stdio.h>\nint main(void) { long sum = 0, n;\n"
               "while (scanf(\"%ld\", &n) == 1) sum += n; printf(\"%ld\\n\", sum); }\n");
  std::mt19937 random(static_cast<unsigned>(tests));
  for (int test = 1; test <= tests; ++test) {
    std::string input;
    std::int64_t sum = 0;
    for (int count = 1 << (test % 12); count > 0; --count) {
      const auto number = static_cast<std::int64_t>(random() % 1'000'000'000);
      sum += number;
      input += fmt::format("{}\n", number);
    }
    grader.write(folder / fmt::format("tests/{}.in", test), input);
    grader.write(folder / fmt::format("tests/{}.ans", test), fmt::format("{}\n", sum));
  }
}

/// The times to open the page, to save a new test, and until that is in use.
std::array<Duration, 3> edit_once(const Client& teacher, const std::string& id, int round) {
  std::array<Duration, 3> times{};
  auto start = SteadyClock::now();
  if (teacher.get("/admin/problems/" + id + "/change").status != 200)
    throw JudgeError("{} does not open", id);
  times[0] = since(start);
  start = SteadyClock::now();
  const nlohmann::json test{{"input", std::to_string(round)}, {"output", std::to_string(round)}};
  const Reply saved = teacher.post_json("/api/v1/problems/" + id + "/change",
                                        {{"tests", nlohmann::json::array({test})}});
  times[1] = since(start);
  if (saved.status != 202) throw JudgeError("{} was not saved: {}", id, saved.body);
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const nlohmann::json check = teacher.get(saved.headers.at("location")).json();
    if (check["status"] == "failed") throw JudgeError("{}: {}", id, check.dump());
    if (check["status"] == "done") break;
  }
  times[2] = since(start);
  return times;
}

}  // namespace

bool measure_editor(int fewer_tests) {
  TestSite site(1);
  const Client teacher = site.user("tess");
  const std::array<std::string, 2> ids{"fewer", "more"};
  std::array<std::array<std::vector<Duration>, 2>, 3> times;
  for (int round = 0; round <= editor_rounds; ++round) {
    for (std::size_t size = 0; size < ids.size(); ++size) {
      if (round == 0) {
        write_summing_problem(site.grader, ids[size], size == 0 ? fewer_tests : 10 * fewer_tests);
        site.grader.run({"problem", "transfer", ids[size], "--owner", "tess"});
      }
      const auto measured = edit_once(teacher, ids[size], round);
      // The first round makes the first version, and builds the solution.
      for (std::size_t step = 0; round > 0 && step < times.size(); ++step)
        times[step][size].push_back(measured[step]);
    }
  }
  bool is_met = true;
  constexpr std::array steps{"open", "save", "save and check"};
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (std::vector<Duration>& some : times[step]) std::ranges::sort(some);
    const Duration fewer = times[step][0][editor_rounds / 2];
    const Duration more = times[step][1][editor_rounds / 2];
    const double ratio = static_cast<double>(more.count()) / static_cast<double>(fewer.count());
    fmt::print("{}: {} with {} tests, {} with {}: {:.1f} times (at most 12)\n", steps[step],
               format_duration(fewer), fewer_tests, format_duration(more), 10 * fewer_tests, ratio);
    is_met = is_met && ratio <= 12;
  }
  return is_met;
}

}  // namespace grader::testing
