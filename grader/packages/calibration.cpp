#include "packages/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/problem_tools.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/grade.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

std::vector<std::string> validator_flags_of(const PackageTest& test, const Program& validator) {
  for (const std::string& key :
       {validator.name, fs::path(validator.name).stem().string(), std::string()}) {
    if (test.validator_flags.contains(key)) return test.validator_flags.at(key);
  }
  return {};
}

std::string last_line_of(std::string_view text) {
  text = trimmed(text);
  return harmless_line(preview(text.substr(text.rfind('\n') + 1), 200));
}

/// A compiler's last line is only a count, or a marker under the source.
std::string first_error_of(const std::string& log) {
  for (const std::string_view line : split(log, '\n')) {
    if (lowercase(line).find("error") != std::string::npos) return last_line_of(line);
  }
  return last_line_of(log);
}

class Calibration {
 public:
  Calibration(Judge& judge, const Problem& draft, const TestSet& tests, Package& package)
      : judge_(judge), draft_(draft), package_(package), set_(tests) {}

  void run() {
    ProblemTools(judge_, draft_).build_all();
    for (const Program& validator : package_.validators) try_validator(validator);

    const bool derives = package_.problem.time_limit == Duration::zero();
    for (PackageSolution& solution : package_.solutions) {
      if (solution.bounds_time_limit) try_solution(solution.reference);
    }
    if (derives) {
      for (const PackageSolution& solution : package_.solutions) time_solution(solution);
      derive_time_limit();
    } else if (!slowest_ && draft_.task.declared().runs_program) {
      package_.notes.emplace_back(
          "no accepted solution passed here, so nothing shows that it can be solved");
    }
  }

 private:
  /// A validator decides no verdict, so its failure, or its refusal of a test, only becomes a note.
  void try_validator(const Program& validator) {
    const auto note = [&](std::string_view what) {
      package_.notes.push_back(fmt::format("the input validator {} {}", validator.name, what));
    };
    const Build build = judge_.builder.build(validator);
    if (!build.succeeded)
      return note("does not compile: " + first_error_of(build.log + build.message));
    bool stands_alone = true;
    for (const PackageSubtask& subtask : package_.subtasks) {
      for (const PackageTest& test : subtask.tests) {
        const std::vector<std::string> flags = validator_flags_of(test, validator);
        if (const auto objection = objection_of(build, test.stored, flags)) {
          return note(fmt::format("refuses {}: {}", test.input.string(), *objection));
        }
        stands_alone = stands_alone && flags.empty();
      }
    }
    // A problem's validator gets no flags. Those of testlib's only narrow what it allows.
    if (!package_.problem.validator && (stands_alone || package_.valid_exit_code == 0)) {
      package_.problem.validator = validator;
    }
  }

  std::optional<std::string> objection_of(const Build& validator, const Test& test,
                                          const std::vector<std::string>& flags) {
    RunRequest request = request_for(validator, judge_.config.helper_limits, flags);
    request.input = set_.input_of(test);
    const RunOutcome outcome = judge_.runner.run(request).outcome;
    const auto* exited = std::get_if<Exited>(&outcome.end);
    if (exited != nullptr && exited->code == package_.valid_exit_code) return std::nullopt;
    if (!trimmed(outcome.last_errors).empty()) return last_line_of(outcome.last_errors);
    const auto failure = failure_of(outcome, request.limits, *validator.language);
    return failure ? failure->message : "exit code 0";
  }

  /// Contests often run Python on PyPy, and their packages do not say so.
  void retry_on_pypy(ReferenceSolution& reference, Grading& grading) {
    const auto timed_out = [](const Grading& result) {
      return std::ranges::count(result.tests, Verdict::time_limit, &TestResult::verdict) > 0;
    };
    if (reference.program.language != "python3" || !timed_out(grading)) return;
    const auto& languages = judge_.config.languages;
    const auto pypy = std::ranges::find(languages, "pypy3", &Language::id);
    if (pypy == languages.end() || !is_installed(*pypy)) {
      package_.notes.push_back(reference.name + " may need PyPy, which is not installed");
      return;
    }
    Program faster = reference.program;
    faster.language = pypy->id;
    Grading again = grade(judge_, {draft_, set_, faster});
    if (again.verdict != Verdict::accepted) return;
    grading = std::move(again);
    reference.program = faster;
    package_.problem.default_languages = {pypy->id};
    package_.notes.push_back(reference.name +
                             " is in time only on PyPy, so .py files run on that by default");
  }

