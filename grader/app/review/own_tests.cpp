#include "app/review/own_tests.hpp"

#include <algorithm>

#include "app/permissions.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/stored_tests.hpp"
#include "catalog/test_pairs.hpp"
#include "judge/build/toolchain.hpp"
#include "judge/explain/diagnosis.hpp"
#include "judge/explain/stress.hpp"
#include "judge/run/test_case.hpp"
#include "judge/run/trial.hpp"
#include "judge/tests/test_file.hpp"
#include "packages/comparisons.hpp"

namespace grader::app {
namespace {

/// A problem whose tests are all shown, and lie in a scratch folder.
class ScratchProblem {
 public:
  ScratchProblem(Judge& judge, Problem rules)
      : judge_(judge), folder_(judge.workspace.new_folder()), problem_(std::move(rules)) {
    problem_.folder = folder_.path();
    problem_.stored_tests_stamp = "scratch";
    problem_.generator.reset();
    fs::create_directories(folder_ / "tests" / problem_.subtasks.front().name);
  }

  /// The caller writes its files.
  TestFiles files_of(const std::string& name) const {
    return TestSet{.folder = folder_ / "tests"}.files_of({name, problem_.subtasks.front().name});
  }

  void add(const std::string& name) {
    Subtask& all = problem_.subtasks.front();
    all.tests.push_back({name, all.name, true});
  }

  /// `result` has the verdict, the compile log and the tests that failed.
  std::vector<Cause> diagnosis(const Program& program, const Grading& result) const {
    const Config& config = judge_.config;
    const auto symptoms = symptoms_to_diagnose(config, config.language(program.language), result);
    if (!symptoms) return {};
    const TestSet tests = stored_tests_of(problem_);
    std::vector<Cause> causes;
    for (Cause& cause :
         diagnose(judge_, {problem_, tests, program, *symptoms}, [] { return true; })) {
      const auto is_same = [&](const Cause& other) {
        return other.file == cause.file && other.line == cause.line &&
               (cause.line || other.kind == cause.kind);
      };
      if (std::ranges::none_of(causes, is_same)) causes.push_back(std::move(cause));
    }
    return causes;
  }

  Trial trial(const Program& program, const std::optional<std::string>& input) const {
    const TestSet tests = stored_tests_of(problem_);
    return try_solution(judge_, {problem_, tests, program, input, input ? unlimited : 64 * kib});
  }

