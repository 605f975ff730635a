// Whatever is read back from a cache is whole, or is made again.

#include <functional>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "fakes/fake_judge.hpp"
#include "judge/cache_entry.hpp"
#include "judge/run/grade.hpp"
#include "judge/tests/current_set.hpp"
#include "judge/tests/test_sets.hpp"
#include "judge/verify/data_check.hpp"

namespace grader::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

using Harm = std::function<std::string(std::string)>;

std::string flipped_at(std::string bytes, std::size_t at) {
  bytes.at(at) ^= 1;
  return bytes;
}

const std::map<std::string, Harm> harms{
    {"cut", [](const std::string& bytes) { return bytes.substr(0, bytes.size() / 2); }},
    {"emptied", [](const std::string&) { return std::string(); }},
    {"first byte", [](const std::string& bytes) { return flipped_at(bytes, 0); }},
    {"middle byte", [](const std::string& bytes) { return flipped_at(bytes, bytes.size() / 2); }}};

class Caches : public ::testing::Test, public FakeJudge {
 protected:
  Caches() {
    write_problem("stored", {{"problem.yaml",
                              "title: Stored\ntime_limit: 1 s\nmemory_limit: 64 MiB\n"
                              "groups: [{name: all, score: 100, tests: [a, b]}]"},
                             {"tests/all/a.in", "1\r\n"},
                             {"tests/all/a.ans", "2\r\n"},
                             {"tests/all/b.in", "20\r\n"},
                             {"tests/all/b.ans", "40\r\n"}});
    // The seed decides the tests, so that a lost one shows.
    runner.define("generator", [](const FakeCall& call) {
      const std::string& number = call.arguments.at(1);
      return FakeRun{call.arguments[0] == "input" ? number + "\n"
                                                  : "small two 2\nlarge seeded " + number + "\n"};
    });
    digest = regenerate_tests(judge, problem(), 77).digest;
  }

  Grading grading_of(const std::string& solution, const std::string& id = "double") {
    const Problem graded = problem(id);
    Grading grading = grade(judge, {graded, current_tests(judge, graded), program(solution)});
    grading.graded_at = {};
    return grading;
  }

  std::vector<Grading> gradings() {
    return {grading_of("right"), grading_of("wrong"), grading_of("right", "stored"),
            grading_of("wrong", "stored")};
  }

  std::vector<fs::path> cached_files() const {
    std::vector<fs::path> files = files_under(config.data);
    std::erase_if(files, [](const fs::path& file) {
      return *file.begin() == "problems" || *file.begin() == "work";
    });
    return files;
  }

  std::vector<Finding::State> examination() {
    std::vector<Finding::State> states;
    for (const Finding& finding : examine_caches(config)) states.push_back(finding.state);
    for (const char* id : {"double", "stored"}) {
      states.push_back(examine_tests(judge, problem(id)).state);
    }
    return states;
  }

  /// Leaves the caches as release 0.1 wrote them.
  void remove_checksums() const {
    for (const fs::path& file : cached_files()) {
      if (file.filename() == ".checksum") fs::remove(config.data / file);
    }
    fs::remove(sets / "current.spare.json");
    auto record = nlohmann::json::parse(read_file(sets / "current.json"));
    for (const char* key : {"checksum", "stamp", "converted"}) record.erase(key);
    write_file(sets / "current.json", record.dump());
  }

  const fs::path sets = config.data / "tests/double";
  std::string digest;
};

TEST_F(Caches, EveryFileCutEmptiedOrChangedGivesTheSameResults) {
  const std::vector<Grading> sound = gradings();
  ASSERT_EQ(sound[0].score, 100);
  ASSERT_EQ(sound[1].score, 40);
  const std::vector<fs::path> files = cached_files();
  for (const char* name : {"seeded.in", "seeded.ans", "manifest.json", "current.json", "b.ans",
                           "current.spare.json", "note", "solution.fake", "builds.size"}) {
    ASSERT_TRUE(std::ranges::count(files, fs::path(name), &fs::path::filename) > 0) << name;
  }
  std::map<fs::path, std::string> content;
  for (const fs::path& file : files) content[file] = read_file(config.data / file);
  for (const auto& [file, bytes] : content) {
    for (const auto& [name, harm] : harms) {
      write_sources({{file, harm(bytes)}}, config.data);
      ASSERT_TRUE(gradings() == sound) << file << ": " << name;
    }
  }
}

TEST_F(Caches, NoByteOfTheRecordCanChangeTheSeed) {
  const std::string record = read_file(sets / "current.json");
  for (std::size_t at = 0; at < record.size(); ++at) {
    write_file(sets / "current.json", flipped_at(record, at));
    ASSERT_EQ(current_seed(config, problem()), 77) << at;
    ASSERT_EQ(recorded_digest(config, problem()), digest) << at;
  }
  fs::remove(sets / "current.json");
  EXPECT_EQ(grading_of("right").test_set, digest);
  EXPECT_EQ(read_file(sets / "current.json"), record);
}

