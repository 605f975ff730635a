#include "judge/explain/stress.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/explain/search.hpp"
#include "judge/run/execution.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/tests/generation.hpp"

namespace grader {
namespace {

/// A batch keeps the sandbox set up for one program.
constexpr std::size_t stress_batch = 6;
constexpr std::size_t listed_in_a_turn = 24;
/// After so many seeds with nothing new, the plan is taken not to depend on the seed.
constexpr int most_barren_seeds = 16;
constexpr Duration least_shrinking_time = std::chrono::seconds(3);
constexpr Duration time_for_smaller_seeds = std::chrono::seconds(2);

/// The generator's inputs, each once.
class FreshInputs {
 public:
  FreshInputs(ProblemTools& tools, const StressSettings& settings)
      : tools_(tools), seed_(settings.seed), by_seed_(settings.by_seed) {
    if (by_seed_) return;
    std::ranges::move(tools.plan({"small"}), std::back_inserter(small_));
    std::ranges::move(tools.plan({"all"}), std::back_inserter(range_));
  }

  /// Empty once there are no more.
  std::vector<PlannedTest> next_batch() {
    while (ready_.empty() && !(small_.empty() && range_.empty() && is_barren())) refill();
    std::vector<PlannedTest> batch;
    for (; batch.size() < stress_batch && !ready_.empty(); ready_.pop_front()) {
      batch.push_back(std::move(ready_.front()));
    }
    return batch;
  }

  /// From now on it gives only the small inputs that are left.
  void keep_to_small() {
    ready_.resize(ready_.size() - std::min(ready_.size(), large_ready_));
    large_ready_ = 0;
    range_.clear();
    barren_seeds_ = most_barren_seeds;
  }

 private:
  bool is_barren() const { return barren_seeds_ >= most_barren_seeds; }

  void offer(PlannedTest planned) {
    const auto hash = std::hash<std::string>()(join(planned.arguments, " "));
    if (seen_.insert(hash).second) ready_.push_back(std::move(planned));
  }

  void offer_some(std::deque<PlannedTest>& list) {
    for (std::size_t i = 0; i < listed_in_a_turn && !list.empty(); ++i, list.pop_front()) {
      offer(std::move(list.front()));
    }
  }

  void refill() {
    if (by_seed_) {
      const std::string seed = std::to_string(seed_++);
      return ready_.push_back({{"seed-" + seed, tools_.problem().subtasks.front().name}, {seed}});
    }
    offer_some(small_);
    const std::size_t small = ready_.size();
    if (!is_barren()) {
      for (PlannedTest& planned : tools_.plan(plan_for_seed(seed_++))) offer(std::move(planned));
      barren_seeds_ = ready_.size() == small ? barren_seeds_ + 1 : 0;
    }
    offer_some(range_);
    large_ready_ = ready_.size() - small;
  }

  ProblemTools& tools_;
  std::uint64_t seed_;
  bool by_seed_;
  int barren_seeds_ = 0;
  std::deque<PlannedTest> small_;
  std::deque<PlannedTest> range_;
  std::deque<PlannedTest> ready_;
  std::size_t large_ready_ = 0;  ///< At most so many, at the end of ready_, are not small.
  std::set<std::size_t> seen_;
};

Problem answered_by(Problem problem, const std::optional<Program>& against) {
  if (against) problem.main_solution = against;
  return problem;
}

class Stress {
 public:
  Stress(Judge& judge, const Problem& problem, const Program& program,
         const StressSettings& settings, const std::function<bool()>& pause)
      : judge_(judge),
        problem_(answered_by(problem, settings.against)),
        tools_(judge, problem_),
        solution_(build_solution(judge, problem, program)),
        limits_(limits_for(judge.config, problem, *solution_.language)),
        settings_(settings),
        pause_(pause) {}

