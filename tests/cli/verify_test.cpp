#include "base/files.hpp"
#include "base/text.hpp"
#include "helpers.hpp"

namespace grader::testing {
namespace {

class BundledProblem : public ::testing::TestWithParam<std::string> {};

TEST_P(BundledProblem, EveryReferenceSolutionGetsItsVerdictAndScore) {
  const Grader grader;
  grader.warm_up(GetParam());
  const Finished done = grader.run({"verify", GetParam(), "--json"});
  EXPECT_EQ(done.status, 0) << done.out << done.err;
  const json verification = done.json();
  int wrong = 0;
  for (const json& solution : verification["solutions"]) {
    EXPECT_EQ(solution["verdict"], solution["expected"][0]) << solution;
    EXPECT_EQ(solution["score"], solution["expected_score"]) << solution;
    wrong += solution["caught_by"].empty() ? 0 : 1;
  }
  EXPECT_GE(wrong, 10);
}

INSTANTIATE_TEST_SUITE_P(Verify, BundledProblem,
                         ::testing::Values("knights-move", "knights-domination", "pooks"),
                         [](const auto& given) { return replaced(given.param, "-", "_"); });

TEST_F(OwnProblem, TheSkeletonPassesVerifyAlsoOverItsWholeRange) {
  EXPECT_EQ(grader.run({"verify", "sums"}).status, 0);
  const json whole = grader.run({"verify", "sums", "--exhaustive", "--json"}).json();
  EXPECT_EQ(whole["passed"], true);
  EXPECT_EQ(whole["tests"], 22);
  EXPECT_EQ(grader.run({"new", "sums"}).status, 2);
}

TEST_F(OwnProblem, VerifyNamesEachFault) {
  fs::copy_file(folder / "solutions/accepted/sum.py", folder / "solutions/wrong_answer/right.py");
  fs::copy_file(folder / "solutions/wrong_answer/floats.py", folder / "solutions/accepted/bad.py");
  write_file(folder / "solutions/accepted/slow.py",
             "import time\na, b = map(int, input().split())\n"
             "while a == 0 and time.process_time() < 0.55: pass\nprint(a + b)\n");
  edit(folder / "solutions/wrong_answer/floats.py", "score: 30", "score: 40");
  edit(folder / "problem.yaml", "      5", "      6");
  edit(folder / "generator.py", "{seed} {label}", "{__import__('time').time_ns()} {label}");
  const Finished done = grader.run({"verify", "sums"});
  EXPECT_EQ(done.status, 1);
  for (const char* fault : {"right.py: it gets through", "bad.py: expected AC, but it gets WA",
                            "not under half the limit", "expected a score of 40, but it gets 30",
                            "output of sample-1", "not deterministic"}) {
    EXPECT_THAT(done.out, HasSubstr(fault));
  }
}

}  // namespace
}  // namespace grader::testing
