// bench/run diagnosis [accuracy | timing | repair [PART-OF-A-NAME…]]. docs/diagnosis.md and
// docs/repair.md have the figures.

#include <algorithm>
#include <chrono>
#include <cstdio>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"
#include "judge/explain/diagnosis.hpp"
#include "judge/run/grade.hpp"
#include "judge/tests/test_sets.hpp"
#include "support/grader.hpp"
#include "support/median.hpp"

namespace grader::bench {
namespace {

using testing::Arguments;
using testing::Grader;

fs::path corpus(const fs::path& relative) {
  return testing::source_path("tests/diagnosis/fixtures" / relative);
}

void configure(const Grader& grader, std::string_view diagnosis_time) {
  grader.write("config.yaml",
               fmt::format("problems: [{}]\nheader_cache: 2 GiB\ndiagnosis_time: {}\n",
                           corpus("").string(), diagnosis_time));
}

/// The line with the comment FAULT, or 0.
int labelled_line(const fs::path& file) {
  const std::string text = read_file(file);
  const std::size_t mark = text.find(" FAULT\n");
  if (mark == std::string::npos) return 0;
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, mark), '\n'));
}

bool is_chosen(const std::string& name, const Arguments& chosen) {
  return chosen.empty() || std::ranges::any_of(chosen, [&](const std::string& part) {
           return name.find(part) != std::string::npos;
         });
}

/// Prints a row for each program, and returns how many of how many came out as labelled.
std::pair<int, int> try_folder(const Grader& grader, const std::string& problem,
                               const fs::path& folder, const Arguments& chosen) {
  int right = 0;
  int all = 0;
  for (const fs::path& file : files_under(corpus(folder))) {
    const std::string name = folder / file;
    if (!is_chosen(name, chosen)) continue;
    const nlohmann::json report = grader.submit(problem, corpus(name));
    const auto findings = report.at("diagnosis").get<std::vector<nlohmann::json>>();
    const int label = labelled_line(corpus(name));
    const auto has_line = [](const nlohmann::json& finding) {
      // A repair has been confirmed, so it is no false lead.
      return !finding.at("line").is_null() && finding.at("kind") != "repairable" &&
             finding.at("kind") != "printed_text";
    };
    const bool failed = report.at("verdict") != "AC" && report.at("verdict") != "CE";
    const bool as_labelled =
        failed && (label == 0 ? std::ranges::none_of(findings, has_line)
                              : std::ranges::any_of(findings, [&](const auto& each) {
                                  return each.at("line") == label;
                                }));
    ++all;
    right += as_labelled ? 1 : 0;
    fmt::print("{:<4} {:<44} {:<3} {}\n", as_labelled ? "ok" : "MISS", name,
               report.at("verdict").get<std::string>(),
               findings.empty() ? ""
                                : fmt::format("{}: {}", findings[0].at("line").dump(),
                                              findings[0].at("message").get<std::string>()));
    std::fflush(stdout);
  }
  return {right, all};
}

void measure_accuracy(const Grader& grader, const Arguments& chosen) {
  for (const std::string problem : {"stats", "rooms"}) {
    const auto [named, faulty] = try_folder(grader, problem, problem + "/faulty", chosen);
    const auto [spared, wrong] = try_folder(grader, problem, problem + "/wrong", chosen);
    fmt::print("\nThe labelled line: {} of {} faulty programs (target: 90%; model-labelled)\n",
               named, faulty);
    fmt::print("No fault: {} of {} that are only wrong in their reasoning (target: all)\n\n",
               spared, wrong);
  }
}

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// A copy that no cache has seen.
fs::path fresh_copy(const Grader& grader, const fs::path& file) {
  static int copies = 0;
  return grader.write(file.filename(), fmt::format("{}// {}\n", read_file(file), ++copies));
}

constexpr int rounds = 3;

void time_diagnoses(const Grader& grader, const Arguments& chosen) {
  const Config config = load_config(grader.folder() / "config.yaml", grader.data());
  Judge judge(config);
  const Problem problem = load_problem(config, corpus("stats")).problem;
  const TestSet tests = current_tests(judge, problem, {});
  fmt::print("{:<34} {:>10} {:>10} {:>7}  (with the repair search)\n", "", "g++ -O2", "diagnosis",
             "ratio");
  for (const char* name :
       {"faulty/vector_from_one.cpp", "faulty/int_sum.cpp", "wrong/upper_median.cpp",
        "faulty/empty_heap.cpp", "faulty/sum_not_set.cpp", "faulty/endless_recursion.cpp"}) {
    if (!is_chosen(name, chosen)) continue;
    std::vector<Cause> found;
    std::vector<double> plain;
    std::vector<double> ours;
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
      const fs::path file = fresh_copy(grader, corpus("stats") / name);
      const Program program = read_program(config, file, "", config.source_limit);
      const Symptoms symptoms = symptoms_to_diagnose(config, config.language("cpp"),
                                                     grade(judge, {problem, tests, program}))
                                    .value();
      plain.push_back(milliseconds_of([&] {
        if (testing::run(
                {"/usr/bin/g++", "-std=gnu++20", "-O2", file, "-o", grader.folder() / "plain"})
                .status != 0) {
          throw JudgeError("g++ failed on {}", name);
        }
      }));
      ours.push_back(milliseconds_of([&] {
        found = diagnose(judge, {problem, tests, program, symptoms}, [] { return true; });
      }));
      ratios.push_back(ours.back() / plain.back());
    }
    fmt::print(
        "{:<34} {:>7.0f} ms {:>7.0f} ms {:>6.2f}x  {}\n", name, testing::median(plain),
        testing::median(ours), testing::median(ratios),
        found.empty() ? "" : fmt::format("{} at {}", found[0].kind, found[0].line.value_or(0)));
    std::fflush(stdout);
  }
}

