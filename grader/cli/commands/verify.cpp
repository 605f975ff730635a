#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/status_line.hpp"
#include "judge/repair/mutants.hpp"
#include "judge/tests/test_sets.hpp"
#include "judge/verify/verification.hpp"
#include "model/json.hpp"
#include "report/json_values.hpp"
#include "report/mutants.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

struct VerifyArguments {
  std::vector<std::string> problems;
  std::optional<std::int64_t> seed;
  bool exhaustive = false;
  bool strict = false;
  bool mutants = false;
};

nlohmann::json verification_json(const Problem& problem, const Verification& verification) {
  using nlohmann::json;
  json solutions = json::array();
  for (const VerifiedSolution& solution : verification.solutions) {
    const bool graded = solution.skipped.empty();
    solutions.push_back({{"name", solution.name},
                         {"expected", solution.expected},
                         {"expected_score",
                          solution.expected_score ? json_number(*solution.expected_score) : json()},
                         {"verdict", graded ? json(solution.verdict) : json()},
                         {"score", graded ? json_score(solution.score) : json()},
                         {"cpu_ms", json_ms(solution.slowest)},
                         {"caught_by", solution.caught_by},
                         {"fault", nullable_text(solution.fault)},
                         {"skipped", nullable_text(solution.skipped)}});
  }
  return {{"problem", problem.id},
          {"passed", verification.passed()},
          {"seed", verification.seed ? json(*verification.seed) : json()},
          {"tests", verification.tests},
          {"faults", verification.faults},
          {"notes", verification.notes},
          {"advised_time_limit_ms",
           verification.advised_time_limit ? json_ms(*verification.advised_time_limit) : json()},
          {"solutions", solutions}};
}

std::string catchers_text(const std::vector<std::string>& tests) {
  constexpr std::size_t shown = 2;
  if (tests.size() <= shown) return join(tests, ", ");
  return fmt::format("{} and {} more", join({tests.begin(), tests.begin() + shown}, ", "),
                     tests.size() - shown);
}

std::string verification_text(const Problem& problem, const Verification& verification,
                              bool colour) {
  std::vector<TableRow> rows;
  std::vector<std::string> faults = verification.faults;
  for (const VerifiedSolution& solution : verification.solutions) {
    if (!solution.fault.empty()) faults.push_back(solution.name + ": " + solution.fault);
    if (!solution.skipped.empty()) {
      rows.push_back({"", solution.name, "", "", "", "skipped: " + solution.skipped});
      continue;
    }
    rows.push_back({solution.fault.empty() ? painted("✓", Colour::green, colour)
                                           : painted("✗", Colour::red, colour),
                    solution.name, painted(solution.verdict, colour), format_score(solution.score),
                    format_duration(solution.slowest), catchers_text(solution.caught_by)});
  }
  std::string text = fmt::format(
      "{}: {}{}\n", painted(problem.id, Colour::bold, colour), counted(verification.tests, "test"),
      verification.seed ? fmt::format(" from seed {}", *verification.seed) : "");
  if (!rows.empty()) {
    text += table_text({{""},
                        {"Solution"},
                        {"Verdict"},
                        {"Score", Align::right},
                        {"Slowest", Align::right},
                        {"Caught by"}},
                       rows, colour);
  }
  for (const std::string& note : verification.notes) text += fmt::format("Note: {}\n", note);
  for (const std::string& fault : faults) {
    text += fmt::format("{} {}\n", painted("Fault:", Colour::red, colour), fault);
  }
  return faults.empty() ? text + painted("Passed.", Colour::green, colour) + "\n" : text;
}

ExitCode verify(Context& context, const VerifyArguments& arguments) {
  if (arguments.seed && arguments.exhaustive) throw InputError("--exhaustive takes no --seed");
  if (arguments.mutants && (arguments.seed || arguments.exhaustive || arguments.problems.empty()))
    throw InputError(
        "--mutants tries the tests in use; name a problem, with no --seed or --exhaustive");
  ExitCode code = ExitCode::done;
  const auto problems = context.problems(arguments.problems);
  for (const auto& problem : problems) {
    std::optional<Program> right;
    if (arguments.mutants) right = solution_to_mutate(context.judge().config, *problem);
    StatusLine status;
    const auto on_step = [&](const std::string& step, int done, int total) {
      status.show(problem->id + ": " + step, done, total);
    };
    const Verification verification =
        verify_problem(context.judge(), *problem,
                       {arguments.seed, arguments.exhaustive, on_step, arguments.strict});
    std::optional<Mutants> mutants;
    if (right && verification.faults.empty()) {
      on_step("mutants", 0, 0);
      mutants =
          find_mutants(context.judge(), *problem, current_tests(context.judge(), *problem, {}),
                       *right, [] { return true; });
    }
    status.clear();
    if (context.json()) {
      nlohmann::json object = verification_json(*problem, verification);
      if (right) object["mutants"] = mutants ? mutants_json(*mutants) : nlohmann::json();
      print_json(object);
    } else {
      print((problem == problems.front() ? "" : "\n") +
            verification_text(*problem, verification, context.style().colour));
      if (mutants) print("\n" + mutants_text(*mutants, context.style()));
    }
    if (!verification.passed()) code = ExitCode::rejected;
  }
  return code;
}

}  // namespace

Command verify_command() {
  const auto arguments = std::make_shared<VerifyArguments>();
  return {.name = "verify",
          .summary = "Check that each reference solution gets its expected verdict",
          .examples = R"(
grader verify PROBLEM
grader verify PROBLEM --mutants)",
          .details =
              "It fails unless the generator is deterministic, every reference solution gets\n"
              "its verdict and score, and right ones take under half the time limit. It also\n"
              "tries the checker on junk, and advises a time limit.",
          .parameters = {{"PROBLEM", &arguments->problems, "All problems by default"},
                         {"--seed", &arguments->seed, "The current seed by default", "N"},
                         {"--exhaustive", &arguments->exhaustive, "Test the whole declared range"},
                         {"--strict", &arguments->strict, "Also fail if junk breaks the checker"},
                         {"--mutants", &arguments->mutants,
                          "Show the small changes to the main solution that pass every test"}},
          .run = [arguments](Context& context) { return verify(context, *arguments); }};
}

}  // namespace grader
