#include <algorithm>

#include "helpers.hpp"

namespace grader::testing {
namespace {

json counterexample_of(const std::string& problem, const std::string& solution) {
  const Grader grader;
  grader.warm_up(problem);
  // The search ends at its first find, so only a loaded machine would use this time.
  grader.write("config.yaml", "search_time: 60 s\n");
  return grader.submit(problem, reference(problem + "/" + solution))["counterexample"];
}

TEST(Counterexample, PooksWrongOnlyAtThreeGetsThree) {
  const json found = counterexample_of("pooks", "wrong_answer/misses_three.c");
  EXPECT_EQ(found["input"], "1\n3\n");
  EXPECT_EQ(found["output"], "3\n");
  EXPECT_THAT(found["message"].get<std::string>(), HasSubstr("N = 3"));
}

TEST(Counterexample, OneRowInFiveGetsEleven) {
  EXPECT_EQ(counterexample_of("knights-domination", "wrong_answer/one_row_in_five.c")["input"],
            "11\n");
}

TEST(Counterexample, AMissingMoveGetsABoardWithOneKnight) {
  const std::string board =
      counterexample_of("knights-move", "wrong_answer/missing_move.c")["input"];
  EXPECT_EQ(std::ranges::count(board, 'K'), 1);
}

TEST_F(OwnProblem, ACrashIsSearchedForToo) {
  grader.write("config.yaml", "search_time: 60 s\n");
  const json report = grader.submit(
      "sums",
      grader.write("a.py", "a, b = map(int, input().split())\nassert a < 10\nprint(a + b)"));
  EXPECT_EQ(report["verdict"], "RTE");
  EXPECT_EQ(report["counterexample"]["input"], "10 1\n");
}

TEST_F(OwnProblem, AnInputThatTheValidatorRefusesIsNoCounterexample) {
  grader.write("config.yaml", "search_time: 60 s\n");
  edit(folder / "generator.py", "[0, 1, 2]", "[-1, 1]");
  const json report = grader.submit("sums", grader.write("a.py", "print(7)"));
  EXPECT_EQ(report["counterexample"]["input"], "1 1\n");
}

TEST_F(OwnProblem, ASearchThatFailsOrRunsOutOfTimeLeavesTheResultAlone) {
  const fs::path wrong = folder / "solutions/wrong_answer/floats.py";
  grader.write("config.yaml", "search_time: 1 ms\n");
  const json out_of_time = grader.submit("sums", wrong);
  edit(folder / "generator.py", "        growing()", "        sys.exit(1)");
  for (const json& report : {out_of_time, grader.submit("sums", wrong)}) {
    EXPECT_EQ(report["verdict"], "WA");
    EXPECT_EQ(report["score"], 30);
    EXPECT_TRUE(report["counterexample"].is_null());
  }
}

TEST_F(OwnProblem, ASearchDelaysNeitherItsOwnVerdictNorAnother) {
  grader.write("config.yaml", "search_time: 600 s\n");
  edit(folder / "generator.py", "[0, 1, 2] +", "[0] * 100000 +");
  const Process daemon = grader.serve({"--workers", "1"});
  const Process first =
      grader.start({"submit", "sums", folder / "solutions/wrong_answer/floats.py"});
  ASSERT_TRUE(eventually([&] { return first.out().find("WA") != std::string::npos; }));
  EXPECT_EQ(submit_right()["verdict"], "AC");
  EXPECT_TRUE(first.running());
}

}  // namespace
}  // namespace grader::testing