  void note_times(const ReferenceSolution& reference, const Grading& grading) {
    const Language& language = judge_.config.language(reference.program.language);
    for (const TestResult& test : grading.tests) {
      if (test.verdict == Verdict::time_limit) continue;
      const Duration time = scaled(test.cpu_time, 1 / language.time_multiplier);
      if (slowest_ && time <= *slowest_) continue;
      slowest_ = time;
      slowest_name_ = reference.name;
    }
  }

  /// A wrong solution may raise the limit that a right one gives, but cannot give one alone.
  void time_solution(const PackageSolution& solution) {
    const Program& program = solution.reference.program;
    if (!slowest_ || solution.bounds_time_limit || solution.timed_inputs.empty() ||
        !is_installed(judge_.config.language(program.language))) {
      return;
    }
    TestSet timed = set_;
    timed.tests.clear();
    for (const PackageSubtask& subtask : package_.subtasks) {
      for (const PackageTest& test : subtask.tests) {
        if (solution.timed_inputs.contains(test.input)) timed.tests.push_back(test.stored);
      }
    }
    note_times(solution.reference, grade(judge_, {draft_, timed, program, true}));
  }

  void try_solution(ReferenceSolution& reference) {
    if (!is_installed(judge_.config.language(reference.program.language))) return;
    Grading grading = grade(judge_, {draft_, set_, reference.program});
    retry_on_pypy(reference, grading);
    if (std::ranges::count(reference.verdicts, grading.verdict) == 0)
      return note_failure(reference, grading);
    if (grading.score < 100 && reference.name.starts_with("accepted/")) {
      package_.notes.push_back(fmt::format("{} scores only {:g}", reference.name, grading.score));
    }
    note_times(reference, grading);
    // An ICPC checker's answer file need not be an output, so no solution can write one.
    const CheckerSpec& checker = draft_.checker;
    const TaskKind& kind = draft_.task.declared();
    const bool answers_are_outputs =
        !checker.program || checker.protocol != CheckerSpec::Protocol::icpc;
    if (grading.verdict == Verdict::accepted && answers_are_outputs && kind.runs_program &&
        kind.has_output && !package_.problem.main_solution) {
      package_.problem.main_solution = Program{.name = reference.name};
    }
  }

  void note_failure(const ReferenceSolution& reference, const Grading& grading) {
    const auto failed = std::ranges::find(grading.tests, grading.verdict, &TestResult::verdict);
    package_.notes.push_back(fmt::format(
        "{} gets {}{}", reference.name, code_of(grading.verdict),
        failed == grading.tests.end() ? ": " + first_error_of(grading.compile_log + grading.message)
                                      : fmt::format(" on {}: {}", failed->name, failed->message)));
  }

  void derive_time_limit() {
    const TimeRule& rule = package_.time_rule;
    Duration& limit = package_.problem.time_limit;
    if (slowest_) {
      const Duration least = std::max(scaled(*slowest_, rule.factor), Duration(10'000));
      limit = (least + rule.step - Duration(1)) / rule.step * rule.step;
      package_.notes.push_back(
          fmt::format("the time limit is derived: {} takes {}, times {}, rounded up", slowest_name_,
                      format_duration(*slowest_), rule.factor));
    } else if (rule.fallback) {
      limit = *rule.fallback;
      package_.notes.push_back(
          fmt::format("the time limit is the default of {}: no accepted solution passed here to "
                      "derive one from",
                      format_duration(limit)));
    } else {
      throw InputError(
          "it gives no time limit, and no accepted solution passes here to derive one "
          "from; give one when you import it{}",
          package_.notes.empty() ? "" : " (" + join(package_.notes, "; ") + ")");
    }
  }

  Judge& judge_;
  const Problem& draft_;
  Package& package_;
  const TestSet& set_;
  std::optional<Duration> slowest_;
  std::string slowest_name_;
};

}  // namespace

void calibrate_package(Judge& judge, const Problem& draft, const TestSet& tests, Package& package) {
  Calibration(judge, draft, tests, package).run();
}

void allow_for_startup(const Config& config, Package& package) {
  Problem& problem = package.problem;
  if (!problem.task.declared().runs_program) return;
  std::vector<std::string> names;
  for (const Language& language : config.languages) {
    const Duration limit = scaled(problem.time_limit, language.time_multiplier);
    if (limit >= 3 * language.startup || problem.time_multipliers.contains(language.id)) continue;
    const double factor = std::ceil(10.0 * (limit + language.startup) / limit) / 10;
    problem.time_multipliers[language.id] = std::min(factor, 100.0);
    names.push_back(language.name);
  }
  if (names.empty()) return;
  package.notes.push_back("the time limit is short, so these get more, to start in: " +
                          join(names, ", "));
}

}  // namespace grader
