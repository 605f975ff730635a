#include "judge/repair/mutants.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "catalog/solutions.hpp"
#include "judge/repair/edit_runs.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/tests/test_sets.hpp"

namespace grader {
namespace {

class MutantSearch {
 public:
  MutantSearch(Judge& judge, const Problem& problem, const TestSet& tests, const Program& solution,
               const std::function<bool()>& may_go_on)
      : tools_(judge, problem),
        solution_(solution),
        runs_(tools_, tests, solution, std::chrono::minutes(2), may_go_on),
        result_{harmless_line(solution.name)} {}

  Mutants run() {
    const Build unchanged = build_solution(tools_.judge(), tools_.problem(), solution_);
    if (!unchanged.succeeded || runs_.passes_tests(unchanged, runs_.tests()) == false)
      throw InputError("{} must pass every test before it is changed", result_.solution);
    SourceEdits edits = runs_.editor().edits(SourceEditor::Purpose::mutants);
    if (edits.list.empty())
      throw InputError("{} is too long to change, or has nothing to change", result_.solution);
    find_fresh_inputs();
    const bool screens = runs_.can_screen() && runs_.build_switched(edits);
    std::vector<SourceEdit> left = std::move(edits.list);
    if (screens) screen(left);
    for (const SourceEdit& edit : left) try_mutant(edit, screens && !edit.key.empty());
    std::ranges::stable_sort(result_.survivors, {}, [](const Mutant& each) {
      return std::tuple(!each.input, each.file, each.line);
    });
    return std::move(result_);
  }

 private:
  void find_fresh_inputs() {
    fresh_ = runs_.fresh_inputs({"small"}, 60);
    std::ranges::move(runs_.fresh_inputs(plan_for_seed(random_seed()), 20),
                      std::back_inserter(fresh_));
    result_.fresh_inputs = static_cast<int>(fresh_.size());
  }

  /// Takes out of `edits` those that have a key and fail there, and returns them.
  std::vector<SourceEdit> failing_on(const EditInput& input, std::vector<SourceEdit>& edits) {
    std::vector<SourceEdit> switched = edits;
    std::erase_if(switched, [](const SourceEdit& edit) { return edit.key.empty(); });
    if (switched.empty()) return {};
    Screening screening = runs_.screen(input, switched);
    if (!screening.passed) return {};
    std::erase_if(edits, [&](const SourceEdit& edit) {
      return std::ranges::count(screening.failing, edit.key, &SourceEdit::key) > 0;
    });
    return std::move(screening.failing);
  }

  /// Drops what the small tests catch, and puts first what a fresh input catches.
  void screen(std::vector<SourceEdit>& left) {
    for (const EditInput& test : runs_.small_tests())
      result_.caught += static_cast<int>(failing_on(test, left).size());
    std::vector<SourceEdit> first;
    for (const EditInput& input : fresh_) {
      for (SourceEdit& edit : failing_on(input, left)) {
        suspects_[edit.key] = &input;
        first.push_back(std::move(edit));
      }
    }
    left.insert(left.begin(), first.begin(), first.end());
  }

  void try_mutant(const SourceEdit& edit, bool was_screened) {
    const Build build = runs_.has_time() ? runs_.build(edit) : Build{.succeeded = true};
    if (!build.succeeded) return;
    const std::optional<bool> passes = runs_.passes_tests(build, runs_.tests());
    if (passes != true) {
      ++(passes ? result_.caught : result_.unchecked);
      return;
    }
    const Cause line = runs_.source().cause("", "", SourceLine{edit.file, edit.line});
    Mutant mutant{line.file.value_or(""), edit.line, line.code, preview(edit.change, 400),
                  edit.mistake};
    for (const EditInput& input : fresh_) {
      if (was_screened && suspects_[edit.key] != &input) continue;
      if (runs_.passes(build, input) != false ||
          tools_.objection_to(input.files.input, input.test.subtask))
        continue;
      mutant.input = preview(read_file(input.files.input), evidence_size);
      mutant.arguments = input.arguments;
      break;
    }
    result_.survivors.push_back(std::move(mutant));
  }

  ProblemTools tools_;
  const Program& solution_;
  EditRuns runs_;
  Mutants result_;
  std::vector<EditInput> fresh_;
  std::map<std::string, const EditInput*> suspects_;  ///< By an edit's key.
};

}  // namespace

Program solution_to_mutate(const Config& config, const Problem& problem) {
  std::vector<Program> right;
  if (problem.main_solution) right.push_back(*problem.main_solution);
  for (ReferenceSolution& solution : reference_solutions(config, problem)) {
    if (solution.is_right()) right.push_back(std::move(solution.program));
  }
  if (right.empty() || !problem.task.declared().runs_program)
    throw InputError("{} has no right solution to change; give it a main_solution", problem.id);
  for (Program& program : right) {
    const auto edits = load_diagnosis_rules(config.language(program.language)).edits;
    if (edits && !edits->empty()) return std::move(program);
  }
  throw InputError("mutants are made of C, C++, Python and Java; add a right solution to {} in one",
                   problem.id);
}

Mutants find_mutants(Judge& judge, const Problem& problem, const TestSet& tests,
                     const Program& solution, const std::function<bool()>& may_go_on) {
  const Cores::Busy busy(judge.cores);
  return MutantSearch(judge, problem, tests, solution, may_go_on).run();
}

}  // namespace grader