 private:
  Judge& judge_;
  TempFolder folder_;
  Problem problem_;
};

/// A compiler's a.out is no answer.
bool is_compiled_program(const fs::path& file) {
  return (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none &&
         open_user_file(file).read(4) == "\177ELF";
}

/// Those in the folder, and under its folders that are named for tests.
std::vector<fs::path> files_beside(const fs::path& folder) try {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path name = entry.path().filename();
    if (entry.is_regular_file()) files.push_back(name);
    if (!entry.is_directory() ||
        !is_among(lowercase(name.string()),
                  "test tests sample samples in out input output inputs outputs"))
      continue;
    for (const fs::path& inner : files_under(entry.path())) files.push_back(name / inner);
  }
  std::erase_if(files, [&](const fs::path& file) {
    return file.filename().string().starts_with('.') || is_compiled_program(folder / file);
  });
  std::ranges::sort(files);
  return files;
} catch (const fs::filesystem_error& error) {
  throw InputError("cannot read {}: {}", error.path1().string(), error.code().message());
}

/// Whether a test is named after the solution, as a1.in and a-2.in are after a.cpp.
bool is_named_after(const TestPair& test, const fs::path& source) {
  const std::string stem = lowercase(source.stem().string());
  const std::string name = lowercase(test.input.filename().string());
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  const bool ends_in_digit = whole_number(stem.substr(stem.size() - 1)).has_value();
  return std::string_view(ends_in_digit ? "._-" : "._-0123456789").find(name[stem.size()]) !=
         std::string_view::npos;
}

std::vector<TestPair> pairs_beside(const Config& config, const fs::path& folder,
                                   const fs::path& source, std::vector<std::string>& notes) {
  const PairedFiles paired = pair_tests(files_beside(folder));
  const auto is_anothers = [&](const TestPair& test) {
    return !is_named_after(test, source) &&
           std::ranges::any_of(paired.others, [&](const fs::path& other) {
             const auto takes_it = [&](const Language& language) { return language.takes(other); };
             return is_named_after(test, other) && std::ranges::any_of(config.languages, takes_it);
           });
  };
  const bool has_own = std::ranges::any_of(
      paired.tests, [&](const TestPair& test) { return is_named_after(test, source); });
  std::vector<TestPair> pairs;
  for (const TestPair& test : paired.tests) {
    const std::string name =
        harmless_line((test.input.empty() ? test.answer : test.input).string());
    if (!test.setup.empty()) {
      notes.push_back(name + " is left out: a test with arguments or files needs `grader import`");
    } else if (test.input.empty() || test.answer.empty()) {
      notes.push_back(fmt::format("{} is left out: it has no {}", name,
                                  test.input.empty() ? "input" : "answer"));
    } else if (has_own && is_anothers(test)) {
      notes.push_back(name + " is left out: it is named after another program");
    } else {
      pairs.push_back(test);
    }
  }
  return pairs;
}

/// A repair that passes the failing input alone would mean little.
void add_other_seeds(Judge& judge, const Problem& problem, const std::string& failing,
                     ScratchProblem& scratch) {
  constexpr int most_seeds = 60;
  const Duration deadline = judge.clock.ticks() + std::chrono::seconds(3);
  ProblemTools tools(judge, problem);
  for (int seed = 1; seed <= most_seeds && judge.clock.ticks() < deadline; ++seed) {
    const std::string name = fmt::format("seed-{}", seed);
    if (name == failing) continue;
    try {
      const TestFiles files = scratch.files_of(name);
      write_file(files.input, tools.run_generator({std::to_string(seed)}));
      write_answer(tools, files);
      scratch.add(name);
    } catch (const ProblemError&) {
      continue;  // A brute force need not manage every input.
    }
  }
}

std::vector<Cause> diagnosis_of_stress(Judge& judge, const Problem& problem, const Program& program,
                                       const StressResult& result) {
  ScratchProblem scratch(judge, problem);
  if (!result.compiled)
    return scratch.diagnosis(
        program, {.verdict = Verdict::compile_error, .compile_log = result.compile_log});
  if (!result.failure) return {};
  const std::string name = "seed-" + result.test.arguments.at(0);
  const TestFiles files = scratch.files_of(name);
  write_file(files.input, result.test.input.value_or(""));
  ProblemTools tools(judge, problem);
  write_answer(tools, files);
  scratch.add(name);
  // It runs again, since a diagnosis also starts from the time that it took.
  const Trial again = scratch.trial(program, std::nullopt);
  if (result.failure->verdict == Verdict::wrong_answer ||
      result.failure->verdict == Verdict::runtime_error)
    add_other_seeds(judge, problem, name, scratch);
  return scratch.diagnosis(program, {.tests = {again.runs.at(0).result}});
}

}  // namespace

Problem problem_of_rules(const OwnRules& rules) {
  Problem problem{.id = "your files", .time_limit = std::chrono::seconds(2), .memory_limit = gib};
  if (!rules.time_limit.empty())
    problem.time_limit = read_time_limit(rules.time_limit, "--time-limit");
  problem.subtasks = {{.name = "all", .max_score = 100, .scoring = Scoring::sum}};
  problem.checker = comparison_named(rules.comparison.empty() ? "words" : rules.comparison).spec();
  return problem;
}

OwnTrial try_on_tests_beside(const Caller& caller, const Problem& rules, const fs::path& path,
                             const Program& program, const std::optional<std::string>& input) {
  require_operator(caller.actor);
  require_installed(caller.config().language(program.language));
  OwnTrial tried;
  const fs::path folder = fs::is_directory(path) ? path : fs::absolute(path).parent_path();
  const std::vector<TestPair> pairs =
      input ? std::vector<TestPair>() : pairs_beside(caller.config(), folder, path, tried.notes);
  if (!input && pairs.empty()) {
    throw InputError("no tests lie beside {}, such as 1.in with 1.out{}; add some, or give --input",
                     path.string(), tried.notes.empty() ? "" : " (" + tried.notes.front() + ")");
  }
  ScratchProblem scratch(caller.backend.judge(), rules);
  for (const TestPair& pair : pairs) {
    const TestFiles files = scratch.files_of(pair.name);
    for (const auto& [from, to] :
         {std::pair(pair.input, files.input), {pair.answer, files.answer}}) {
      open_user_file(folder / from);
      copy_test_file(folder / from, to);
    }
    scratch.add(pair.name);
  }
  Trial& trial = tried.trial = scratch.trial(program, input);
  if (input && trial.compiled) {
    trial.runs.at(0).objection = "there is no answer to compare it with";
    const TestFiles files = scratch.files_of("input");
    write_file(files.input, *input);
    write_file(files.answer, "");
    scratch.add("input");
  }
  Grading result{.compile_log = trial.compile_log};
  if (!trial.compiled) result.verdict = Verdict::compile_error;
  for (const TrialRun& run : trial.runs) {
    result.tests.push_back(run.result);
    result.tests.back().subtask = rules.subtasks.front().name;
  }
  trial.diagnosis = scratch.diagnosis(program, result);
  // With no answer, whatever stops a crash would pass for a repair.
  if (input) {
    std::erase_if(trial.diagnosis, [](const Cause& cause) { return cause.mistake.has_value(); });
    for (Cause& cause : trial.diagnosis) cause.change.reset();
  }
  return tried;
}

StressResult stress_with_generator(const Caller& caller, Problem rules, const Program& generator,
                                   const StressRequest& request) try {
  require_operator(caller.actor);
  if (!request.against) throw InputError("name a solution that gives the answers with --against");
  for (const Program* program : {&request.program, &*request.against, &generator})
    require_installed(caller.config().language(program->language));
  const Duration time = stress_time(request.time, usual_stress_time, std::chrono::hours(24));
  rules.id = generator.name;
  rules.generator = generator;
  rules.main_solution = request.against;
  Judge& judge = caller.backend.judge();
  StressResult result =
      stress(judge, rules, request.program,
             {.time = time, .seed = 1, .against = request.against, .by_seed = true});
  result.diagnosis = diagnosis_of_stress(judge, rules, request.program, result);
  return result;
} catch (const ProblemError& error) {
  // The generator is the user's own.
  throw InputError("{}", harmless(error.what()));
}

}  // namespace grader::app