/// One mistake each, in programs of 56 to 92 lines. The time is that of the whole diagnosis.
void time_repairs(const Grader& grader, const Arguments& chosen) {
  const Config config = load_config(grader.folder() / "config.yaml", grader.data());
  Judge judge(config);
  const Problem problem = load_problem(config, corpus("marks")).problem;
  const TestSet tests = current_tests(judge, problem, {});
  const fs::path right = corpus("marks/solutions/accepted");
  const auto compile_plainly = [&] {
    testing::run({"/usr/bin/g++", "-std=gnu++20", "-O2", right / "marks.cpp", "-o",
                  grader.folder() / "plain"});
  };
  using Mistake = std::pair<const char*, const char*>;
  std::vector<double> ratios;
  int named = 0;
  for (const auto& [from, to] :
       {Mistake(">= 140", "> 140"), Mistake("(n - 1) /", "n /"), Mistake("Median", "Meridian")}) {
    const double plain = milliseconds_of(compile_plainly);
    for (const char* name : {"marks.c", "marks.cpp", "marks.py", "Marks.java"}) {
      if (!is_chosen(name, chosen)) continue;
      const std::string text = read_file(right / name);
      const Program program = read_program(config, grader.write(name, replaced(text, from, to)), "",
                                           config.source_limit);
      const Symptoms symptoms = symptoms_to_diagnose(config, config.language(program.language),
                                                     grade(judge, {problem, tests, program}))
                                    .value();
      std::vector<Cause> found;
      const double ours = milliseconds_of([&] {
        found = diagnose(judge, {problem, tests, program, symptoms}, [] { return true; });
      });
      const auto line = 1 + std::ranges::count(text.substr(0, text.find(from)), '\n');
      const bool is_named = !found.empty() && found.front().line == line;
      named += is_named ? 1 : 0;
      ratios.push_back(ours / plain);
      fmt::print("{:<4} {:<10} {:<9} {:>6.0f} ms against {:>5.0f} ms  {:.2f}x\n",
                 is_named ? "ok" : "MISS", name, to, ours, plain, ratios.back());
      std::fflush(stdout);
    }
  }
  fmt::print("\nThe line of {} of {}, in {:.2f}x a plain g++ -O2 at the median (target: 2x)\n",
             named, ratios.size(), testing::median(ratios));
}

/// Failing submissions one after another, so that each arrives while the last is being diagnosed.
void time_verdicts(const Grader& grader, std::string_view diagnosis_time,
                   std::vector<double>& times) {
  configure(grader, diagnosis_time);
  grader.write("config.yaml", read_file(grader.folder() / "config.yaml") + "search_time: 0 s\n");
  const testing::Process daemon = grader.serve();
  for (int i = 0; i < 5; ++i) {
    const fs::path file = fresh_copy(grader, corpus("stats/wrong/upper_median.cpp"));
    times.push_back(milliseconds_of([&] { grader.submit("stats", file, {"--no-explain"}); }));
  }
}

void measure(const Arguments& arguments) {
  const std::string part = arguments.empty() ? "" : arguments.front();
  if (!part.empty() && !is_among(part, "accuracy timing repair"))
    throw InputError("the parts are accuracy, timing and repair");
  const Grader grader;
  configure(grader, "5 s");
  grader.run(
      {"precompile", "cpp", "cpp:checked", "cpp:switched", "cpp:warned", "java", "java:switched"});
  if (part != "repair") grader.run({"precompile", "cpp:traced"});
  const Arguments chosen(arguments.begin() + (part.empty() ? 0 : 1), arguments.end());
  if (part.empty() || part == "accuracy") measure_accuracy(grader, chosen);
  if (part.empty() || part == "timing") time_diagnoses(grader, chosen);
  if (part.empty() || part == "repair") time_repairs(grader, chosen);
  if (part == "accuracy" || part == "timing" || !chosen.empty()) return;
  std::vector<double> off;
  std::vector<double> on;
  for (int round = 0; round < rounds; ++round) {
    time_verdicts(grader, "0 s", off);
    time_verdicts(grader, "5 s", on);
  }
  const double without = testing::median(off);
  const double with = testing::median(on);
  fmt::print(
      "\nA verdict in a run of failures: {:.0f} ms without diagnoses, {:.0f} ms with, {:.2f}x "
      "(target: 1.1x)\n",
      without, with, with / without);
}

}  // namespace
}  // namespace grader::bench

int main(int argc, char** argv) try {
  grader::bench::measure({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
