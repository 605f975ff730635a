#include "judge/explain/stress.hpp"

#include <gmock/gmock.h>

#include "../app/classroom.hpp"
#include "app/problems/removal.hpp"
#include "app/review/stressing.hpp"
#include "app/review/suggestions.hpp"
#include "judge/tests/test_sets.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

FakeProgram wrong_from(int least, int most) {
  return [=](const FakeCall& call) {
    const int number = std::stoi(call.input);
    return number >= least && number <= most ? FakeRun{"-1\n"} : doubled(call);
  };
}

/// Each seed gives one new input, a thousand above it.
FakeRun seeded_generator(const FakeCall& call) {
  const std::string& question = call.arguments.at(0);
  if (question == "input") return {call.arguments.at(1) + "\n"};
  if (question != "plan") return {};
  return {fmt::format("small two 2\nlarge seeded {}\n", 1000 + std::stoll(call.arguments.at(1)))};
}

StressResult stressed(FakeJudge& fake, const std::string& name, const std::string& against = "") {
  StressSettings settings{std::chrono::seconds(1), 1};
  if (!against.empty()) settings.against = FakeJudge::program(against);
  return stress(fake.judge, fake.problem(), FakeJudge::program(name), settings);
}

TEST(Stress, ItStopsWhenTheGeneratorHasNoMoreOrTheTimeIsUp) {
  FakeJudge fake(2);
  const StressResult all = stressed(fake, "right");
  EXPECT_FALSE(all.failure);
  EXPECT_TRUE(all.exhausted);
  EXPECT_EQ(all.tried, 11);

  fake.runner.define("generator", seeded_generator);
  const StressResult some = stressed(fake, "right");
  EXPECT_FALSE(some.failure || some.exhausted);
  EXPECT_GT(some.tried, 50);
}

TEST(Stress, AFailureOnALaterSeedIsShrunk) {
  FakeJudge fake(2);
  fake.runner.define("generator", seeded_generator);
  fake.runner.define("picky", [](const FakeCall& call) {
    const int number = std::stoi(call.input);
    return number > 1020 || (number > 2 && number < 1000) ? FakeRun{"-1\n"} : doubled(call);
  });
  const StressResult result = stressed(fake, "picky");
  ASSERT_TRUE(result.failure);
  EXPECT_EQ(result.test.input, "3\n");
  EXPECT_EQ(result.failure->evidence.output, "-1\n");
}

TEST(Stress, AnyFailedRunCounts) {
  FakeJudge fake;
  EXPECT_EQ(stressed(fake, "wrong").test.input, "7\n");
  EXPECT_EQ(stressed(fake, "crashes").failure->verdict, Verdict::runtime_error);
  EXPECT_EQ(stressed(fake, "slow").failure->verdict, Verdict::time_limit);
  EXPECT_FALSE(stressed(fake, "not a program").compiled);
}

TEST(Stress, ABruteForceGivesTheAnswersWhereItCan) {
  FakeJudge fake;
  EXPECT_EQ(stressed(fake, "right", "wrong").test.input, "7\n");
  fake.runner.define("brute", [](const FakeCall& call) {
    return std::stoi(call.input) < 10 ? doubled(call) : FakeRun{.exit_code = 1};
  });
  const StressResult result = stressed(fake, "right", "brute");
  EXPECT_FALSE(result.failure);
  EXPECT_THAT(result.notes.at(0), HasSubstr("2 inputs left out"));
  EXPECT_THAT(refusal_of([&] { stressed(fake, "right", "crashes"); }),
              HasSubstr("crashes.fake failed"));
  EXPECT_THAT(refusal_of([&] { stressed(fake, "right", "nonsense"); }),
              HasSubstr("does not compile"));
}

TEST(Stress, AnInputThatTheValidatorRefusesBlamesNobody) {
  FakeJudge fake;
  fake.runner.define("validator", [](const FakeCall& call) {
    return FakeRun{.exit_code = call.input == "5\n" ? 1 : 0};
  });
  fake.runner.define("five", wrong_from(5, 5));
  const StressResult result = stressed(fake, "five");
  EXPECT_FALSE(result.failure);
  EXPECT_THAT(result.notes.at(0), HasSubstr("the validator refuses n5"));
}

/// The tests miss 5, on which ada's and bob's submissions fail. bob has a right one too.
struct WeakTests : ::testing::Test, Classroom {
  WeakTests() {
    runner.define("five", wrong_from(5, 5));
    runner.define("five or six", wrong_from(5, 6));
    adas = hand_in("ada", "five");
    hand_in("bob", "right");
    bobs = hand_in("bob", "five or six");
    hand_in("bob", "wrong");
    work();
  }

  Suggestions found() {
    app::find_suggestions(as_operator(), "double", "");
    work();
    return app::suggestions_for(as_operator(), "double");
  }

  SubmissionId adas = 0;
  SubmissionId bobs = 0;
};

