#include "judge/repair/repair.hpp"

#include <algorithm>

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
  /// The first is one that the program fails, and the others are tests.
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
    // A report's copy of an input may be cut, or have bytes spelled out.
    if (text.ends_with("…") || text.find("\\x") != std::string::npos) return has_failed;
    write_file(folder_ / "smallest.in", text);
    const auto input = runs_.answered({.files = {folder_ / "smallest.in"}});
    if (input) inputs_.insert(inputs_.begin(), *input);
    return has_failed || input;
  }

  /// Those that pass the inputs, of `passing`, which have passed the first, and `untried`.
  std::vector<SourceEdit> screened(std::vector<SourceEdit> passing,
                                   std::span<const SourceEdit> untried) {
    constexpr std::size_t most_tests = 24;
    if (!untried.empty())
      std::ranges::move(runs_.screen(inputs_.front(), untried).passing,
                        std::back_inserter(passing));
    const auto keep_passing = [&](const EditInput& input) {
      // A last one is left to the graded build, which must run in any case.
      if (passing.size() <= 1) return;
      Screening screening = runs_.screen(input, passing);
      // Edits get little time where the unedited program does not end, so the graded build decides.
      if (!screening.was_slow || !screening.passing.empty()) passing = std::move(screening.passing);
    };
    for (std::size_t i = 1; i < std::min(inputs_.size(), most_tests); ++i) keep_passing(inputs_[i]);
    if (passing.size() > 1) fresh_ = runs_.fresh_inputs({"small"}, most_fresh_inputs);
    std::ranges::for_each(fresh_, keep_passing);
    return passing;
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

  /// The first that passes when it is built and run as a submission is.
  std::optional<Cause> confirmed(std::span<const SourceEdit> repairs) {
    for (const SourceEdit& edit : repairs) {
      if (!runs_.has_time()) break;
      const Build build = runs_.build(edit);
      const auto passes = [&](const EditInput& input) {
        return runs_.passes(build, input) == true;
      };
      if (!build.succeeded || !passes(inputs_.front()) || runs_.passes_tests(build) != true)
        continue;
      if (fresh_.empty()) fresh_ = runs_.fresh_inputs({"small"}, most_fresh_inputs);
      if (!std::ranges::all_of(fresh_, passes) || !runs_.has_time()) continue;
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
