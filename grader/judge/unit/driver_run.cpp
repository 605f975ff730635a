#include "judge/unit/driver_run.hpp"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solution_rules.hpp"
#include "judge/build/layout.hpp"
#include "judge/run/repetition.hpp"
#include "judge/run/scratch.hpp"
#include "judge/unit/build_steps.hpp"
#include "judge/unit/compiled_tests.hpp"
#include "judge/unit/test_text.hpp"
#include "sandbox/conversation.hpp"
#include "sandbox/streams.hpp"

namespace grader {
namespace {

constexpr Bytes longest_events = 64 * mib;
constexpr Duration server_startup = std::chrono::milliseconds(200);

class DriverStart {
 public:
  DriverStart(ProblemTools& tools, const Build& solution, DriverMode mode,
              std::span<const Test> tests, fs::path program = {})
      : judge_(tools.judge()),
        task_(tools.problem().task),
        framework_(framework_named(task_.unit.framework)),
        solution_(solution),
        mode_(mode),
        tests_(tests),
        program_(std::move(program)),
        apart_(!framework_.serve.empty() && !task_.unit.same_process),
        test_files_(judge_.workspace.new_folder()) {
    require_installed(framework_, task_.unit.files);
    std::vector<SourceFile> files = safely_named(task_.unit.files, *solution.language);
    // What a shown test prints reaches the student, so its run has no hidden file to read.
    if (!tests.empty() && tests.front().sample)
      std::erase_if(files, [](const SourceFile& file) { return says_hidden(file.name); });
    if (!program_.empty()) {
      const Language& language = *solution.language;
      // Such tests open their data by its path in the project.
      std::ranges::copy_if(files, std::back_inserter(data_), [&](const SourceFile& file) {
        return !language.takes(file.name) && !language.is_header(file.name);
      });
      if (framework_.links) return;
      kit_ = BuildSteps(judge_, framework_).kit(files);
    }
    write_sources(files, test_files_.path());
  }

  DriverRun run(Limits limits) {
    limits.files = task_.scratch;
    const Limits stated = limits;
    limits.wall_time += scaled(framework_.startup, judge_.config.wall_time_factor);
    limits.cpu_time += apart_ ? server_startup : framework_.startup;
    if (!apart_) limits.memory += framework_.memory;
    DriverRun run;
    run.outcome =
        repeat_if_unlucky(judge_.runner, {.limits = limits},
                          [&](const RunRequest& attempt) { return attempt_with(attempt.limits); });
    run.events = read_driver_events(events_.read_at(0, longest_events), token_);
    // A solution's arrays can keep a linked program from loading.
    const bool was_too_large = framework_.links && mode_ == DriverMode::grade &&
                               std::holds_alternative<Signalled>(run.outcome.end);
    if (!run.events.ready && !was_too_large) fail_to_start();
    for (auto& [id, end] : run.events.ended) {
      if (!program_.empty() && end.credit > 0 && end.proof != proof_of(id))
        end = {.message = "the solution wrote a result of its own"};
    }
    run.failure = failure_in(run, limits, stated);
    return run;
  }

 private:
  [[noreturn]] void fail_to_start() const {
    throw JudgeError("{} did not start: {}", framework_.name,
                     preview(trimmed(driver_.last_errors + served_errors_), 1000));
  }

  /// Returns what a driver must report for a passed test. The token cannot serve, since a solution
  /// can read it back from the events.
  std::string proof_of(const std::string& id) const { return Digest().add(secret_).add(id).hex(); }

  std::string plan() const {
    constexpr std::array modes{"list", "learn", "grade"};
    std::vector<std::string> known = task_.unit.solution_files;
    if (const auto* given = files_for(judge_.config, task_.drivers, *solution_.language)) {
      for (const SourceFile& file : *given) known.push_back(file.name);
    }
    std::string text = fmt::format("{}\n{}\n{}\n", token_,
                                   modes.at(static_cast<std::size_t>(mode_)), join(known, "\t"));
    for (const Test& test : tests_) {
      text += program_.empty() ? join(test.checker_flags, "\t") + '\n'
                               : fmt::format("{}\t{}\t{}\n", driver_id_of(test), file_of(test),
                                             proof_of(driver_id_of(test)));
    }
    return text;
  }

