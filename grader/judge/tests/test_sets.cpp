#include "judge/tests/test_sets.hpp"

#include <algorithm>
#include <set>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "base/unicode.hpp"
#include "judge/cache_entry.hpp"
#include "judge/check/checking.hpp"
#include "judge/tasks/task.hpp"
#include "judge/tests/added_tests.hpp"
#include "judge/tests/current_set.hpp"
#include "judge/tests/generation.hpp"
#include "judge/tests/manifest.hpp"
#include "judge/tests/stored_set.hpp"

namespace grader {
namespace {

/// Everything that decides which tests a seed gives, and whether they are good.
std::string recipe_of(const Config& config, const Problem& problem) {
  Digest digest;
  if (const std::string added = added_tests_stamp(config, problem); !added.empty())
    digest.add(added);
  for (const auto* program : {&problem.generator, &problem.validator, &problem.main_solution}) {
    digest.add(*program ? digest_of(**program) : "");
  }
  for (const Sample& sample : problem.samples) digest.add(sample.input);
  for (const Subtask& subtask : problem.subtasks) {
    digest.add(subtask.name);
    for (const std::string& flag : subtask.validator_flags) digest.add(flag);
  }
  // The main solution writes the answers through its driver.
  for (const auto& [language, files] : problem.task.drivers) {
    for (const SourceFile& file : files) digest.add(language).add(file.name).add(file.bytes);
  }
  if (!problem.task.solution_name.empty()) digest.add(problem.task.solution_name);
  for (const std::string& arg : problem.task.args) digest.add(arg);
  return digest.add(problem.stored_tests_stamp)
      .add(identity_of(problem.checker, problem.task))
      .hex();
}

/// Identifies one try at generating. It includes the limits, since raising one may let a failed
/// generation succeed.
std::string attempt_of(const Problem& problem, const std::string& recipe) {
  Digest digest;
  digest.add(recipe).add(problem.time_limit.count()).add(problem.memory_limit);
  return digest.add(problem.output_limit.value_or(0)).hex();
}

bool is_current(const Config& config, const CurrentSet& current, const Problem& problem) {
  const std::string recipe = recipe_of(config, problem);
  return current.recipe == recipe || current.failed_recipe == attempt_of(problem, recipe);
}

std::optional<TestSet> open_set(Judge& judge, const fs::path& sets, const CurrentSet& current) {
  if (current.digest.empty()) return std::nullopt;
  const fs::path folder = sets / current.digest;
  auto entry = CacheEntry::open(folder, CacheEntry::Check::usual, matches_its_name);
  if (!entry) return std::nullopt;
  TestSet set = judge.manifests.read(folder);
  set.seed = current.seed;
  set.in_use = std::move(entry);
  return set;
}

std::optional<TestSet> open_if_current(Judge& judge, const fs::path& sets, const Problem& problem) {
  const CurrentSet current = read_current_set(sets);
  if (!is_current(judge.config, current, problem)) return std::nullopt;
  if (!current.failure.empty() && current.recipe != recipe_of(judge.config, problem)) {
    log_warning("the earlier tests stay in use: {}", current.failure);
  }
  return open_set(judge, sets, current);
}

bool still_fits(const TestSet& set, const Problem& problem) {
  // Such a set only names tests, whose code is no longer there.
  if (problem.task.declared().has_test_code) return false;
  std::set<std::string> subtasks;
  for (const Test& test : set.tests) subtasks.insert(test.subtask);
  const auto has_tests = [&](const Subtask& subtask) { return subtasks.contains(subtask.name); };
  return subtasks.size() == problem.subtasks.size() &&
         std::ranges::all_of(problem.subtasks, has_tests) &&
         (!needs_answer(problem.checker) || fs::exists(set.answer_of(set.tests.front())));
}

/// The caller holds lock_sets().
TestSet make_current(Judge& judge, const Problem& problem, std::uint64_t seed,
                     const OnProgress& on_progress) {
  const fs::path sets = sets_folder(judge.config, problem);
  TempFolder draft = judge.workspace.new_folder();
  ProblemTools tools(judge, problem);
  const TestSet made =
      tools.task_runner().list_tests(tools, plan_for_seed(seed), draft.path(), on_progress);
  write_manifest(made);
  CacheEntry::seal(draft.path());
  sync_tree(draft.path());
  // A folder of the same digest stays, unless this finds it damaged.
  CacheEntry::open(sets / made.digest, CacheEntry::Check::content, matches_its_name);
  draft.publish_as(sets / made.digest);

  const CurrentSet current{
      .digest = made.digest, .seed = seed, .recipe = recipe_of(judge.config, problem)};
  write_current_set(sets, current);
  auto set = open_set(judge, sets, current);
  if (!set) throw JudgeError("{} was removed as it was made", (sets / made.digest).string());
  for (const auto& entry : fs::directory_iterator(sets)) {
    if (entry.is_directory()) judge.workspace.discard_unless_in_use(entry.path());
  }
  return *set;
}

}  // namespace

TestSet current_tests(Judge& judge, const Problem& problem, const OnProgress& on_progress) {
  if (has_stored_tests(problem)) return open_stored_set(judge.config, problem);
  const fs::path sets = sets_folder(judge.config, problem);
  repair_current_set(sets);
  if (auto set = open_if_current(judge, sets, problem)) return *set;
  const FileLock lock = lock_sets(sets);
  if (auto set = open_if_current(judge, sets, problem)) return *set;

  CurrentSet current = read_current_set(sets);
  try {
    TestSet made = make_current(judge, problem, current_seed(judge.config, problem), on_progress);
    if (current.recipe == recipe_of(judge.config, problem) && made.digest != current.digest) {
      log_warning("{}: seed {} now gives other tests than before, so earlier results are stale",
                  problem.id, current.seed);
    }
    return made;
  } catch (const ProblemError& error) {
    const auto earlier = open_set(judge, sets, current);
    if (!earlier || !still_fits(*earlier, problem)) throw;
    log_warning("the earlier tests stay in use: {}", error.what());
    current.failed_recipe = attempt_of(problem, recipe_of(judge.config, problem));
    current.failure = harmless(error.what());
    write_current_set(sets, current);
    return *earlier;
  }
}

TestSet regenerate_tests(Judge& judge, const Problem& problem, std::uint64_t seed,
                         const OnProgress& on_progress) {
  if (has_stored_tests(problem)) return read_stored_set_again(judge.config, problem, seed);
  const FileLock lock = lock_sets(sets_folder(judge.config, problem));
  return make_current(judge, problem, seed, on_progress);
}

TestSet stored_tests_for_trial(Judge& judge, const Problem& problem) {
  return problem.generator ? TestSet() : current_tests(judge, problem);
}

std::optional<std::string> current_digest(const Config& config, const Problem& problem) {
  if (has_stored_tests(problem)) return stored_digest(config, problem);
  return recorded_digest(config, problem);
}

std::optional<std::string> recorded_digest(const Config& config, const Problem& problem) {
  const CurrentSet current = find_current_set(sets_folder(config, problem)).value_or(CurrentSet());
  if (current.digest.empty()) return std::nullopt;
  if (!has_stored_tests(problem) && !is_current(config, current, problem)) return std::nullopt;
  return current.digest;
}

std::uint64_t current_seed(const Config& config, const Problem& problem) {
  const CurrentSet current = read_current_set(sets_folder(config, problem));
  return current.recipe.empty() ? first_seed(config, problem) : current.seed;
}

std::uint64_t random_seed() {
  return std::stoull(random_hex(4), nullptr, 16);
}

}  // namespace grader
