#include "store/scoreboard.hpp"

#include <random>

#include "store/problem_settings.hpp"
#include "store_fixture.hpp"

namespace grader::testing {
namespace {

using Scoreboard = StoreTest;

TEST_F(Scoreboard, HoldsTheFirstBestSubmissionOfEachUserAndProblem) {
  for (const double score : {10, 60, 60, 20}) add_graded("ada", "sum", score);
  add_graded("bob", "sum", 0);
  add_graded("ada", "max", 100);
  add("eve");
  const auto board = load_scoreboard(database);
  ASSERT_EQ(board.size(), 2);
  EXPECT_EQ(board[0].user, "ada");
  EXPECT_THAT(board[0].best, ElementsAre(BestScore{"max", 100, 6}, BestScore{"sum", 60, 2}));
  EXPECT_THAT(board[1].best, ElementsAre(BestScore{"sum", 0, 5}));
  EXPECT_THAT(best_scores_of(database, "nobody"), IsEmpty());
}

TEST_F(Scoreboard, ARejudgeCanLowerAScoreButNotWhileItWaitsNorByAJudgeError) {
  const SubmissionId id = add_graded("ada", "sum", 100);
  queue_rejudges(database, {id});
  EXPECT_THAT(best_scores_of(database, "ada"), ElementsAre(BestScore{"sum", 100, id}));
  grade(id, {.verdict = Verdict::judge_error});
  EXPECT_THAT(best_scores_of(database, "ada"), ElementsAre(BestScore{"sum", 100, id}));
  regrade(id, scored(30));
  EXPECT_THAT(best_scores_of(database, "ada"), ElementsAre(BestScore{"sum", 30, id}));
}

TEST_F(Scoreboard, LatenessFollowsTheDeadlineWhenItMoves) {
  const SubmissionId id = add_graded("ada", "sum", 100);
  const Timestamp submitted = load_report(database, id).submitted_at;
  save_problem_settings(database, "sum", {.deadline = submitted - Timestamp::duration(1)});
  EXPECT_TRUE(load_report(database, id).late);
  EXPECT_THAT(load_scoreboard(database), IsEmpty());
  save_problem_settings(database, "sum", {.deadline = submitted});
  EXPECT_FALSE(load_report(database, id).late);
  EXPECT_EQ(load_scoreboard(database).size(), 1);
}

TEST_F(Scoreboard, AgreesWithARecountAfterEachRandomChange) {
  std::mt19937 random(1);
  const auto pick = [&](std::size_t count) { return static_cast<int>(random() % count); };
  std::map<SubmissionId, double> last_real_score;
  const auto grade_randomly = [&](SubmissionId id) {
    if (pick(4) == 0) return grade(id, {.verdict = Verdict::judge_error});
    grade(id, scored(last_real_score[id] = 25 * pick(5)));
  };
  for (SubmissionId last = 0; last < 40;) {
    const int change = last == 0 ? 0 : pick(4);
    const SubmissionId id = change == 0 ? last = add(pick(2) ? "ada" : "bob") : 1 + pick(last);
    if (change == 1) queue_rejudges(database, {id});
    if (change <= 1) grade_randomly(id);
    if (change == 2) set_struck(database, id, pick(2) == 0);
    if (change == 3) {
      save_problem_settings(database, "sum", {.deadline = load_summary(database, id).submitted_at});
    }

    std::vector<BestScore> recount;
    for (const Report& report : list_submissions(database, {.user = "ada"})) {
      if (report.late || report.struck || !last_real_score.contains(report.id)) continue;
      const double score = last_real_score[report.id];
      if (recount.empty() || score > recount[0].score) recount = {{"sum", score, report.id}};
    }
    ASSERT_EQ(best_scores_of(database, "ada"), recount);
  }
}

TEST_F(Scoreboard, StrikingAnUnknownSubmissionIsNotFound) {
  EXPECT_THROW(set_struck(database, 1, true), NotFound);
}

TEST_F(StoreTest, ProblemSettingsAreKeptAndChecked) {
  const Timestamp noon = now();
  const Timestamp evening = noon + std::chrono::hours(6);
  EXPECT_EQ(load_problem_settings(database, "sum"), ProblemSettings{});
  const ProblemSettings settings{.hidden = false, .opens_at = noon, .deadline = evening};
  save_problem_settings(database, "sum", settings);
  EXPECT_THAT(
      [&] { save_problem_settings(database, "sum", {.opens_at = evening, .deadline = noon}); },
      throws("is before the opening time"));
  EXPECT_THAT(all_problem_settings(database), ElementsAre(::testing::Pair("sum", settings)));

  EXPECT_TRUE(settings.open_at(noon, true));
  EXPECT_FALSE(settings.open_at(noon - Timestamp::duration(1)));
  EXPECT_FALSE(ProblemSettings{}.open_at(noon, true));
}

}  // namespace
}  // namespace grader::testing