TEST_F(Caches, ALostSeedIsNamedAndGeneratingMendsIt) {
  for (const char* name : {"current.json", "current.spare.json"}) write_file(sets / name, "{");
  EXPECT_THAT([&] { grading_of("right"); },
              ThrowsMessage<ProblemError>(HasSubstr("tests/double/current.json is damaged")));
  EXPECT_EQ(examine_tests(judge, problem()).state, Finding::State::failed);
  EXPECT_EQ(recorded_digest(config, problem()), std::nullopt);
  regenerate_tests(judge, problem(), 77);
  EXPECT_EQ(grading_of("right").test_set, digest);
}

TEST_F(Caches, TheFirstReleasesTestsAreKeptIfTheirDigestHolds) {
  const Grading sound = grading_of("right");
  const int generated = runner.runs_of("generator");
  remove_checksums();
  EXPECT_TRUE(grading_of("right") == sound);
  EXPECT_EQ(runner.runs_of("generator"), generated);
  EXPECT_TRUE(fs::exists(sets / "current.spare.json"));

  remove_checksums();
  write_file(sets / digest / "large/seeded.ans", "15");
  EXPECT_TRUE(grading_of("right") == sound);
}

TEST_F(Caches, DamageDuringAGradingGivesNoVerdict) {
  runner.define("unlucky", [this](const FakeCall& call) {
    if (runner.runs_of("unlucky") == 1) write_file(sets / digest / "large/seeded.ans", "1");
    return doubled(call);
  });
  EXPECT_THROW(grading_of("unlucky"), JudgeError);
  EXPECT_EQ(grading_of("unlucky").score, 100);
}

TEST_F(Caches, ADamagedEntryIsReplacedWhileInUseAndItsUserIsTold) {
  const Build first = judge.builder.build(program("right"));
  write_file(first.folder / first.main_file, "wrong");
  EXPECT_EQ(grading_of("right").score, 100);
  EXPECT_THROW(first.in_use->require_unchanged(), JudgeError);
}

TEST_F(Caches, ALargeEntryIsReadWhenAStampChanges) {
  const fs::path entry = home / "entry";
  const std::string bytes(17 * mib, 'x');
  write_sources({{"large", bytes}}, entry);
  CacheEntry::seal(entry);
  replace_file(entry / "large", bytes);
  EXPECT_TRUE(CacheEntry::open(entry));
  replace_file(entry / "large", flipped_at(bytes, 9 * mib));
  EXPECT_FALSE(CacheEntry::open(entry));
  EXPECT_FALSE(fs::exists(entry));
}

TEST_F(Caches, TheDoctorTakesNoFrameworksLockForDamage) {
  const fs::path lock = config.data / "toolchains/junit.lock";
  fs::create_directories(lock.parent_path());
  write_file(lock, "");
  for (const Finding& finding : examine_caches(config))
    EXPECT_EQ(finding.state, Finding::State::ok) << finding.name;
  EXPECT_TRUE(fs::exists(lock));
}

TEST_F(Caches, TheDoctorRepairsEachKindAndThenFindsNothing) {
  const std::vector<Grading> sound = gradings();
  const std::vector all_well = examination();
  ASSERT_THAT(all_well, ::testing::Each(Finding::State::ok));
  for (const char* name : {"seeded.ans", "manifest.json", "current.json", "b.ans", "note",
                           "solution.fake", "builds.size"}) {
    const std::vector<fs::path> files = cached_files();
    const auto file = std::ranges::find(files, fs::path(name), &fs::path::filename);
    ASSERT_NE(file, files.end()) << name;
    write_file(config.data / *file, flipped_at(read_file(config.data / *file), 0));
    EXPECT_THAT(examination(), Contains(Finding::State::repaired)) << name;
    EXPECT_EQ(examination(), all_well) << name;
    EXPECT_TRUE(gradings() == sound) << name;
  }
}

TEST_F(Caches, TheDoctorNamesTestsThatCannotBeMadeAgain) {
  write_file(sets / digest / "large/seeded.in", "");
  runner.define("generator", [](const FakeCall& call) {
    return FakeRun{call.arguments[0] == "input" ? "5\n" : "small a 5\nlarge b 5\n"};
  });
  const Finding finding = examine_tests(judge, problem());
  EXPECT_EQ(finding.state, Finding::State::failed);
  EXPECT_THAT(finding.detail, HasSubstr("seed 77 now gives other ones"));
}

}  // namespace
}  // namespace grader::testing
