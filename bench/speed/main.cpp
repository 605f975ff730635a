// Usage: speed_bench [PART…] [SIZE]
// run_parts() names the parts, and runs all by default. SIZE is that of the rushes in `goals`.
#include <algorithm>
#include <cstdio>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "built_solution.hpp"
#include "goals.hpp"
#include "timing.hpp"
#include "toolchains.hpp"
#include "unit_tests.hpp"

namespace grader::bench {
namespace {

using testing::Grader;

double time_submit(const Grader& grader, const fs::path& file, const Arguments& more = {}) {
  Arguments arguments{"submit", quick_problem, file};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return time_command(grader.command(arguments)).milliseconds;
}

bool on_path(const std::string& program) {
  return testing::run({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

void add_peers(std::vector<Contender>& contenders, const fs::path& program,
               const std::vector<fs::path>& inputs) {
  const auto add = [&](const std::string& name, const Arguments& command) {
    contenders.push_back({name, [=] { return time_on_each(command, inputs); }});
  };
  if (on_path("bwrap")) {
    add("bubblewrap, the runs alone", {"bwrap", "--unshare-all", "--die-with-parent", "--ro-bind",
                                       program, "/program", "/program"});
  }
  if (on_path("isolate")) {
    const std::string box(trimmed(testing::run({"isolate", "--box-id=99", "--init"}).out));
    fs::copy_file(program, box + "/box/program");
    add("isolate, the runs alone",
        {"isolate", "--box-id=99", "--silent", "--time=1", "--mem=262144", "--run", "program"});
  }
}

void other_sandboxes() {
  const BuiltSolution built;
  std::vector<Contender> contenders{built.bare(), built.submitted()};
  add_peers(contenders, built.program, built.inputs);
  compare(contenders, 21);
  if (on_path("isolate")) time_command({"isolate", "--box-id=99", "--cleanup"});
}

void other_languages() {
  const Grader grader;
  const std::vector<fs::path> inputs = test_inputs(grader);
  const Arguments one_worker{"--config", grader.write("one.yaml", "workers: 1\n")};
  const auto against = [&](const std::string& name, const Arguments& bare, const fs::path& source) {
    compare({{name + ", bare, on the same tests", [&] { return time_on_each(bare, inputs); }},
             {"submit, already built", [&] { return time_submit(grader, source); }},
             {"the same on one worker", [&] { return time_submit(grader, source, one_worker); }}},
            3);
  };
  against("python3", {"/usr/bin/python3", accepted_solution("distance.py")},
          accepted_solution("distance.py"));
  for (const auto& entry : fs::directory_iterator(accepted_solution(""))) {
    if (entry.path().extension() != ".java") continue;
    time_command({"/usr/bin/javac", "-d", grader.folder(), entry.path()});
    against("java", {"/usr/bin/java", "-cp", grader.folder(), entry.path().stem()}, entry.path());
  }
}

/// Stores `count` submissions of ten different sources.
void store_solutions(const Grader& grader, int count) {
  const std::string source = read_file(accepted_solution("bitboard.cpp"));
  Arguments submit{"submit", quick_problem};
  for (int i = 0; i < count; ++i) {
    submit.push_back(grader.write(fmt::format("s{}.cpp", i % 10),
                                  source + fmt::format("int version = {};\n", i % 10)));
  }
  time_command(grader.command(submit));
}

Cost rejudge(const Grader& grader, int workers) {
  const fs::path config = grader.write("workers.yaml", fmt::format("workers: {}\n", workers));
  return time_command(grader.command({"rejudge", "--config", config}));
}

void rejudging() {
  const Grader few;
  store_solutions(few, 200);
  compare({{"rejudge of 200 solutions on 2 workers", [&] { return rejudge(few, 2).milliseconds; }},
           {"on 1 worker", [&] { return rejudge(few, 1).milliseconds; }, "at least 1.8x"}},
          3);
}

void rejudging_more() {
  const Grader few;
  const Grader many;
  store_solutions(few, 200);
  store_solutions(many, 2000);
  const Cost before = rejudge(few, 2);
  const Cost large = rejudge(many, 2);
  const Cost after = rejudge(few, 2);
  print_row(
      "  of 2,000 on 2 workers", fmt::format("{:.1f} ms", large.milliseconds),
      fmt::format("{:.2f}x", 2 * large.milliseconds / (before.milliseconds + after.milliseconds)),
      "10.5x");
  print_row("  peak memory with 200", format_bytes(after.peak_memory), "", "");
  print_row("  peak memory with 2,000", format_bytes(large.peak_memory), "", "the same");
}

void run_parts(Arguments chosen) {
  std::int64_t size = 300;
  if (const auto number = whole_number(chosen.empty() ? "" : chosen.back().c_str())) {
    size = std::max<std::int64_t>(*number, 2);
    chosen.pop_back();
  }
  const std::vector<std::pair<std::string, std::function<void()>>> parts{
      {"goals", [&] { goals(static_cast<std::size_t>(size)); }},
      {"sandboxes", other_sandboxes},
      {"languages", other_languages},
      {"rejudge", rejudging},
      {"growth", rejudging_more},
      {"toolchains", toolchains},
      {"units", unit_tests}};
  for (const std::string& name : chosen) {
    if (std::ranges::none_of(parts, [&](const auto& part) { return part.first == name; })) {
      throw InputError("there is no part \"{}\"", name);
    }
  }
  for (const auto& [name, measure] : parts) {
    if (chosen.empty() || std::ranges::count(chosen, name) > 0) measure();
  }
}

}  // namespace
}  // namespace grader::bench

int main(int argc, char** argv) {
  try {
    grader::bench::run_parts({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "speed_bench: %s\n", error.what());
    return 1;
  }
}
