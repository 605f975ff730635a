#include "judge/explain/diagnosis.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/explain/hints.hpp"
#include "judge/explain/reruns.hpp"
#include "judge/repair/repair.hpp"
#include "judge/run/memory_check.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/unit/building.hpp"

namespace grader {
namespace {

using Causes = std::vector<Cause>;

/// An input to run the program on, with what it did there when it was graded.
struct TriedInput {
  Test test;
  TestFiles files;
  std::string label;
  Verdict verdict = Verdict::skipped;
  Evidence evidence;

  Cause::Basis basis() const { return test.sample ? Cause::Basis::sample : Cause::Basis::hidden; }
};

bool is_about_memory(const Cause& cause) {
  return cause.kind == "recursion" || cause.kind == "stack" || cause.kind == "heap";
}

bool on_same_line(const Cause& one, const Cause& other) {
  return one.file == other.file && one.line == other.line;
}

class Diagnosis {
 public:
  Diagnosis(Judge& judge, const DiagnosisRequest& request, const std::function<bool()>& may_go_on)
      : request_(request),
        kind_(request.problem.task.declared()),
        tools_(judge, request.problem),
        language_(judge.config.language(request.program.language)),
        rules_(load_diagnosis_rules(language_)),
        program_(with_driver(judge.config, request.problem, request.program)),
        source_(request.program, program_, language_),
        reruns_(tools_, program_, rules_, source_, may_go_on),
        may_go_on_(may_go_on),
        folder_(judge.workspace.new_folder()) {}

  Causes run() {
    const std::optional<TestResult>& failed = request_.symptoms.failed_test;
    if (!failed) return of_compile_error();
    const std::optional<TriedInput> test = attempt_at(*failed);
    if (kind_.has_test_code) return test ? seen_on(*test, of_unit_test(*failed)) : Causes();
    if (const auto leak = leak_in(failed->message, source_); leak && test)
      return seen_on(*test, {*leak});
    if (test && test->verdict == Verdict::wrong_answer) {
      if (Causes extra = of_extra_output(*test); !extra.empty())
        return with_samples(std::move(extra), *test);
    }
    Causes found;
    if (const auto smallest = smallest_attempt()) found = examine(*smallest);
    if (test && (found.empty() || test->test.sample)) append(found, examine(*test));
    if (test) found = with_samples(std::move(found), *test);
    return with_repair(with_warnings(std::move(found), failed->verdict));
  }

 private:
  static void append(Causes& causes, const Causes& more) {
    causes.insert(causes.end(), more.begin(), more.end());
  }

  static Causes seen_on(const TriedInput& attempt, Causes causes) {
    for (Cause& cause : causes) {
      cause.basis = attempt.basis();
      cause.input = attempt.label;
    }
    return causes;
  }

  Causes in_log(const std::vector<FaultRule>& wanted, const std::string& log) const {
    return TraceReader{rules_, source_}.in_log(wanted, log);
  }

  Causes of_compile_error() {
    if (auto other = other_language(tools_.judge().config, language_, rules_, source_))
      return {*other};
    return in_log(rules_.compile_errors, request_.symptoms.compile_log);
  }

  /// A framework's driver has told where the test failed, so nothing needs to run again.
  Causes of_unit_test(const TestResult& failed) const {
    const Program& own = request_.program;
    const OwnSource source(own, own, language_);
    std::string errors = failed.evidence ? failed.evidence->errors : "";
    for (std::size_t i = 0; i < source.files().size(); ++i) {
      const std::string name = name_for_tests(request_.problem.task.unit, own, i);
      const std::string& built = source.files()[i].build_name;
      errors = replaced(errors, fmt::format("\"{}\"", name), fmt::format("\"{}\"", built));
      const std::size_t place = failed.message.rfind(" (" + name + ':');
      if (failed.verdict != Verdict::time_limit || place == std::string::npos) continue;
      const std::string line = failed.message.substr(failed.message.rfind(':') + 1);
      return {source.cause("computing", "the program was still running here when its time was up",
                           source.find(built, line.substr(0, line.size() - 1)))};
    }
    const auto fault = TraceReader{rules_, source}.fault(errors, true);
    // Faults of the kinds "file" and "input" advise using the standard streams, which is wrong
    // here.
    const bool fits = fault && fault->line && fault->kind != "file" && fault->kind != "input";
    return fits && failed.verdict == Verdict::runtime_error ? Causes{*fault} : Causes();
  }

