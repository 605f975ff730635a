#include "judge/verify/data_check.hpp"

#include <algorithm>
#include <functional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/cache_entry.hpp"
#include "judge/checksum.hpp"
#include "judge/tests/current_set.hpp"
#include "judge/tests/manifest.hpp"
#include "judge/tests/stored_set.hpp"
#include "judge/tests/test_sets.hpp"

namespace grader {
namespace {

constexpr auto every_byte = CacheEntry::Check::content;

std::vector<fs::path> entries_of(const fs::path& cache, fs::file_type type) {
  std::vector<fs::path> entries;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(cache, missing)) {
    if (entry.status(missing).type() == type) entries.push_back(entry.path());
  }
  return entries;
}

/// `keep` removes an entry that is not whole, and then returns false.
Finding examine_cache(const std::string& name, const std::vector<fs::path>& entries,
                      const std::function<bool(const fs::path&)>& keep) try {
  std::size_t whole = 0;
  for (const fs::path& entry : entries) whole += keep(entry) ? 1 : 0;
  if (whole == entries.size()) return {name, Finding::State::ok, fmt::format("{} whole", whole)};
  return {name, Finding::State::repaired,
          fmt::format("{} whole; removed {} damaged or without a checksum, to be made when needed",
                      whole, entries.size() - whole)};
} catch (const std::system_error& error) {
  return {name, Finding::State::failed, error.what(), "check the disk, and who owns the folder"};
}

Finding examine_generated_tests(Judge& judge, const Problem& problem) {
  const fs::path sets = sets_folder(judge.config, problem);
  const bool record_was_damaged = repair_current_set(sets);
  const CurrentSet current = read_current_set(sets);
  if (current.digest.empty()) return {problem.id};
  if (CacheEntry::open(sets / current.digest, every_byte, matches_its_name)) {
    if (!record_was_damaged) return {problem.id};
    return {problem.id, Finding::State::repaired, "current.json is restored from its spare copy"};
  }
  if (current_tests(judge, problem).digest == current.digest) {
    return {problem.id, Finding::State::repaired,
            fmt::format("the tests were damaged or missing, and are made again from seed {}",
                        current.seed)};
  }
  return {problem.id, Finding::State::failed,
          fmt::format("the tests were damaged or missing, and seed {} now gives other ones",
                      current.seed),
          "run `grader rejudge --stale`"};
}

Finding examine_stored_tests(const Config& config, const Problem& problem) {
  const fs::path sets = sets_folder(config, problem);
  const std::optional<CurrentSet> record = find_current_set(sets);
  bool whole = record.has_value();
  if (record && record->stamp == problem.stored_tests_stamp && !record->converted.empty()) {
    whole = CacheEntry::open(converted_folder(sets, record->stamp), every_byte) != nullptr;
  }
  const TestSet set = open_stored_set(config, problem);
  const bool untouched = record && record->stamp == set.stamp;
  if (digest_of(set) != (untouched ? record->digest : set.digest)) {
    return {problem.id, Finding::State::failed,
            fmt::format("a file under {} has other content, though nobody saved it",
                        set.folder.string()),
            "check the disk, then import the problem again or restore it from a backup"};
  }
  if (whole) return {problem.id};
  return {problem.id, Finding::State::repaired,
          "the record or the converted copies of the tests were damaged, and are made again"};
}

}  // namespace

std::vector<Finding> examine_caches(const Config& config) {
  const auto folders = [](const fs::path& cache) {
    return entries_of(cache, fs::file_type::directory);
  };
  const auto keep_folder = [](const fs::path& entry) {
    return CacheEntry::open(entry, every_byte) != nullptr;
  };
  const auto keep_tests = [](const fs::path& entry) {
    return CacheEntry::open(entry, every_byte, matches_its_name) != nullptr;
  };
  const auto keep_note = [](const fs::path& note) {
    // Files that are being written, and the locks of frameworks, lie among the notes.
    const bool is_other = note.extension() == ".part" || note.extension() == ".lock";
    return is_other || read_checked(note) || !fs::remove(note);
  };
  std::vector<fs::path> notes = entries_of(config.data / "toolchains", fs::file_type::regular);
  if (fs::exists(config.data / "builds.size")) notes.push_back(config.data / "builds.size");

  std::vector<Finding> findings{
      examine_cache("builds", folders(config.data / "builds"), keep_folder),
      examine_cache("headers", folders(config.data / "headers"), keep_folder),
      examine_cache("notes", notes, keep_note)};
  std::vector<fs::path> made;
  for (const fs::path& language : folders(config.data / "compiler-caches")) {
    std::ranges::copy(folders(language), std::back_inserter(made));
  }
  if (!made.empty()) findings.push_back(examine_cache("compilers", made, keep_folder));
  if (const auto fetched = folders(config.data / "fetched-tests"); !fetched.empty()) {
    findings.push_back(examine_cache("fetched", fetched, keep_tests));
  }
  return findings;
}

Finding examine_tests(Judge& judge, const Problem& problem) try {
  return has_stored_tests(problem) ? examine_stored_tests(judge.config, problem)
                                   : examine_generated_tests(judge, problem);
} catch (const std::runtime_error& error) {
  return {problem.id, Finding::State::failed, error.what(),
          fmt::format("correct that, then run `grader verify {}`", problem.id)};
}

}  // namespace grader
