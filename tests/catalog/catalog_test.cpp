#include "catalog/catalog.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"
#include "catalog/solutions.hpp"
#include "support/refusal.hpp"

namespace grader {
namespace {

class SkeletonProblem : public ::testing::Test {
 protected:
  SkeletonProblem() {
    fs::create_directories(folder);
    fs::copy(shared_file("skeleton"), folder, fs::copy_options::recursive);
  }

  void edit(const std::string& from, const std::string& to) {
    write_file(folder / "problem.yaml", replaced(read_file(folder / "problem.yaml"), from, to));
  }

  std::string refusal_after(const std::string& from, const std::string& to) {
    const std::string original = read_file(folder / "problem.yaml");
    edit(from, to);
    std::string message = testing::refusal_of([&] { catalog.problem("sums"); });
    write_file(folder / "problem.yaml", original);
    return message;
  }

  TempFolder data;
  fs::path folder = data / "problems/sums";
  Config config = load_config(shared_file("config.yaml"), data.path());
  Catalog catalog{config};
};

TEST_F(SkeletonProblem, AnEditReachesLaterReadersButNotEarlierOnes) {
  const auto before = catalog.problem("sums");
  EXPECT_EQ(catalog.problem("sums"), before);
  edit("1 s", "250 ms");
  write_file(folder / "validator.py", "pass\n");
  const auto after = catalog.problem("sums");
  EXPECT_EQ(after->time_limit, std::chrono::milliseconds(250));
  EXPECT_NE(after->validator, before->validator);
  EXPECT_EQ(before->time_limit, std::chrono::seconds(1));
}

TEST_F(SkeletonProblem, AMistakeIsNamedWithItsLine) {
  using ::testing::HasSubstr;
  EXPECT_THAT(refusal_after("time_limit", "time_limt"),
              HasSubstr(R"(problem.yaml:3: unknown key "time_limt" (did you mean "time_limit"?))"));
  EXPECT_THAT(refusal_after("score: 70", "score: 60"), HasSubstr("add up to 90"));
  EXPECT_THAT(refusal_after("name: large", "name: small"), HasSubstr("two groups are named small"));
  EXPECT_THAT(refusal_after("score: 30", "score: 30, requires: large"),
              HasSubstr("not an earlier"));
  EXPECT_THAT(refusal_after("checker: text", "checker: token"), HasSubstr("mean \"tokens\""));
  EXPECT_THAT(refusal_after("generator.py", "gen.py"), HasSubstr("generator: cannot read"));
  EXPECT_THAT(refusal_after("title:", "#"), HasSubstr("\"title\" is missing"));
}

TEST_F(SkeletonProblem, TheListingFollowsEditsAndRemovalsAtOnce) {
  const auto listed = [&]() -> std::shared_ptr<const Problem> {
    for (const auto& problem : catalog.listing()) {
      if (problem->id == "sums") return problem;
    }
    return nullptr;
  };
  const auto first = listed();
  EXPECT_EQ(listed(), first);
  edit("1 s", "250 ms");
  EXPECT_EQ(listed()->time_limit, std::chrono::milliseconds(250));
  edit("time_limit", "time_limt");
  EXPECT_EQ(listed()->time_limit, std::chrono::milliseconds(250));
  EXPECT_EQ(catalog.mistakes().size(), 1);
  remove_tree(folder);
  EXPECT_EQ(listed(), nullptr);
}

TEST_F(SkeletonProblem, MayGiveALanguageMoreTimeEvenOneThatIsTurnedOff) {
  std::erase_if(config.languages, [](const Language& language) { return language.id == "go"; });
  edit("time_limit", "time_multipliers: {java: 3, go: 2}\ntime_limit");
  Language java = config.language("java");
  java.time_multiplier = 2;
  EXPECT_EQ(time_multiplier_of(*catalog.problem("sums"), java), 6);
  EXPECT_EQ(time_multiplier_of(*catalog.problem("sums"), config.language("c")), 1);
  edit("java: 3", "jaava: 3");
  EXPECT_THROW(load_problem(config, folder), InputError);
}

TEST_F(SkeletonProblem, AFolderThatCannotBeReadIsAMistakeOfThatProblemAlone) {
  const std::size_t usable = catalog.listing().size();
  const fs::path loop = folder / "starter/c/loop";
  fs::create_directories(loop.parent_path());
  fs::create_symlink("loop", loop);
  const auto names_it = ::testing::ContainsRegex("cannot read .*starter/c/loop: Too many levels");

  Catalog fresh(config);
  EXPECT_EQ(fresh.listing().size(), usable - 1);
  EXPECT_THAT(fresh.mistakes().at(0).message, names_it);
  EXPECT_THAT(testing::refusal_of([&] { read_program(config, loop.parent_path(), "", kib); }),
              names_it);
}

TEST_F(SkeletonProblem, AnIdCannotBeAPath) {
  EXPECT_THROW(catalog.problem("../problems/sums"), NotFound);
}

TEST_F(SkeletonProblem, SolutionsCarryTheirFoldersVerdictAndTheirCommentsScore) {
  const auto solutions = reference_solutions(config, *catalog.problem("sums"));
  ASSERT_EQ(solutions.size(), 2);
  EXPECT_EQ(solutions[0].score, 100);
  EXPECT_EQ(solutions[1].verdicts, std::vector{Verdict::wrong_answer});
  EXPECT_EQ(solutions[1].score, 30);

  fs::rename(folder / "solutions/wrong_answer", folder / "solutions/wrong_answers");
  EXPECT_THROW(reference_solutions(config, *catalog.problem("sums")), InputError);
}

TEST_F(SkeletonProblem, AliasesCannotMultiplyItsSamples) {
  using ::testing::HasSubstr;
  const auto samples = [](std::size_t note_size, int copies) {
    std::string yaml =
        fmt::format("samples:\n  - &s {{input: a, output: b, note: {:x<{}}}}\n", "", note_size);
    for (int i = 0; i < copies; ++i) yaml += "  - *s\n";
    return yaml;
  };
  EXPECT_THAT(refusal_after("samples:\n", samples(1, 199)), HasSubstr("at most 200"));
  EXPECT_THAT(refusal_after("samples:\n", samples(10'000, 30)), HasSubstr("at most 256 KiB"));
}

}  // namespace
}  // namespace grader