  StressResult run() {
    if (!solution_.succeeded) return {false, solution_.message + solution_.log};
    check_against();
    tools_.build_all();
    FreshInputs inputs(tools_, settings_);
    search(inputs, settings_.time);
    if (result_.failure) make_smaller(inputs);
    if (skipped_ > 0 && result_.tried == 0) throw InputError("no input could be used: {}", why_);
    if (different_inputs_.size() == 1 && result_.tried > 1)
      result_.notes.emplace_back(
          "Every input was the same: the generator must use its argument as a seed.");
    if (skipped_ > 0) {
      result_.notes.push_back(
          fmt::format("{} left out. The first: {}", counted(skipped_, "input"), why_));
    }
    return std::move(result_);
  }

 private:
  void check_against() {
    if (!settings_.against) return;
    const Build build = build_solution(judge_, problem_, *settings_.against);
    const std::string name = harmless_line(settings_.against->name);
    if (!build.succeeded) {
      throw InputError("{} does not compile: {}\n{}", name, build.message,
                       preview(build.log, 2000));
    }
    if (needs_answer(problem_.checker) && problem_.task.declared().has_output) return;
    result_.notes.push_back(
        fmt::format("The checker of {} takes no answers, so {} is not needed.", problem_.id, name));
  }

  /// Lets the job pause, off the clock. Returns false once the job must end.
  bool may_run() {
    if (!pause_) return true;
    const auto paused_at = judge_.clock.ticks();
    stopped_ = stopped_ || !pause_();
    deadline_ += judge_.clock.ticks() - paused_at;
    return !stopped_;
  }

  bool has_time() const { return !stopped_ && judge_.clock.ticks() < deadline_; }

  /// Searches until one more failure is found or the time is up. Batches under way are finished, so
  /// that the order of the small inputs decides, and not the speed of a core.
  void search(FreshInputs& inputs, Duration time) {
    deadline_ = judge_.clock.ticks() + time;
    found_ = false;
    judge_.cores.share(pause_ ? 0 : judge_.cores.count(), [&](bool /*borrowed*/) {
      const TempFolder folder = judge_.workspace.new_folder();
      for (;;) {
        std::unique_lock lock(mutex_);
        if (found_ || !has_time()) return;
        std::vector<PlannedTest> batch = inputs.next_batch();
        result_.exhausted = batch.empty() && !result_.failure;
        if (batch.empty()) return;
        std::erase_if(batch, [&](const auto& one) { return unanswered_.contains(one.test.name); });
        const std::size_t order = batches_++;
        lock.unlock();
        try {
          try_batch(batch, order, folder);
        } catch (...) {
          lock.lock();
          found_ = true;
          throw;
        }
      }
    });
  }

  void try_batch(const std::vector<PlannedTest>& batch, std::size_t order,
                 const TempFolder& folder) {
    const auto files_of = [&](std::size_t slot) {
      // A failure of the main solution names the input's file.
      return TestFiles{folder / fmt::format("{}.{}", batch[slot].test.name, slot),
                       folder / fmt::format("answer-{}", slot)};
    };
    std::vector<std::size_t> answered;
    for (std::size_t i = 0; i < batch.size() && may_run(); ++i) {
      settings_.by_seed ? write_for_seed(batch[i], files_of(i).input)
                        : tools_.write_input(batch[i], files_of(i).input);
    }
    for (std::size_t i = 0; i < batch.size() && may_run(); ++i) {
      if (is_worth_trying(files_of(i).input) && answer(batch[i], files_of(i)))
        answered.push_back(i);
    }
    for (const std::size_t i : answered) {
      if (!may_run() || (i != answered.front() && !has_time())) break;
      if (try_input(batch[i], files_of(i), order)) break;
    }
    for (std::size_t i = 0; i < batch.size(); ++i) fs::remove(files_of(i).input);
  }

  void write_for_seed(const PlannedTest& planned, const fs::path& input) {
    const Fd printed = tools_.run_generator(planned.arguments);
    write_file(input, printed);
    const auto hash = std::hash<std::string>()(printed.read_at(0, mib));
    const std::lock_guard lock(mutex_);
    if (different_inputs_.size() < 2) different_inputs_.insert(hash);
  }

  /// After a failure, other seeds matter only if their inputs are smaller.
  bool is_worth_trying(const fs::path& input) {
    const std::lock_guard lock(mutex_);
    return !settings_.by_seed || !result_.test.input ||
           fs::file_size(input) <= result_.test.input->size();
  }