  TriedInput attempt_at(const Test& test) const {
    return {test, request_.tests.files_of(test), "test " + test.name};
  }

  /// Returns nothing if the test no longer exists.
  std::optional<TriedInput> attempt_at(const TestResult& result) const {
    const auto test = std::ranges::find_if(request_.tests.tests, [&](const Test& each) {
      return each.name == result.name && each.subtask == result.subtask;
    });
    if (test == request_.tests.tests.end()) return std::nullopt;
    TriedInput attempt = attempt_at(*test);
    attempt.verdict = result.verdict;
    attempt.evidence = result.evidence.value_or(Evidence{});
    return attempt;
  }

  TestFiles written(const std::string& name, std::string_view input,
                    std::string_view answer) const {
    TestFiles files{folder_ / (name + ".in"), folder_ / (name + ".ans")};
    write_file(files.input, input);
    write_file(files.answer, answer);
    return files;
  }

  std::optional<TriedInput> smallest_attempt() const {
    const std::optional<Counterexample>& smallest = request_.symptoms.smallest;
    // An interactor may need the answer file, which a report does not keep.
    if (!smallest || !kind_.has_output || has_test_setups(request_.problem)) return std::nullopt;
    if (!has_whole_input(smallest->evidence)) return std::nullopt;
    return TriedInput{{},
                      written("smallest", smallest->evidence.input, ""),
                      "the smallest failing input",
                      smallest->verdict,
                      smallest->evidence};
  }

  std::vector<TriedInput> sample_attempts() const {
    constexpr std::size_t most_samples = 3;
    std::vector<TriedInput> samples;
    for (const Test& test : request_.tests.tests) {
      if (!test.sample || samples.size() == most_samples) continue;
      samples.push_back(attempt_at(test));
      // Tests are run in order, so it passed if it came before the first that failed.
      samples.back().verdict = Verdict::accepted;
    }
    if (!samples.empty() || !kind_.has_output) return samples;
    for (const Sample& sample : request_.problem.samples) {
      if (samples.size() == most_samples) break;
      const std::string name = fmt::format("sample {}", samples.size() + 1);
      samples.push_back({{.sample = true},
                         written(name, line_ended(sample.input), line_ended(sample.output)),
                         name});
    }
    return samples;
  }

  /// Adds what a sample shows of the same fault, for readers who may not see the failing input.
  Causes with_samples(Causes found, const TriedInput& failed) {
    if (found.empty() || failed.test.sample) return found;
    const Cause first = found.front();
    if (failed.verdict == Verdict::time_limit || failed.verdict == Verdict::memory_limit)
      return found;
    for (const TriedInput& sample : sample_attempts()) {
      const bool passed = sample.verdict == Verdict::accepted;
      if (passed && (first.kind == "extra_output" || !reruns_.has(checked_profile))) break;
      const Causes again =
          first.kind == "extra_output" ? of_extra_output(sample) : fault_on(sample);
      if (again.empty() || !on_same_line(again.front(), first)) continue;
      // An overflow that leaves an answer right may well be meant, as in a hash.
      if (passed && first.kind == "overflow") return {};
      append(found, again);
      break;
    }
    return found;
  }

  /// A warning goes first where it tells the reason for what went wrong on its line.
  Causes with_warnings(Causes found, Verdict verdict) {
    const bool may_matter = verdict == Verdict::wrong_answer || verdict == Verdict::runtime_error;
    const Build* checked =
        may_matter && !rules_.warnings.empty() ? reruns_.build(checked_profile) : nullptr;
    if (checked == nullptr) return found;
    for (const Cause& warning : in_log(rules_.warnings, checked->log)) {
      const bool explains = !found.empty() && on_same_line(found.front(), warning);
      found.insert(explains ? found.begin() : found.end(), warning);
    }
    return found;
  }