TEST_F(WeakTests, ThePreviewChangesNothingAndIsWhatTheRejudgeGives) {
  const Suggestions all = found();
  EXPECT_EQ(all.stressed, 2);
  ASSERT_EQ(all.list.size(), 1);
  const Suggestion& one = all.list[0];
  EXPECT_EQ(one.test.input, "5\n");
  EXPECT_EQ(one.previewed, 4);
  ASSERT_EQ(one.changes.size(), 2);
  EXPECT_EQ(std::tuple(one.changes[0].user, one.changes[0].new_best), std::tuple("ada", 60));
  EXPECT_EQ(std::tuple(one.changes[1].user, one.changes[1].new_best), std::tuple("bob", 100));
  EXPECT_EQ(points_of("ada"), 10);
  EXPECT_THAT(load_report(database, adas).history, IsEmpty());

  EXPECT_EQ(app::add_suggested_test(as_operator(), one.id).rejudged.size(), 4);
  EXPECT_THAT(app::add_suggested_test(as_operator(), one.id).rejudged, IsEmpty());
  work();
  for (const ScoreChange& change : one.changes) {
    EXPECT_EQ(result_of(change.submission).verdict, Verdict::wrong_answer);
    EXPECT_EQ(result_of(change.submission).score, change.new_score);
  }
  EXPECT_EQ(points_of("ada"), 6);
  EXPECT_EQ(points_of("bob"), 10);
}

TEST_F(WeakTests, AnAddedTestOutlastsANewSeedAndCanBeTakenOut) {
  const std::string digest = current_tests(judge, problem()).digest;
  const std::int64_t id = found().list.at(0).id;
  app::add_suggested_test(as_operator(), id);
  EXPECT_EQ(regenerate_tests(judge, problem(), 99).tests.at(2).name, "added-1");
  work();
  app::dismiss_suggestion(as_operator(), id);
  work();
  EXPECT_EQ(points_of("ada"), 10);
  EXPECT_EQ(current_tests(judge, problem()).digest, digest);
  EXPECT_EQ(found().list.size(), 1);
  EXPECT_EQ(app::open_suggestions(as_operator(), "double"), 0);
}

TEST_F(WeakTests, ItIsNotAddedBeforeItsPreviewOrOnceItNoLongerFits) {
  app::find_suggestions(as_operator(), "double", "");
  EXPECT_EQ(app::find_suggestions(as_operator(), "double", ""), 0);
  work_on(service, service.dispatcher.take({}).value());
  const auto add = [&] { app::add_suggested_test(as_operator(), 1); };
  EXPECT_THAT(refusal_of(add), HasSubstr("not ready"));
  work();
  runner.define("validator", [](const FakeCall& call) {
    return FakeRun{.exit_code = call.input == "5\n" ? 1 : 0};
  });
  EXPECT_THAT(refusal_of(add), HasSubstr("no longer fits"));
  EXPECT_THAT(refusal_of([&] { app::add_suggested_test(as("tess"), 1); }),
              HasSubstr("only an admin"));
}

TEST_F(WeakTests, AVerdictGoesFirstAndLaterWorkIsSaidToBeMissing) {
  app::find_suggestions(as_operator(), "double", "");
  const SubmissionId fresh = hand_in("ada", "right");
  EXPECT_THAT(work().at(0), HasSubstr(fmt::format("submission {}", fresh)));
  hand_in("ada", "five");
  work();
  EXPECT_EQ(app::suggestions_for(as_operator(), "double").list.at(0).left_out, 1);
  EXPECT_EQ(found().list.at(0).left_out, 0);
}

TEST_F(WeakTests, WhenIdleEachIsStressedOnce) {
  config.idle_stress_time = std::chrono::seconds(1);
  int queued = 0;
  for (; queued < 5 && app::IdleStress::queue_next(backend); ++queued) work();
  EXPECT_EQ(queued, 2);
  EXPECT_EQ(app::open_suggestions(as_operator(), "double"), 1);
  EXPECT_EQ(points_of("ada"), 10);
}

struct RemovedProblem : ::testing::Test, FakeService {};

TEST_F(RemovedProblem, LeavesNoTestOrSuggestionToANewOneOfItsId) {
  runner.define("five", wrong_from(5, 5));
  submit(as("ada"), "five");
  work();
  const std::size_t own_tests = current_tests(judge, problem()).tests.size();
  app::find_suggestions(as_operator(), "double", "");
  work();
  app::add_suggested_test(as_operator(), 1);
  work();
  ASSERT_EQ(current_tests(judge, problem()).tests.size(), own_tests + 1);
  fs::copy(config.own_problems() / "double", home / "copy", fs::copy_options::recursive);

  app::remove_problem(as_operator(), "double");
  fs::rename(home / "copy", config.own_problems() / "double");

  EXPECT_EQ(current_tests(judge, problem()).tests.size(), own_tests);
  EXPECT_THAT(app::suggestions_for(as_operator(), "double").list, IsEmpty());
  EXPECT_TRUE(fs::exists(config.data / "removed/double~1/added.json"));
}

TEST_F(RemovedProblem, LendsItsTestsToNoNewOneWhoseGeneratorFails) {
  current_tests(judge, problem());
  fs::copy(config.own_problems() / "double", home / "copy", fs::copy_options::recursive);
  app::remove_problem(as_operator(), "double");
  fs::rename(home / "copy", config.own_problems() / "double");
  write_problem("double", {{"generator.fake", "crashes"}});
  EXPECT_THROW(current_tests(judge, problem()), ProblemError);
}

}  // namespace
}  // namespace grader::testing
