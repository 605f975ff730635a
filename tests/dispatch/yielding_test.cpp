// Users share the workers by time, and a long job makes way between its tests.

#include <atomic>

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "fakes/fake_service.hpp"
#include "model/codec.hpp"
#include "model/trial.hpp"
#include "support/process.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

class Turns : public ::testing::Test, public FakeService {
 protected:
  Turns() {
    config.search_time = {};
    runner.define("sleeps", [](const FakeCall&) { return FakeRun{.slept = 1h}; });
    // Each of its tests outlasts a time slice.
    runner.define("dawdles", [](const FakeCall& call) {
      FakeRun run = std::stoi(call.input) == 10 ? FakeRun{"0\n"} : doubled(call);
      run.slept = 2s;
      return run;
    });
  }

  SubmissionId add(const std::string& user, const std::string& source, bool all_tests = true) {
    return add_submissions(
               database, {{"double", find_or_add_user(database, user), program(source), all_tests}})
        .at(0);
  }

  ClaimedJob take() { return service.dispatcher.take({}).value(); }

  SubmissionId attempt(const ClaimedJob& claimed) {
    work_on(service, claimed, {}, [&] { return service.dispatcher.should_yield(claimed.job, {}); });
    return claimed.job.subject.submission;
  }

  /// The submission of each attempt, until the queue is empty.
  std::vector<SubmissionId> attempts() {
    std::vector<SubmissionId> order;
    while (const auto claimed = service.dispatcher.take({})) order.push_back(attempt(*claimed));
    return order;
  }

  void edit_problem(const std::string& before, const std::string& after) {
    const fs::path yaml = problem().folder / "problem.yaml";
    replace_file(yaml, replaced(read_file(yaml), before, after));
  }
};

TEST_F(Turns, AnothersVerdictWaitsForOneTestOfASleepingProgram) {
  for (int i = 0; i < 3; ++i) add("ada", "sleeps");
  const ClaimedJob sleeping = take();
  add("bob", "right");
  add("bob", "wrong");
  attempt(sleeping);
  EXPECT_EQ(runner.runs_of("sleeps"), 1);
  EXPECT_THAT(attempts(), ElementsAre(4, 5, 1, 2, 3));
  EXPECT_EQ(runner.runs_of("sleeps"), 3 * 4);
}

TEST_F(Turns, AnothersVerdictDoesNotWaitForALongCompilation) {
  std::atomic<bool> may_end = false;
  runner.define("templates", doubled);
  runner.define("compiling templates", [&](const FakeCall&) {
    eventually([&] { return may_end.load(); });
    return FakeRun{};
  });
  const SubmissionId slow = add("ada", "templates");
  const SubmissionId next = add("ada", "right");
  const LocalWorkers workers(service, 1);
  ASSERT_TRUE(eventually([&] { return runner.runs_of("compiling templates") == 1; }));
  const SubmissionId others = add("bob", "right");
  clock.advance(3s);
  const auto is_graded = [&](SubmissionId id) {
    return load_report(database, id).grading.has_value();
  };
  EXPECT_TRUE(eventually([&] { return is_graded(others); }, 30s));
  EXPECT_FALSE(is_graded(slow) || is_graded(next));
  may_end = true;
  EXPECT_TRUE(eventually([&] { return is_graded(slow) && is_graded(next); }));
}

TEST_F(Turns, AnExplanationLeavesItsCoreToAVerdictButNotToALongOne) {
  config.search_time = 1min;
  std::atomic<bool> may_end = false;
  runner.define("templates", doubled);
  runner.define("compiling templates", [&](const FakeCall&) {
    eventually([&] { return may_end.load(); });
    return FakeRun{};
  });
  add("ada", "templates");
  const LocalWorkers workers(service, 2);
  EXPECT_TRUE(eventually([&] { return runner.runs_of("compiling templates") == 1; }));
  const SubmissionId wrong = add("bob", "wrong");
  const auto is_explained = [&] { return !load_summary(database, wrong).searching; };
  EXPECT_TRUE(eventually([&] { return load_report(database, wrong).grading.has_value(); }));
  EXPECT_FALSE(eventually(is_explained, 1s));
  clock.advance(3s);
  EXPECT_TRUE(eventually(is_explained, 30s));
  may_end = true;
}

