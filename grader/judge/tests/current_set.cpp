#include "judge/tests/current_set.hpp"

#include <algorithm>
#include <system_error>

#include <nlohmann/json.hpp>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "judge/checksum.hpp"

namespace grader {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CurrentSet, digest, seed, recipe, failed_recipe,
                                                failure, stamp, converted)

namespace {

std::string text_of(const CurrentSet& current) {
  nlohmann::json fields = current;
  fields["checksum"] = Checksum().add(fields.dump()).hex();
  return fields.dump();
}

/// Release 0.1 wrote these keys, and no checksum.
bool is_of_first_release(const nlohmann::json& fields) {
  constexpr std::array keys{"digest", "seed", "recipe", "failed_recipe", "failure"};
  return fields.size() == keys.size() &&
         std::ranges::all_of(keys, [&](const char* key) { return fields.contains(key); });
}

std::optional<CurrentSet> parse_record(const std::string& text) try {
  nlohmann::json fields = nlohmann::json::parse(text);
  if (is_of_first_release(fields)) return fields.get<CurrentSet>();
  const std::string checksum = fields.at("checksum");
  fields.erase("checksum");
  if (Checksum().add(fields.dump()).hex() != checksum) return std::nullopt;
  return fields.get<CurrentSet>();
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

/// Returns nothing if the file is missing, as when another process has just removed it.
std::optional<std::string> text_in(const fs::path& file) try {
  return read_file(file);
} catch (const std::system_error& error) {
  if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
  throw;
}

/// Stored tests need no spare: all that is recorded of them can be worked out again.
bool has_spare(const CurrentSet& current) {
  return !current.recipe.empty();
}

}  // namespace

std::uint64_t first_seed(const Config& config, const Problem& problem) {
  const fs::path file = config.data / "seed";
  const auto is_missing = [&] { return text_in(file).value_or("").empty(); };
  if (is_missing()) {
    const FileLock lock = lock_sets(config.data / "tests");
    if (is_missing()) replace_file(file, random_hex(16) + '\n');
  }
  const std::string hex = Digest().add(read_file(file)).add(problem.id).hex();
  // It fits an int, since generators that were only ever given seed 1 may read it into one.
  return std::stoull(hex.substr(0, 8), nullptr, 16) / 2;
}

fs::path sets_folder(const Config& config, const Problem& problem) {
  return config.data / "tests" / problem.id;
}

FileLock lock_sets(const fs::path& sets) {
  fs::create_directories(sets);
  return FileLock::take(sets);
}

std::optional<CurrentSet> find_current_set(const fs::path& sets) {
  bool any = false;
  for (const char* name : current_set_files) {
    const auto text = text_in(sets / name);
    if (!text) continue;
    if (auto current = parse_record(*text)) return current;
    any = true;
  }
  return any ? std::nullopt : std::optional(CurrentSet());
}

CurrentSet read_current_set(const fs::path& sets) {
  if (auto current = find_current_set(sets)) return *current;
  throw ProblemError(
      "{} is damaged, so the seed of the tests is lost; `grader generate {} --seed N` brings back "
      "the tests of seed N, and without --seed makes new ones",
      (sets / current_set_files[0]).string(), sets.filename().string());
}

void write_current_set(const fs::path& sets, const CurrentSet& current) {
  const std::string text = text_of(current);
  const auto [main, spare] = current_set_files;
  // A crash must never leave a spare that tells of other tests.
  if (text_in(sets / spare) != text) fs::remove(sets / spare);
  replace_file(sets / main, text);
  if (has_spare(current)) replace_file(sets / spare, text);
}

bool repair_current_set(const fs::path& sets) {
  const auto [main, spare] = current_set_files;
  if (text_in(sets / main) == text_in(sets / spare)) return false;
  const auto lock = FileLock::try_take(sets);
  const auto current = lock ? find_current_set(sets) : std::nullopt;
  if (!current || !has_spare(*current)) return false;
  const bool damaged = !parse_record(text_in(sets / main).value_or(""));
  if (damaged) log_warning("{} is damaged; its spare copy is used", (sets / main).string());
  try {
    if (damaged) replace_file(sets / main, text_of(*current));
    write_current_set(sets, *current);
  } catch (const std::system_error& error) {
    // On a full disk the tests can still be used.
    log_info("{}", error.what());
  }
  return damaged;
}

}  // namespace grader
