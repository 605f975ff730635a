#include "new_sources.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "rush.hpp"
#include "sources.hpp"

namespace grader::bench {
namespace {

using testing::Grader;

class Means {
 public:
  void add(double ours, double plain) {
    ours_ += ours;
    plain_ += plain;
    ++count_;
  }

  Figure figure() const { return {ours_ / count_, plain_ / count_}; }

 private:
  double ours_ = 0;
  double plain_ = 0;
  int count_ = 0;
};

std::vector<std::string> cpp_sources(std::size_t count) {
  std::mt19937 random(1);
  std::vector<std::string> sources;
  if (const char* folder = ::secure_getenv("GRADER_BENCH_SOURCES")) {
    for (const fs::path& file : files_under(folder)) sources.push_back(read_file(folder / file));
    sources.resize(std::min(sources.size(), count));
  } else {
    while (sources.size() < count) sources.push_back(cpp_solution(random, false));
  }
  const std::size_t all = sources.size() + count / 8 + 1;
  while (sources.size() < all) sources.push_back(cpp_solution(random, true));
  return sources;
}

/// The commands that build a source in its own folder, and run it.
std::pair<Arguments, Arguments> plain_commands(const fs::path& source) {
  const fs::path folder = source.parent_path();
  if (source.extension() == ".py") return {{}, {"/usr/bin/python3", source}};
  if (source.extension() == ".java") {
    return {{"/usr/bin/javac", source}, {"/usr/bin/java", "-cp", folder, "Main"}};
  }
  return {{"g++", "-O2", source, "-o", folder / "plain"}, {folder / "plain"}};
}

/// The tests that the grader runs for a right or a wrong solution.
std::vector<fs::path> inputs_for(const Grader& grader, bool is_wrong) {
  std::mt19937 random(3);
  const nlohmann::json report =
      grader.submit("stats", grader.write("first.py", python_solution(random, is_wrong)));
  std::vector<fs::path> inputs;
  for (const nlohmann::json& test : report.at("tests")) {
    if (test.at("verdict") != "AC" && test.at("verdict") != "WA") continue;
    inputs.push_back(grader.folder() / "stats/all" / (test.value("name", "") + ".in"));
  }
  return inputs;
}

}  // namespace

void prepare_for_new_sources(const Grader& grader) {
  // Java's Scanner takes most of the problem's second, and more on a busy machine.
  grader.write("config.yaml", fmt::format("problems: [{}]\nheader_cache: 2 GiB\n{}"
                                          "languages: {{java: {{time_multiplier: 4}}}}\n",
                                          testing::source_path("tests/diagnosis/fixtures").string(),
                                          verdicts_only));
  for (const Arguments& command : {Arguments{"precompile", "cpp", "java"},
                                   {"generate", "stats", "--seed", "1", "--out", "."}}) {
    const testing::Finished finished = grader.run(command);
    if (finished.status != 0) throw JudgeError("{}", finished.err);
  }
}

NewCppFigures time_new_cpp_sources(const Grader& grader, std::size_t count) {
  const auto time_run = [&](const std::string& source) {
    const fs::path file = grader.write("new.cpp", source);
    testing::Finished trial;
    const double taken = time_call([&] { trial = grader.run({"run", "stats", file, "--json"}); });
    // Another problem's solution fails the sample, so all that counts is that it was built.
    if (trial.status > 1 || trial.out.find("\"CE\"") != std::string::npos) {
      throw JudgeError("a source was not built: {}{}", trial.out, trial.err);
    }
    wait_for_precompiling(grader);
    // The baseline runs nothing, and on the wrong input a solution may loop until its time limit.
    const nlohmann::json report = trial.json();
    return taken - report.at("tests").at(0).at("wall_ms").get<double>();
  };
  Means unseen;
  Means edited;
  Means with_everything;
  for (const std::string& source : cpp_sources(count)) {
    const double first = time_run(source);
    const double plain =
        time_command(plain_commands(grader.write("plain.cpp", source)).first).milliseconds;
    if (source.find("bits/stdc++.h") != std::string::npos) {
      with_everything.add(first, plain);
      continue;
    }
    unseen.add(first, plain);
    edited.add(time_run(source + "\nint edited;\n"), plain);
  }
  return {unseen.figure(), edited.figure(), with_everything.figure()};
}

Figure time_mixed_rush(const Grader& grader, std::size_t count) {
  const std::vector<fs::path> all = inputs_for(grader, false);
  const std::vector<fs::path> until_failure = inputs_for(grader, true);
  std::mt19937 random(2);
  std::vector<RushedSolution> solutions(count);
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_wrong = random() % 3 == 0;
    const fs::path folder = fs::path("sources") / std::to_string(i);
    fs::path source;
    if (i % 3 == 0) {
      const bool includes_everything = random() % 269 < 117;
      source = grader.write(folder / "a.cpp", cpp_solution(random, includes_everything, is_wrong));
    } else if (i % 3 == 1) {
      source = grader.write(folder / "a.py", python_solution(random, is_wrong));
    } else {
      source = grader.write(folder / "Main.java", java_solution(random, is_wrong));
    }
    const std::vector<fs::path>& inputs = is_wrong ? until_failure : all;
    solutions[i] = {source, is_wrong, inputs.size(), [source, &inputs] {
                      const auto [build, run] = plain_commands(source);
                      if (!build.empty()) time_command(build);
                      time_on_each(run, inputs);
                    }};
  }
  return time_rush(grader, "stats", solutions);
}

}  // namespace grader::bench
