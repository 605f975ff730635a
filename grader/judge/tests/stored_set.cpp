#include "judge/tests/stored_set.hpp"

#include <optional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/cache_entry.hpp"
#include "judge/tests/current_set.hpp"
#include "judge/tests/manifest.hpp"
#include "judge/tests/test_file.hpp"

namespace grader {
namespace {

/// A damaged record counts as none, since it can be worked out again.
CurrentSet record_in(const fs::path& sets) {
  return find_current_set(sets).value_or(CurrentSet());
}

TestSet stored_set_of(const Problem& problem, const CurrentSet& record, const fs::path& copies) {
  TestSet set = stored_tests_of(problem);
  set.digest = record.digest;
  set.seed = record.seed;
  set.stamp = record.stamp;
  for (const std::string& name : record.converted) set.converted[name] = copies / name;
  return set;
}

std::optional<TestSet> open_if_recorded(const fs::path& sets, const Problem& problem) {
  const CurrentSet record = record_in(sets);
  if (record.stamp != problem.stored_tests_stamp) return std::nullopt;
  const fs::path copies = converted_folder(sets, record.stamp);
  TestSet set = stored_set_of(problem, record, copies);
  if (record.converted.empty()) return set;
  set.in_use = CacheEntry::open(copies);
  if (!set.in_use) return std::nullopt;
  return set;
}

/// Returns the names of the files that it copied.
std::vector<std::string> convert_into(const fs::path& copies, const TestSet& stored) {
  std::vector<std::string> names;
  for (const Test& test : stored.tests) {
    for (const std::string& name : TestSet::names_of(test)) {
      if (!fs::exists(stored.file(name)) || !needs_conversion(stored.file(name))) continue;
      fs::create_directories((copies / name).parent_path());
      copy_test_file(stored.file(name), copies / name);
      names.push_back(name);
    }
  }
  return names;
}

/// Removes earlier converted copies and earlier sets, unless they are in use.
void remove_unused_folders(const fs::path& sets) {
  for (const auto& entry : fs::directory_iterator(sets)) {
    if (!entry.is_directory()) continue;
    if (const auto unused = FileLock::try_take(entry.path())) remove_tree(entry.path());
  }
}

/// The caller holds lock_sets().
TestSet record_stored_set(const fs::path& sets, const Problem& problem, std::uint64_t seed) {
  remove_unused_folders(sets);
  TempFolder draft(sets);
  CurrentSet record{.seed = seed,
                    .stamp = problem.stored_tests_stamp,
                    .converted = convert_into(draft.path(), stored_tests_of(problem))};
  const TestSet drafted = stored_set_of(problem, record, draft.path());
  record.digest = digest_of(drafted);
  require_unchanged(problem, drafted);
  if (!record.converted.empty()) {
    CacheEntry::seal(draft.path());
    sync_tree(draft.path());
    draft.publish_as(converted_folder(sets, record.stamp));
  }
  write_current_set(sets, record);
  auto set = open_if_recorded(sets, problem);
  if (!set) throw JudgeError("the converted tests in {} are incomplete", sets.string());
  return *set;
}

}  // namespace

fs::path converted_folder(const fs::path& sets, const std::string& stamp) {
  return sets / ("converted-" + stamp);
}

std::string stored_digest(const Config& config, const Problem& problem) {
  const CurrentSet record = record_in(sets_folder(config, problem));
  return record.stamp == problem.stored_tests_stamp ? record.digest
                                                    : open_stored_set(config, problem).digest;
}

TestSet open_stored_set(const Config& config, const Problem& problem) {
  const fs::path sets = sets_folder(config, problem);
  if (auto set = open_if_recorded(sets, problem)) return *set;
  const FileLock lock = lock_sets(sets);
  if (auto set = open_if_recorded(sets, problem)) return *set;
  return record_stored_set(sets, problem, record_in(sets).seed);
}

TestSet read_stored_set_again(const Config& config, const Problem& problem, std::uint64_t seed) {
  const fs::path sets = sets_folder(config, problem);
  const FileLock lock = lock_sets(sets);
  return record_stored_set(sets, problem, seed);
}

void require_unchanged(const Problem& problem, const TestSet& set) {
  if (set.in_use) set.in_use->require_unchanged();
  if (set.stamp.empty()) return;
  std::map<fs::path, std::string> stamps;
  if (stamp_stored_tests(problem, stamps) == set.stamp) return;
  throw JudgeError("the tests of {} changed while they were in use; try again", problem.id);
}

}  // namespace grader