  /// Adds the result of the repair search. A fault that was seen on the repaired line says more
  /// than the repair, so it takes its place. A fault on another line is only where the mistake
  /// showed, so the repair comes first.
  Causes with_repair(Causes found) {
    if (!reruns_.has(switched_profile)) return found;
    const std::optional<Cause> repair = find_repair(tools_, request_, may_go_on_);
    if (!repair) return found;
    const auto is_there = [&](const Cause& cause) { return on_same_line(cause, *repair); };
    if (std::ranges::none_of(found, is_there)) found.push_back(*repair);
    // Wrong text may itself come of the fault, and a new format may only hide that.
    if (repair->kind == "repairable") std::ranges::stable_partition(found, is_there);
    for (Cause& cause : found) {
      if (is_there(cause)) cause.change = repair->change;
    }
    return found;
  }

  Causes examine(const TriedInput& attempt) {
    if (attempt.verdict == Verdict::time_limit) return seen_on(attempt, of_time(attempt));
    if (attempt.verdict == Verdict::memory_limit) return seen_on(attempt, of_memory(attempt));
    // With no checks to add, a run could only say again what it printed when it was graded.
    if (!reruns_.has(checked_profile) && trimmed(attempt.evidence.errors).empty()) return {};
    return fault_on(attempt);
  }

  std::optional<Reruns::Run> rerun(std::string_view profile, const TriedInput& attempt,
                                   double share) {
    return reruns_.run(profile, attempt.test, attempt.files,
                       scaled(reruns_.limits().cpu_time, share));
  }

  std::optional<Cause> fault_in(const std::optional<Reruns::Run>& run) const {
    std::optional<Cause> fault = run ? run->fault() : std::nullopt;
    // Its advice is to use the standard streams, which such a problem does not have.
    const Problem& problem = request_.problem;
    if (fault && fault->kind == "file" &&
        (problem.task.files != NamedFiles{} || has_test_setups(problem)))
      fault.reset();
    return fault;
  }

  Causes fault_on(const TriedInput& attempt) {
    constexpr double slowdown = 5;
    const bool checks = reruns_.has(checked_profile);
    const auto run = rerun(checks ? checked_profile : graded_profile, attempt, slowdown);
    std::optional<Cause> fault = fault_in(run);
    if (fault && checks && is_about_memory(*fault)) {
      // The checks themselves take memory.
      fault = fault_in(rerun(traced_profile, attempt, 2));
    }
    if (fault) return seen_on(attempt, {*fault});
    return run && checks ? seen_on(attempt, confirmed_doubts(attempt, *run)) : Causes();
  }

  /// A warning that is often wrong counts once two builds of the program give different outputs.
  Causes confirmed_doubts(const TriedInput& attempt, const Reruns::Run& run) {
    if (rules_.doubts.empty() || attempt.verdict == Verdict::accepted) return {};
    if (attempt.verdict == Verdict::skipped || !kind_.has_output) return {};
    // The report may show a file in place of the output.
    if (!attempt.files.expected.empty()) return {};
    const std::string output = preview(run.output.read_at(0, evidence_size + 1), evidence_size);
    const bool was_cut_short = run.failure && run.failure->verdict != Verdict::runtime_error;
    if (output == attempt.evidence.output ||
        (was_cut_short && attempt.evidence.output.starts_with(output)))
      return {};
    const Build* warned = reruns_.build(warned_profile);
    return warned != nullptr ? in_log(rules_.doubts, warned->log) : Causes();
  }

  /// A fault that an optimiser may turn into an endless loop shows early, if at all.
  std::optional<Cause> early_fault(const TriedInput& attempt) {
    return fault_in(rerun(checked_profile, attempt, 0.5));
  }