  RunRequest request_to(const std::vector<std::string>& command, const Limits& limits,
                        const fs::path& scratch) const {
    const Language& language = *solution_.language;
    RunRequest request = request_in(language, scratch, command, limits);
    request.environment.insert(request.environment.end(), framework_.environment.begin(),
                               framework_.environment.end());
    for (auto* words : {&request.command, &request.environment}) {
      for (std::string& word : *words) {
        word = replaced(word, "{runtime}", language.run.front());
        word = replaced(word, "{support}", framework_.support.string());
        word = replaced(word, "{program}", program_.string());
        word = replaced(word, "{kit}", kit_.folder.string());
        word = replaced(word, "{tests}", fs::absolute(test_files_.path()).string());
      }
    }
    request.readable.push_back(framework_.support);
    for (const fs::path& built : {program_.parent_path(), kit_.folder}) {
      if (!built.empty()) request.readable.push_back(built);
    }
    return in_scratch(std::move(request), scratch);
  }

  RunOutcome attempt_with(const Limits& limits) {
    const TempFolder scratch = judge_.workspace.new_folder();
    write_sources(solution_.outputs, scratch.path());
    write_sources(data_, scratch.path());
    events_ = sandbox::memory_file("events");
    const Fd planned = sandbox::memory_file("plan");
    planned.write(plan());
    ::lseek(planned.get(), 0, SEEK_SET);
    driver_limits_ = limits;
    if (apart_) {
      driver_limits_.cpu_time = 2 * limits.cpu_time + framework_.startup;
      driver_limits_.wall_time = 2 * limits.wall_time;
      driver_limits_.memory += framework_.memory;
    }
    RunRequest driver =
        request_to(apart_ ? framework_.run_apart : framework_.run, driver_limits_, scratch.path());
    driver.readable.push_back(test_files_.path());
    driver.descriptors = {events_.get(), planned.get()};
    if (!apart_) return driver_ = judge_.runner.run(driver).outcome;

    const Conversation talk =
        converse(judge_.runner, request_to(framework_.serve, limits, scratch.path()), driver,
                 [](const RunOutcome&) { return true; });
    driver_ = talk.interactor;
    driver_ended_first_ = talk.interactor_ended_first;
    RunOutcome outcome = talk.solution;
    served_errors_ = outcome.last_errors;
    outcome.waited_for_cpu += driver_.cpu_time + driver_.waited_for_cpu;
    outcome.interrupted = outcome.interrupted || driver_.interrupted;
    return outcome;
  }

  /// Limits are checked as they were applied, and named as the problem states them.
  std::optional<Failure> failure_as_stated(RunOutcome outcome, const Limits& applied,
                                           const Limits& stated) const {
    const auto failure = failure_of(outcome, applied, *solution_.language);
    if (!failure) return std::nullopt;
    if (outcome.peak_memory <= applied.memory) outcome.peak_memory = 0;
    if (outcome.cpu_time <= applied.cpu_time)
      outcome.cpu_time = std::min(outcome.cpu_time, stated.cpu_time);
    return failure_of(outcome, stated, *solution_.language);
  }

  std::optional<Failure> failure_in(const DriverRun& run, const Limits& applied,
                                    const Limits& stated) const {
    RunOutcome own = run.outcome;
    // How the solution ended does not count if the judge ended it, or if all tests were done by
    // then.
    if (driver_ended_first_ || run.events.done) own.end = Exited{0};
    if (auto failure = failure_as_stated(own, applied, stated)) return failure;
    if (!run.events.broken.empty())
      return Failure{Verdict::runtime_error, harmless_line(preview(run.events.broken, 300))};
    if (driver_ended_first_) {
      // What the solution returns can use up the tests' time or memory, but not break their code.
      const bool exited = !driver_.stopped_by && std::holds_alternative<Exited>(driver_.end);
      if (exited && !run.events.done) {
        throw JudgeError("{} failed: {}", framework_.name,
                         preview(trimmed(driver_.last_errors), 1000));
      }
      RunOutcome driver = driver_;
      driver.errors = driver.last_errors = "";
      return failure_as_stated(driver, driver_limits_, stated);
    }
    if (run.events.done) return std::nullopt;
    return Failure{Verdict::runtime_error, "the program exited before the test was over"};
  }