  void skip(const std::string& why) {
    const std::lock_guard lock(mutex_);
    if (skipped_++ == 0) why_ = harmless_line(why);
  }

  /// A brute force need not manage every input. The main solution must.
  bool answer(const PlannedTest& planned, const TestFiles& files) {
    try {
      if (needs_answer(problem_.checker)) write_answer(tools_, files);
      return true;
    } catch (const ProblemError& error) {
      if (!settings_.against) throw;
      skip(replaced(error.what(), "the main solution", settings_.against->name));
      const std::lock_guard lock(mutex_);
      unanswered_.insert(planned.test.name);
      return false;
    }
  }

  bool try_input(const PlannedTest& planned, const TestFiles& files, std::size_t order) {
    std::optional<Counterexample> failure =
        failure_on(tools_, solution_, {planned.test, files, limits_});
    // Only an input that is shown need be validated.
    if (const auto objection =
            failure ? tools_.objection_to(files.input, planned.test.subtask) : std::nullopt) {
      skip(fmt::format("the validator refuses {}: {}", planned.test.name, *objection));
      return false;
    }
    std::string input = failure ? read_file(files.input) : "";
    const std::lock_guard lock(mutex_);
    ++result_.tried;
    if (!failure) return false;
    if (result_.test.input &&
        std::pair(input.size(), order) >= std::pair(result_.test.input->size(), order_found_)) {
      return false;
    }
    found_ = true;
    order_found_ = order;
    result_.failure = std::move(failure);
    result_.test = {"", planned.test.subtask, std::move(input), planned.arguments};
    return true;
  }

  void make_smaller(FreshInputs& inputs) {
    if (settings_.by_seed) {
      // With no validator to vouch for a shrunk input, only other seeds can give a smaller one.
      const Duration end = judge_.clock.ticks() + time_for_smaller_seeds;
      for (Duration now = judge_.clock.ticks(); now < end; now = judge_.clock.ticks())
        search(inputs, end - now);
      return;
    }
    const Duration time = std::max(judge_.config.search_time, least_shrinking_time);
    // The first batches are the first of the small inputs, so none that is left is smaller.
    if (order_found_ >= listed_in_a_turn / stress_batch) {
      inputs.keep_to_small();
      search(inputs, time);
    }
    AddedTest& test = result_.test;
    if (!test.input || !result_.failure || test.input->size() > largest_to_shrink) return;
    if (settings_.for_test && problem_.subtasks.size() > 1) return;
    deadline_ = judge_.clock.ticks() + time;
    const TempFolder folder = judge_.workspace.new_folder();
    const TestCase smaller{
        {.subtask = test.subtask}, {folder / "smaller.in", folder / "smaller.ans"}, limits_};
    const auto next_case = [&] {
      return may_run() && has_time() ? std::optional(smaller) : std::nullopt;
    };
    shrink_failure(tools_, solution_, test.subtask, next_case, *test.input, *result_.failure);
  }

  Judge& judge_;
  const Problem problem_;
  ProblemTools tools_;
  const Build solution_;
  const Limits limits_;
  const StressSettings& settings_;
  const std::function<bool()>& pause_;
  /// These two need no lock: with `pause_` there is only one thread, and without it they do not
  /// change during a search.
  Duration deadline_{};
  bool stopped_ = false;

  std::mutex mutex_;
  StressResult result_;
  bool found_ = false;
  std::size_t batches_ = 0;
  std::size_t order_found_ = 0;
  std::size_t skipped_ = 0;
  std::string why_;
  std::set<std::size_t> different_inputs_;  ///< Hashes of the first two.
  std::set<std::string> unanswered_;        ///< Names of tests, which other seeds will repeat.
};

}  // namespace

void require_generator(const Problem& problem) {
  if (problem.generator) return;
  throw InputError("{} has stored tests and no generator, so there are no fresh inputs to try",
                   problem.id);
}

StressResult stress(Judge& judge, const Problem& problem, const Program& program,
                    const StressSettings& settings, const std::function<bool()>& pause) {
  require_generator(problem);
  const Cores::Busy busy(judge.cores);
  return Stress(judge, problem, program, settings, pause).run();
}

}  // namespace grader
