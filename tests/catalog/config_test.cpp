#include "catalog/config.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "support/refusal.hpp"

namespace grader {
namespace {

using ::testing::HasSubstr;

class ConfigFile : public ::testing::Test {
 protected:
  Config load(const std::string& yaml) {
    write_file(folder / "mine.yaml", yaml);
    return load_config(folder / "mine.yaml");
  }

  std::string refusal(const std::string& yaml) {
    return testing::refusal_of([&] { load(yaml); });
  }

  TempFolder folder;
};

TEST_F(ConfigFile, AnEmptyOneGivesThePromisedLimits) {
  const Config config = load("");
  EXPECT_EQ(config.source_limit, 256 * kib);
  EXPECT_EQ(config.solution_limits.output, 64 * mib);
  EXPECT_EQ(config.solution_limits.errors, 64 * kib);
  EXPECT_EQ(config.wall_time_factor, 3);
  EXPECT_EQ(config.compile_limits.cpu_time, std::chrono::seconds(20));
  EXPECT_EQ(config.compile_limits.memory, 2 * gib);
  EXPECT_EQ(config.compile_limits.files, 128 * mib);
  EXPECT_EQ(config.server.listen, "127.0.0.1:8080");
}

TEST_F(ConfigFile, NeedsOnlyTheKeysThatItChanges) {
  const Config config = load(
      "limits: {compile: {time: 1500 ms}}\nlanguages: {python3: {time_multiplier: 3}, c: off}");
  EXPECT_EQ(config.compile_limits.cpu_time, std::chrono::milliseconds(1500));
  EXPECT_EQ(config.compile_limits.memory, 2 * gib);
  EXPECT_EQ(config.language("python3").time_multiplier, 3);
  EXPECT_THROW(config.language("c"), InputError);
}

TEST_F(ConfigFile, TakesLongTimesInLongUnits) {
  const Config config = load("search_time: 2 min\nruns: {kept_for: 1.5 d}");
  EXPECT_EQ(config.search_time, std::chrono::minutes(2));
  EXPECT_EQ(config.runs.kept_for, std::chrono::hours(36));
}

TEST_F(ConfigFile, AnEmptySectionChangesNothing) {
  EXPECT_EQ(load("server:\n  # listen: 127.0.0.1:1\n").server.listen, "127.0.0.1:8080");
}

TEST_F(ConfigFile, PathsAreRelativeToIt) {
  fs::create_directory(folder / "club");
  const Config config = load("data: here\nproblems: [club]");
  const fs::path root = fs::canonical(folder.path());
  EXPECT_EQ(config.data, root / "here");
  EXPECT_THAT(config.problem_folders,
              ::testing::ElementsAre(root / "here/problems", root / "club"));
}

TEST_F(ConfigFile, ReadsTheSameInUtf16WithCrlf) {
  std::string saved = "\xFF\xFE";
  for (const char c : std::string("# mine\r\nworkers: 7\r\n")) saved += {c, '\0'};
  EXPECT_EQ(load(saved).workers, 7);
}

TEST_F(ConfigFile, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"\nworkres: 2", R"(mine.yaml:2: unknown key "workres" (did you mean "workers"?))"},
      {"workers: 1\nworkers: 2", R"(mine.yaml:2: duplicate key "workers" (also on line 1))"},
      {"workers: 1.5", "mine.yaml:1: workers: expected a whole number"},
      {"limits:\n  source: 256", "mine.yaml:2: source: expected a size with its unit"},
      {"limits:\n\tsource: 1 KiB", "indent with spaces"},
      {"workers:\u00A02\nsearch_time: 1 s", "no-break spaces"},
      {"search_time: 1,5 s", "expected a time"},
      {"isolation: none", "expected one of auto, both, namespaces, landlock"},
      {"problems: [nowhere]", "nowhere is not a folder"},
      {"limits: [1", "not valid YAML"},
      {"just words", "key: value"},
      {"workers: 1\n---\nworkers: 2", "a second YAML document"},
      {"a: &a [*a]", "too many or too deeply nested"},
      {std::string(500'001, '['), "more than 500000 keys and values"},
  };
  for (const auto& [yaml, message] : mistakes) EXPECT_THAT(refusal(yaml), HasSubstr(message));
}

TEST_F(ConfigFile, AStrayCommaEndsTheReading) {
  // Without the guard, this would go on until memory runs out.
  const auto refuse_in_little_time = [&] {
    const rlimit seconds{2, 2};
    ::setrlimit(RLIMIT_CPU, &seconds);
    const bool is_named = refusal(",").find(":1: not valid YAML: a stray") != std::string::npos;
    ::_exit(is_named ? 0 : 1);
  };
  EXPECT_EXIT(refuse_in_little_time(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace grader