  Judge& judge_;
  const Task& task_;
  const Framework& framework_;
  const Build& solution_;
  const DriverMode mode_;
  const std::span<const Test> tests_;
  const fs::path program_;  ///< Empty unless the tests are compiled.
  const bool apart_;
  const TempFolder test_files_;
  const std::string token_ = random_hex(16);
  const std::string secret_ = random_hex(16);
  BuildCache::Entry kit_;
  std::vector<SourceFile> data_;

  // Of the last attempt.
  Fd events_;
  Limits driver_limits_;
  RunOutcome driver_;
  std::string served_errors_;
  bool driver_ended_first_ = false;
};

DriverRun run_test_program(ProblemTools& tools, const Build& solution, DriverMode mode,
                           std::span<const Test> tests, const Limits& limits, bool hidden) {
  const TestProgram program = test_program_in(solution, hidden);
  std::vector<Test> usable(tests.begin(), tests.end());
  std::erase_if(usable, [&](const Test& test) { return program.unusable.contains(file_of(test)); });
  DriverRun run;
  if (fs::exists(program.path) && (mode == DriverMode::list || !usable.empty()))
    run = DriverStart(tools, solution, mode, usable, program.path).run(limits);
  run.events.unusable = program.unusable;
  for (const Test& test : tests) {
    if (const auto why = program.unusable.find(file_of(test)); why != program.unusable.end())
      run.events.ended[driver_id_of(test)] = {.message = why->second};
  }
  return run;
}

DriverRun list_test_programs(ProblemTools& tools, const Build& solution, const Limits& limits) {
  DriverRun run = run_test_program(tools, solution, DriverMode::list, {}, limits, false);
  DriverRun hidden = run_test_program(tools, solution, DriverMode::list, {}, limits, true);
  if (!run.failure) run.failure = hidden.failure;
  run.events.unusable.merge(hidden.events.unusable);
  std::ranges::copy_if(hidden.events.found, std::back_inserter(run.events.found),
                       [](const FoundTest& test) { return says_hidden(test.file); });
  for (const SourceFile& file : safely_named(tools.problem().task.unit.files, *solution.language)) {
    for (FoundTest& test : run.events.found) {
      if (test.file == file.name)
        test.source = source_of_test(file.bytes, test.line, test.name.back());
    }
  }
  return run;
}

}  // namespace

bool is_installed(const Framework& framework, const std::vector<SourceFile>& tests) {
  return any_exists(framework.needs) || (framework.needs.empty() && framework.own_files.empty()) ||
         std::ranges::any_of(tests,
                             [&](const SourceFile& file) { return is_part_of(framework, file); });
}

void require_installed(const Framework& framework, const std::vector<SourceFile>& tests) {
  if (!is_installed(framework, tests)) throw JudgeError("{}", not_installed(framework));
}

std::string not_installed(const Framework& framework) {
  if (framework.package.empty())
    return fmt::format("{} has no package; put its own files beside the tests", framework.name);
  return fmt::format("{} is not installed; install the package {}", framework.name,
                     framework.package);
}

DriverRun run_driver(ProblemTools& tools, const Build& solution, DriverMode mode,
                     std::span<const Test> tests, const Limits& limits) {
  if (!framework_named(tools.problem().task.unit.framework).is_compiled())
    return DriverStart(tools, solution, mode, tests).run(limits);
  if (mode == DriverMode::list) return list_test_programs(tools, solution, limits);
  return run_test_program(tools, solution, mode, tests, limits, !tests.front().sample);
}

}  // namespace grader
