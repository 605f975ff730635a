#include "goals.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/core.h>
#include <sched.h>

#include "base/error.hpp"
#include "built_solution.hpp"
#include "new_sources.hpp"
#include "unit_tests.hpp"

namespace grader::bench {
namespace {

std::string time_text(double milliseconds) {
  if (milliseconds >= 2000) return fmt::format("{:.1f} s", milliseconds / 1000);
  if (milliseconds >= 1000) return fmt::format("{:.2f} s", milliseconds / 1000);
  return fmt::format("{:.{}f} ms", milliseconds, milliseconds < 20 ? 1 : 0);
}

/// A ratio that misses its target is in bold.
void print_goal(const std::string& work, const std::string& baseline, const Figure& figure,
                double target) {
  const char* const bold = std::round(100 * figure.ratio) > std::round(100 * target) ? "**" : "";
  fmt::print("| {} | {} | {}: {} | {}{:.2f}×{} | {:#}× |\n", work, time_text(figure.ours), baseline,
             time_text(figure.plain), bold, figure.ratio, bold, target);
  std::fflush(stdout);
}

/// While it lives, this thread and the processes that it starts have at most so many cores.
class FewerCores {
 public:
  explicit FewerCores(int count) {
    ::sched_getaffinity(0, sizeof all_, &all_);
    cpu_set_t kept = all_;
    for (int core = 0; CPU_COUNT(&kept) > count; ++core) CPU_CLR(core, &kept);
    if (::sched_setaffinity(0, sizeof kept, &kept) != 0) throw JudgeError("cannot choose cores");
  }
  FewerCores(const FewerCores&) = delete;
  ~FewerCores() { ::sched_setaffinity(0, sizeof all_, &all_); }

 private:
  cpu_set_t all_{};
};

Figure time_check(int rounds) {
  const testing::Grader grader;
  const fs::path input = grader.write("in", "2000\n");
  const fs::path program = grader.folder() / "rows";
  time_command({"g++", "-O2",
                testing::source_path("reference/knights-domination/accepted/rows.cpp"), "-o",
                program});
  const fs::path board = grader.write("board", testing::run({program}, {.input = "2000\n"}).out);
  const Arguments count{"wc", "-l", board};
  const Arguments check = grader.command({"check", "knights-domination", input, board});
  return time_in_turns({{"wc", [&] { return time_command(count).milliseconds; }},
                        {"check", [&] { return time_command(check).milliseconds; }}},
                       rounds)
      .back();
}

}  // namespace

void goals(std::size_t size) {
  const int rounds = static_cast<int>(std::min<std::size_t>(size, 21));
  fmt::print("| work | time | baseline | ratio | target |\n|---|---|---|---|---|\n");
  const testing::Grader grader;
  prepare_for_new_sources(grader);
  const NewCppFigures cpp = time_new_cpp_sources(grader, std::min<std::size_t>(size, 41));
  print_goal("C++ with ordinary includes, never seen", "`g++ -O2`", cpp.unseen, 0.6);
  print_goal("an edit of it", "the same", cpp.edited, 0.5);
  print_goal("C++ with `bits/stdc++.h`", "the same", cpp.with_everything, 0.28);

  const BuiltSolution built;
  const auto time_built_on = [&](int cores) {
    const FewerCores limit(cores);
    return time_in_turns({built.bare(), built.submitted()}, rounds).back();
  };
  print_goal("`submit` of a built solution, on two cores", "its bare runs", time_built_on(2), 1.0);
  print_goal("the same on one core", "the same", time_built_on(1), 1.2);

  print_goal(fmt::format("a rush of {} in C++, Python and Java", size), "plain builds and runs",
             time_mixed_rush(grader, size), 0.7);
  // A solution in a compiled language takes several times as long, so there are fewer.
  const std::size_t fewer = std::clamp<std::size_t>(size / 5, 2, 16);
  for (const auto& [framework, count] :
       {std::pair{"pytest", size}, {"JUnit 5", fewer}, {"GoogleTest", fewer}}) {
    print_goal(fmt::format("a rush of {} for a {} problem", count, framework), "the same",
               time_unit_test_rush(framework, count), 0.8);
  }
  print_goal("`check` of a 2000 × 2000 board", "`wc -l`", time_check(5 * rounds), 2.0);
}

}  // namespace grader::bench
