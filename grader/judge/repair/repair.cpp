#include "judge/repair/repair.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/unicode.hpp"
#include "judge/repair/edit_runs.hpp"

namespace grader {
namespace {

constexpr std::size_t most_fresh_inputs = 8;

class RepairSearch {
 public:
  RepairSearch(ProblemTools& tools, const DiagnosisRequest& request,
               const std::function<bool()>& may_go_on)
      : tools_(tools),
        request_(request),
        runs_(tools, request.tests, request.program, tools.judge().config.diagnosis_time,
              may_go_on),
        folder_(tools.judge().workspace.new_folder()) {}

  std::optional<Cause> run(const TestResult& failed) {
    if (!runs_.can_screen() || !choose_inputs(failed)) return {};
    SourceEdits edits = runs_.editor().edits(SourceEditor::Purpose::repairs);
    if (edits.list.empty() || !runs_.build_switched(edits)) return {};
    std::vector<SourceEdit> separate;
    std::vector<SourceEdit> switched;
    for (SourceEdit& edit : edits.list) (edit.key.empty() ? separate : switched).push_back(edit);

    // A few edits tell whether there is time for all of them.
    constexpr std::size_t first_few = 60;
    const auto few = std::span(switched).first(std::min(first_few, switched.size()));
    const Duration before = runs_.time_left();
    const Screening first = runs_.screen(inputs_.front(), few);
    const auto rounds = static_cast<int>(switched.size() / first_few);
    const bool may_be_endless = failed.verdict == Verdict::time_limit;
    if (first.passed || (first.was_slow && !may_be_endless)) return {};
    std::vector<SourceEdit> passing;
    if ((before - runs_.time_left()) * rounds < 3 * runs_.time_left())
      passing = screened(first.passing, std::span(switched).subspan(few.size()));

    const RepairAdvice advice = runs_.editor().advice(passing, trace_of(first));
    std::optional<Cause> found = confirmed(advice.repairs);
    if (const auto& fault = advice.text_fault; fault && (!found || found->line == fault->line)) {
      Cause text = cause("printed_text", fault->message, {fault->file, fault->line});
      text.mistake = fault->mistake;
      if (found) text.change = found->change;
      return text;
    }
    if (!found && passing.empty() && !first.was_slow) found = separately_repaired(separate);
    return found;
  }

 private:
  /// Fills `inputs_` with the small tests, and puts first an input that the program fails. Returns
  /// false if there is no such input.
  bool choose_inputs(const TestResult& failed) {
    inputs_ = runs_.small_tests();
    const auto put_first = [&](const auto& is_wanted) {
      const auto wanted = std::ranges::find_if(inputs_, is_wanted);
      if (wanted == inputs_.end()) return false;
      std::rotate(inputs_.begin(), wanted, wanted + 1);
      return true;
    };
    const bool has_failed = put_first([&](const EditInput& input) {
      return input.test.name == failed.name && input.test.subtask == failed.subtask;
    });
    const std::optional<Counterexample>& smallest = request_.symptoms.smallest;
    if (!smallest || (has_failed && failed.sample)) return has_failed;
    const std::string& text = smallest->evidence.input;
    if (put_first([&](const EditInput& input) { return read_file(input.files.input) == text; }))
      return true;
    if (!has_whole_input(smallest->evidence)) return has_failed;
    write_file(folder_ / "smallest.in", text);
    const auto input = runs_.answered({.files = {folder_ / "smallest.in"}});
    if (input) inputs_.insert(inputs_.begin(), *input);
    return has_failed || input;
  }

  /// Returns the edits that pass every input. Those in `passing` have passed the first input
  /// already, and those in `untried` have not been run.
  std::vector<SourceEdit> screened(std::vector<SourceEdit> passing,
                                   std::span<const SourceEdit> untried) {
    constexpr std::size_t most_tests = 24;
    if (!untried.empty())
      std::ranges::move(runs_.screen(inputs_.front(), untried).passing,
                        std::back_inserter(passing));
    keep_passing(passing,
                 std::span(inputs_).first(std::min(inputs_.size(), most_tests)).subspan(1));
    if (is_worth_screening(passing)) keep_passing(passing, fresh());
    return passing;
  }

  /// A single remaining edit is left to the graded build, unless the switched build takes many
  /// inputs in one run and so is quicker.
  bool is_worth_screening(const std::vector<SourceEdit>& edits) const {
    return edits.size() > (runs_.editor().inputs_in_a_run() > 1 ? 0U : 1U);
  }

