#include "built_solution.hpp"

#include <fmt/core.h>

#include "base/files.hpp"

namespace grader::bench {

fs::path accepted_solution(const std::string& name) {
  return testing::source_path("reference") / quick_problem / "accepted" / name;
}

std::vector<fs::path> test_inputs(const testing::Grader& grader) {
  time_command(
      grader.command({"generate", quick_problem, "--seed", "1", "--out", grader.folder()}));
  std::vector<fs::path> inputs = files_under(grader.folder() / quick_problem);
  for (fs::path& input : inputs) input = grader.folder() / quick_problem / input;
  return inputs;
}

BuiltSolution::BuiltSolution() {
  time_command({"g++", "-O2", "-static", source, "-o", program});
}

Contender BuiltSolution::bare() const {
  return {fmt::format("a static program, bare, on {} tests", inputs.size()),
          [this] { return time_on_each({program}, inputs); }};
}

Contender BuiltSolution::submitted() const {
  // The config turns off precompiling in the background, which would disturb the figures.
  const Arguments submit = grader.command(
      {"submit", quick_problem, source, "--config", grader.folder() / "config.yaml"});
  return {"submit of it, already built", [submit] { return time_command(submit).milliseconds; }};
}

}  // namespace grader::bench
