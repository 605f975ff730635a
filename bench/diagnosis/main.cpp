// bench/run diagnosis [accuracy | timing | repair [PART-OF-A-NAME…]]. docs/diagnosis.md and
// docs/performance.md have the figures.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <future>
#include <limits>
#include <thread>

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

/// A copy that no cache has seen, with `from` changed to `to` if given.
fs::path fresh_copy(const Grader& grader, const fs::path& file, std::string_view from = "",
                    std::string_view to = "") {
  static int copies = 0;
  const std::string text = from.empty() ? read_file(file) : replaced(read_file(file), from, to);
  ++copies;
  return grader.write(
      fs::path(std::to_string(copies)) / file.filename(),
      fmt::format("{}{} {}\n", text, file.extension() == ".py" ? "#" : "//", copies));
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

using Mistake = std::pair<const char*, const char*>;
constexpr std::array mistakes{Mistake(">= 140", "> 140"), Mistake("(n - 1) /", "n /"),
                              Mistake("Median", "Meridian")};
constexpr std::array marks_programs{"marks.c", "marks.cpp", "marks.py", "Marks.java"};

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
  std::vector<double> ratios;
  int named = 0;
  for (const auto& [from, to] : mistakes) {
    const double plain = milliseconds_of(compile_plainly);
    for (const char* name : marks_programs) {
      if (!is_chosen(name, chosen)) continue;
      const std::string text = read_file(right / name);
      const Program program =
          read_program(config, fresh_copy(grader, right / name, from, to), "", config.source_limit);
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
      // One that gives up early has not given a line in any time.
      ratios.push_back(is_named ? ours / plain : std::numeric_limits<double>::infinity());
      fmt::print("{:<4} {:<10} {:<9} {:>6.0f} ms against {:>5.0f} ms  {:.2f}x\n",
                 is_named ? "ok" : "MISS", name, to, ours, plain, ours / plain);
      std::fflush(stdout);
    }
  }
  fmt::print("\nThe line of {} of {}, in {:.2f}x a plain g++ -O2 at the median (target: 2x)\n\n",
             named, ratios.size(), testing::median(ratios));
}

/// Two students hand in failing programs in four languages. Each pauses after a verdict, so that
/// diagnoses start in the gaps and are under way when the next submission comes. Returns the mean
/// wait for a verdict.
double time_class(const Grader& grader, std::string_view diagnosis_time) {
  configure(grader, diagnosis_time);
  const testing::Process daemon = grader.serve();
  std::array<std::vector<fs::path>, 2> work;
  for (std::size_t student = 0; student < work.size(); ++student) {
    for (std::size_t i = 0; i < marks_programs.size(); ++i) {
      const auto& [from, to] = mistakes.at((i + student) % mistakes.size());
      const char* name = marks_programs.at((i + 2 * student) % marks_programs.size());
      work.at(student).push_back(
          fresh_copy(grader, corpus("marks/solutions/accepted") / name, from, to));
    }
  }
  const auto hand_in = [&](const std::vector<fs::path>& files) {
    double waited = 0;
    for (const fs::path& file : files) {
      waited += milliseconds_of([&] { grader.submit("marks", file, {"--no-explain"}); });
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    return waited / static_cast<double>(files.size());
  };
  auto other = std::async(std::launch::async, hand_in, work[1]);
  const double own = hand_in(work[0]);
  const double mean = (own + other.get()) / 2;
  // No explanation may be left over for the next round.
  const auto last = grader.run({"report", "--json"}).json().at("id").get<std::size_t>();
  for (std::size_t id = last; id > last - 2 * marks_programs.size(); --id) {
    while (grader.run({"report", std::to_string(id), "--json"}).json().at("searching") == true)
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  return mean;
}

void time_verdicts(const Grader& grader) {
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    const double without = time_class(grader, "0 s");
    const double with = time_class(grader, "5 s");
    ratios.push_back(with / without);
    fmt::print("A verdict in a busy class: {:.0f} ms without diagnoses, {:.0f} ms with\n", without,
               with);
    std::fflush(stdout);
  }
  fmt::print("\nVerdicts take {:.2f}x as long with diagnoses at the median (target: 1.1x)\n",
             testing::median(ratios));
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
  if ((part.empty() || part == "repair") && chosen.empty()) time_verdicts(grader);
}

}  // namespace
}  // namespace grader::bench

int main(int argc, char** argv) try {
  grader::bench::measure({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