  void keep_passing(std::vector<SourceEdit>& edits, std::span<const EditInput> inputs) {
    while (!inputs.empty() && is_worth_screening(edits)) {
      for (const Screening& screening : runs_.screen_some(inputs, edits)) {
        // Edits get little time where the unedited program does not end, so the graded build
        // decides.
        if (!screening.was_slow || !screening.passing.empty()) {
          std::erase_if(edits, [&](const SourceEdit& edit) {
            return std::ranges::count(screening.passing, edit.key, &SourceEdit::key) == 0;
          });
          screened_.insert(inputs.front().files.input);
        }
        inputs = inputs.subspan(1);
      }
    }
  }

  const std::vector<EditInput>& fresh() {
    if (fresh_.empty()) fresh_ = runs_.fresh_inputs({"small"}, most_fresh_inputs);
    return fresh_;
  }

  std::optional<OutputTrace> trace_of(const Screening& screening) const {
    constexpr std::size_t most_answers = 64 * kib;
    if (!screening.check || !screening.check->mismatch) return std::nullopt;
    OutputTrace trace{screening.printed, read_file(inputs_.front().files.answer),
                      screening.check->mismatch->output, screening.check->mismatch->answer,
                      read_file(inputs_.front().files.input)};
    trace.checker = tools_.problem().checker.built_in;
    for (const EditInput& input : inputs_) {
      if (trace.answers.size() < most_answers)
        trace.answers += read_file(input.files.answer) + '\0';
    }
    return trace;
  }

  /// Builds the edit and runs it as a submission is. That must pass the failing input and all that
  /// was not screened. It runs the other tests again for as long as there is time.
  bool holds(const SourceEdit& edit) {
    const auto was_screened = [&](const TestFiles& files) {
      return !edit.key.empty() && screened_.contains(files.input);
    };
    const Build build = runs_.build(edit);
    if (!build.succeeded || runs_.passes(build, inputs_.front()) != true) return false;
    std::vector<Test> screened_tests;
    std::vector<Test> other_tests;
    for (const Test& test : runs_.tests()) {
      const TestFiles files = request_.tests.files_of(test);
      if (files.input != inputs_.front().files.input)
        (was_screened(files) ? screened_tests : other_tests).push_back(test);
    }
    const auto passes = [&](const EditInput& input) {
      return was_screened(input.files) || runs_.passes(build, input) == true;
    };
    // With no time left, some of the fresh inputs may be missing.
    return runs_.passes_tests(build, other_tests) == true && std::ranges::all_of(fresh(), passes) &&
           runs_.has_time() && runs_.passes_tests(build, screened_tests) != false;
  }

  std::optional<Cause> confirmed(std::span<const SourceEdit> repairs) {
    for (const SourceEdit& edit : repairs) {
      if (!runs_.has_time()) break;
      if (!holds(edit)) continue;
      Cause found = cause(edit.kind,
                          edit.kind == "printed_text"
                              ? "this statement prints the wrong text"
                              : "a small change to this line makes the program pass every test",
                          {edit.file, edit.line});
      found.mistake = edit.mistake;
      found.change = preview(edit.change, 400);
      return found;
    }
    return std::nullopt;
  }

  /// Each of these edits costs a build, so only the likeliest are tried.
  std::optional<Cause> separately_repaired(std::span<const SourceEdit> edits) {
    constexpr std::size_t most_builds = 8;
    const Duration until = runs_.time_left() - tools_.judge().config.diagnosis_time / 10;
    for (std::size_t i = 0; i < std::min(edits.size(), most_builds) && runs_.time_left() > until;
         ++i) {
      if (auto found = confirmed(edits.subspan(i, 1))) return found;
    }
    return std::nullopt;
  }

  Cause cause(const std::string& kind, const std::string& message, const SourceLine& line) const {
    Cause found = runs_.source().cause(kind, message, line);
    const Test& test = inputs_.front().test;
    found.basis = test.sample ? Cause::Basis::sample : Cause::Basis::hidden;
    if (kind == "printed_text")
      found.input = test.name.empty() ? "the smallest failing input" : "test " + test.name;
    return found;
  }

  ProblemTools& tools_;
  const DiagnosisRequest& request_;
  EditRuns runs_;
  const TempFolder folder_;
  std::vector<EditInput> inputs_;
  std::vector<EditInput> fresh_;
  std::set<fs::path> screened_;  ///< The inputs that each edit still in the running has passed.
};

}  // namespace

std::optional<Cause> find_repair(ProblemTools& tools, const DiagnosisRequest& request,
                                 const std::function<bool()>& may_go_on) try {
  const std::optional<TestResult>& failed = request.symptoms.failed_test;
  if (!failed || failed->verdict == Verdict::memory_limit) return {};
  return RepairSearch(tools, request, may_go_on).run(*failed);
} catch (const ProblemError& error) {
  // The other causes still stand.
  log_warning("no repair was looked for: {}", error.what());
  return {};
}

}  // namespace grader