  Causes of_time(const TriedInput& attempt) {
    // Slow code often overflows too, and would be no faster without that.
    const auto early = early_fault(attempt);
    if (early && !is_about_memory(*early) && early->kind != "overflow") return {*early};
    const TestResult& graded = *request_.symptoms.failed_test;
    if (graded.cpu_time < reruns_.limits().cpu_time / 2) {
      const char* reason = kind_.has_output
                               ? "the program sleeps, or waits for something that never happens"
                               : "the program waits for input that never comes; flush the output "
                                 "after each line, and read only what the judge sends";
      return {source_.cause("waiting", reason, std::nullopt)};
    }
    const auto run = rerun(traced_profile, attempt, 1);
    if (!run) return {};
    if (const auto fault = fault_in(run); fault && fault->kind == "recursion") return {*fault};
    Causes found = run->reader.time_spent(run->errors);
    if (early && early->kind == "overflow") found.push_back(*early);
    return found;
  }

  Causes of_memory(const TriedInput& attempt) {
    if (const auto early = early_fault(attempt); early && early->kind != "overflow")
      return {*early};
    const auto profile = reruns_.has(traced_profile) ? traced_profile : graded_profile;
    const auto run = rerun(profile, attempt, 5);
    if (const auto fault = fault_in(run))
      return is_about_memory(*fault) ? Causes{*fault} : Causes();
    const bool was_stopped = run && run->failure && run->failure->verdict == Verdict::memory_limit;
    if (!was_stopped || !reruns_.sizes_stack(profile)) return {};
    // The heap kept within its bound. To report a full stack, the JVM takes five times its size.
    const Limits& limits = reruns_.limits();
    const auto fault = fault_in(
        reruns_.run(profile, attempt.test, attempt.files, 5 * limits.cpu_time, limits.memory / 4));
    return fault && fault->kind == "recursion" ? Causes{*fault} : Causes();
  }

  Causes of_extra_output(const TriedInput& attempt) {
    constexpr Bytes longest_output = 8 * mib;
    if (!kind_.has_output || !attempt.files.expected.empty()) return {};
    const std::string answer =
        needs_answer(request_.problem.checker)
            ? Fd::open(attempt.files.answer, O_RDONLY).read_at(0, longest_output)
            : "";
    // The start of the output is at hand, and spares most programs the run.
    if (attempt.verdict == Verdict::wrong_answer &&
        stray_texts(source_, attempt.evidence.output, answer).empty())
      return {};
    const auto run = rerun(graded_profile, attempt, 2);
    if (!run || run->failure || run->output.size() > longest_output) return {};
    const std::string output = run->output.read_at(0, longest_output);
    const auto accepts = [&](const std::string& rest) {
      write_file(folder_ / "rest", rest);
      return may_go_on_() &&
             check_output(tools_, attempt.files, Fd::open(folder_ / "rest", O_RDONLY), attempt.test)
                 .accepted;
    };
    const auto found = extra_output(source_, stray_texts(source_, output, answer), output, accepts);
    return found ? seen_on(attempt, {*found}) : Causes();
  }

  const DiagnosisRequest& request_;
  const TaskKind& kind_;
  ProblemTools tools_;
  const Language& language_;
  const DiagnosisRules rules_;
  const Program program_;
  const OwnSource source_;
  Reruns reruns_;
  const std::function<bool()>& may_go_on_;
  const TempFolder folder_;
};

}  // namespace

std::optional<Symptoms> symptoms_to_diagnose(const Config& config, const Language& language,
                                             const Grading& grading) {
  if (config.diagnosis_time <= Duration::zero() || language.diagnosis.empty()) return std::nullopt;
  if (grading.verdict == Verdict::compile_error)
    return Symptoms{preview(grading.compile_log, 4 * kib)};
  const auto failed = std::ranges::find_if(grading.tests, [](const TestResult& test) {
    return test.verdict != Verdict::accepted && test.verdict != Verdict::skipped;
  });
  if (failed == grading.tests.end()) return std::nullopt;
  return Symptoms{.failed_test = *failed};
}

bool has_whole_input(const Evidence& evidence) {
  return !evidence.input.ends_with("…") && evidence.input.find("\\x") == std::string::npos;
}

std::vector<Cause> diagnose(Judge& judge, const DiagnosisRequest& request,
                            const std::function<bool()>& may_go_on) {
  return Diagnosis(judge, request, may_go_on).run();
}

}  // namespace grader