TEST_F(Turns, TwoUsersWithLongJobsAlternate) {
  add("ada", "sleeps");
  add("bob", "sleeps");
  std::vector<SubmissionId> order = attempts();
  order.resize(6);
  EXPECT_THAT(order, ElementsAre(1, 2, 1, 2, 1, 2));
  EXPECT_EQ(runner.runs_of("sleeps"), 2 * 4);
}

TEST_F(Turns, QuickJobsNeverYield) {
  for (const char* user : {"ada", "bob", "eve"}) add(user, "right");
  EXPECT_THAT(attempts(), ElementsAre(1, 2, 3));
}

TEST_F(Turns, YieldingChangesNoResultAndTellsEachTestOnce) {
  for (const bool all_tests : {false, true}) {
    const SubmissionId alone = add("ada", "dawdles", all_tests);
    EXPECT_THAT(attempts(), ElementsAre(alone));
    const SubmissionId id = add("ada", "dawdles", all_tests);
    add("bob", "sleeps");
    std::vector<int> told;
    const auto subscription = service.feed.subscribe(id, [&](const auto& step) {
      if (step && step->test) told.push_back(step->done);
    });
    EXPECT_GT(std::ranges::count(attempts(), id), 1);
    EXPECT_THAT(told, ElementsAre(1, 2, 3, 4));
    Grading grading = result_of(id);
    grading.graded_at = result_of(alone).graded_at;
    EXPECT_TRUE(grading == result_of(alone));
  }
}

TEST_F(Turns, ARejudgeYieldsToAFirstGradingEvenOfItsOwnUser) {
  const SubmissionId old = add("ada", "sleeps");
  attempts();
  queue_rejudges(database, {old});
  const ClaimedJob rejudge = take();
  const SubmissionId fresh = add("ada", "sleeps");
  attempt(rejudge);
  EXPECT_THAT(attempts(), ElementsAre(fresh, old));
}

TEST_F(Turns, TestsThatRanUnderOtherLimitsAreRunAgain) {
  const SubmissionId id = add("ada", "dawdles");
  add("bob", "right");
  attempt(take());
  edit_problem("time_limit: 1 s", "time_limit: 500 ms");
  attempts();
  EXPECT_EQ(result_of(id).tests.at(0).verdict, Verdict::time_limit);
}

TEST_F(Turns, ATrialYieldsBetweenItsSamples) {
  edit_problem("samples: [", R"(samples: [{input: "3", output: "6"}, )");
  std::vector<Outcome> ends;
  service.dispatcher.enqueue({.kind = "trial",
                              .user = PersonId{99},
                              .subject = {.problem = "double", .program = program("dawdles")},
                              .patience = 1s},
                             [&](const Outcome& outcome) { ends.push_back(outcome); });
  const SubmissionId other = add("bob", "right");
  attempt(take());
  service.dispatcher.tend();
  EXPECT_THAT(attempts(), ElementsAre(other, 0));
  ASSERT_EQ(ends.size(), 1);
  EXPECT_EQ(unpack<Trial>(ends[0].result).runs.size(), 2);
  EXPECT_EQ(runner.runs_of("dawdles"), 2);
}

TEST_F(Turns, TimeThatWasUsedIsForgottenAsTimePasses) {
  add("ada", "sleeps");
  const ClaimedJob sleeping = take();
  add("eve", "right");
  // It stays under way, so the queue is never empty.
  take();
  attempt(sleeping);
  const SubmissionId soon = add("ada", "right");
  const SubmissionId other = add("bob", "right");
  EXPECT_THAT(attempts(), ElementsAre(other, soon));
  clock.advance(1min);
  const SubmissionId later = add("ada", "right");
  const SubmissionId last = add("cy", "right");
  EXPECT_THAT(attempts(), ElementsAre(later, last));
}

}  // namespace
}  // namespace grader::testing
