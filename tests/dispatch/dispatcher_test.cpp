#include <optional>

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "fakes/fake_service.hpp"
#include "model/codec.hpp"
#include "model/trial.hpp"
#include "store/queue_status.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Dispatching : public ::testing::Test, public FakeService {
 protected:
  SubmissionId add(const std::string& source, const std::string& user = "ada") {
    return submit(as(user), source);
  }

  ClaimedJob take() { return service.dispatcher.take({}).value(); }

  template <typename Error = JudgeError>
  void define_failing(const std::string& name, const std::string& cause, int failures) {
    runner.define(name, [cause, left = std::make_shared<int>(failures)](const FakeCall& call) {
      if ((*left)-- > 0) throw Error("{}", cause);
      return doubled(call);
    });
  }

  void enqueue_trial() {
    service.dispatcher.enqueue({.kind = "trial",
                                .subject = {.problem = "double", .program = program("right")},
                                .patience = 10s},
                               [this](const Outcome& outcome) { ends.push_back(outcome); });
  }

  std::vector<Outcome> ends;
};

TEST_F(Dispatching, VerdictsComeBeforeExplanationsAndThoseBeforeRejudges) {
  const SubmissionId old = add("wrong");
  work();
  queue_rejudges(database, {old});
  add("wrong");
  add("right", "bob");
  EXPECT_THAT(work(), ElementsAre("submission 2", "submission 3", "submission 2 (search)",
                                  "submission 1", "submission 1 (search)"));
  EXPECT_EQ(load_report(database, 2).counterexample.value().evidence.input, "7\n");
  EXPECT_EQ(result_of(3).score, 100);
}

TEST_F(Dispatching, APassingFaultIsTriedAgainAfterADelay) {
  define_failing("flaky", "the supervisor died", 1);
  const SubmissionId id = add("flaky");
  EXPECT_EQ(work().size(), 1);
  clock.advance(400ms);
  EXPECT_THAT(work(), IsEmpty());
  clock.advance(101ms);
  work();
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
  EXPECT_THAT(load_report(database, id).history, IsEmpty());
}

TEST_F(Dispatching, TheThirdFaultIsAJudgeErrorThatNamesTheCause) {
  define_failing("flaky", "the supervisor died", 3);
  const SubmissionId id = add("flaky");
  for (int tries = 0; tries < 3; ++tries) {
    EXPECT_EQ(work().size(), 1);
    clock.advance(3s);
  }
  EXPECT_EQ(result_of(id).verdict, Verdict::judge_error);
  EXPECT_EQ(result_of(id).message, "the supervisor died");
}

TEST_F(Dispatching, AGradingStartsAgainWithNoBlameHoweverOftenItsTestsAreReplaced) {
  write_problem("stored", {{"problem.yaml",
                            "title: S\ntime_limit: 1 s\nmemory_limit: 64 MiB\nhidden: false\n"},
                           {"tests/1.in", "1\n"},
                           {"tests/1.ans", "2\n"}});
  const SubmissionId id = submit(as("ada"), "right", "stored");
  for (std::size_t version = 1; version <= 5; ++version) {
    const ClaimedJob claimed = take();
    write_problem("stored", {{"tests/1.ans", "2" + std::string(version + 1, '\n')}});
    work_on(service, claimed);
    ASSERT_FALSE(load_report(database, id).grading);
  }
  work();
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
}

TEST_F(Dispatching, ALastingFaultIsAJudgeErrorAtOnce) {
  const SubmissionId id = add("right");
  service.dispatcher.settle(take(), outcome_of(ProblemError("the checker crashed")));
  EXPECT_EQ(result_of(id).message, "the checker crashed");
}

TEST_F(Dispatching, TheDaemonsJobsWaitForRoomOnAFullDisk) {
  service.dispatcher.outlast_full_disk();
  define_failing("large", "cannot write: No space left on device", 10);
  const SubmissionId id = add("large");
  for (int tries = 0; tries <= 10; ++tries) {
    work();
    clock.advance(3s);
  }
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
}

TEST_F(Dispatching, AJobWaitsForABusyMachineHoweverLongAndTheAdminIsTold) {
  define_failing<MachineBusy>("near", "it is 3.0 times slower than usual", 20);
  const SubmissionId id = add("near");
  EXPECT_FALSE(service.dispatcher.finds_machine_busy());
  for (int tries = 0; tries < 20; ++tries) {
    EXPECT_EQ(work().size(), 1);
    clock.advance(11s);
    EXPECT_TRUE(service.dispatcher.finds_machine_busy());
  }
  work();
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
  clock.advance(60s);
  EXPECT_FALSE(service.dispatcher.finds_machine_busy());
}

TEST_F(Dispatching, AJobThatKillsEveryWorkerFailsAtLast) {
  const SubmissionId id = add("right");
  int deaths = 0;
  for (; const auto claimed = service.dispatcher.take({}); ++deaths) {
    service.dispatcher.interrupt(claimed->job);
  }
  EXPECT_EQ(deaths, 200);
  EXPECT_THAT(result_of(id).message, HasSubstr("died 200 times"));
}

TEST_F(Dispatching, TheJobsOfADeadProcessAreTakenOver) {
  const SubmissionId id = add("right");
  claim_job(database, "12345-dead", {});
  EXPECT_THAT(work(), IsEmpty());
  service.dispatcher.tend();
  work();
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
}

TEST_F(Dispatching, AResultThatARejudgeOvertookIsDropped) {
  const SubmissionId id = add("right");
  const ClaimedJob first = take();
  queue_rejudges(database, {id});
  work_on(service, first);
  EXPECT_FALSE(load_report(database, id).grading);
  work();
  EXPECT_THAT(load_report(database, id).history, IsEmpty());
}

TEST_F(Dispatching, AResultIsCheckedAndStampedByTheDaemon) {
  const SubmissionId id = add("wrong");
  const ClaimedJob claimed = take();
  auto grading = unpack<Grading>(execute(claimed, {judge}).result);
  grading.score = 100;
  service.dispatcher.settle(claimed, {.result = pack(grading)});
  EXPECT_FALSE(load_report(database, id).grading);

  clock.advance(1h);
  grading.score = 40;
  service.dispatcher.settle(take(), {.result = pack(grading)});
  EXPECT_EQ(result_of(id).graded_at, clock.now());
}

TEST_F(Dispatching, AResultThatMeetsADamagedRowHoldsUpNoOtherJob) {
  JobKind unlucky = grade_kind;
  unlucky.accept = [](const JobResult&) -> Record {
    return [](Database&) { throw Malformed("a row is damaged"); };
  };
  const SubmissionId first = add("right");
  ClaimedJob claimed = take();
  claimed.kind = &unlucky;
  work_on(service, claimed);
  const SubmissionId second = add("right", "bob");
  work();
  EXPECT_EQ(result_of(first).verdict, Verdict::judge_error);
  EXPECT_EQ(result_of(first).message, "a row is damaged");
  EXPECT_EQ(result_of(second).verdict, Verdict::accepted);
}

TEST_F(Dispatching, AnExplanationThatIsCutShortIsGivenBackWithNoBlame) {
  const SubmissionId id = add("wrong");
  work_on(service, take());
  work_on(service, take(), [] { return false; });
  EXPECT_TRUE(load_summary(database, id).searching);
  EXPECT_EQ(take().job.failures, 0);
}

TEST_F(Dispatching, AFailedExplanationLeavesTheVerdict) {
  const SubmissionId id = add("wrong");
  work_on(service, take());
  service.dispatcher.settle(take(), outcome_of(ProblemError("the generator crashed")));
  EXPECT_FALSE(load_summary(database, id).searching);
  EXPECT_EQ(result_of(id).verdict, Verdict::wrong_answer);
}

TEST_F(Dispatching, WhoeverWaitsForAJobHearsItsEndOnce) {
  enqueue_trial();
  service.dispatcher.release(take().job);
  EXPECT_THAT(ends, IsEmpty());
  work();
  service.dispatcher.dismiss_listeners();
  ASSERT_EQ(ends.size(), 1);
  EXPECT_EQ(unpack<Trial>(ends[0].result).runs.at(0).result.verdict, Verdict::accepted);
}

TEST_F(Dispatching, AJobThatNoWorkerTakesInTimeExpires) {
  enqueue_trial();
  clock.advance(9s);
  service.dispatcher.tend();
  EXPECT_THAT(ends, IsEmpty());
  clock.advance(1s);
  service.dispatcher.tend();
  EXPECT_EQ(ends.at(0).end, Outcome::End::expired);
  EXPECT_THAT(queue_size(database).waiting, IsEmpty());
}

TEST_F(Dispatching, ATypoInAProblemLeavesItsLastGoodVersionInUse) {
  const SubmissionId id = add("right");
  const std::string good = read_file(problem().folder / "problem.yaml");
  write_problem("double", {{"problem.yaml", good + "time_limt: 2 s\n"}});
  work();
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
  ASSERT_EQ(catalog.mistakes().size(), 1);
  EXPECT_THAT(catalog.mistakes()[0].message, HasSubstr("time_limt"));
  write_problem("double", {{"problem.yaml", good}});
  EXPECT_THAT(catalog.mistakes(), IsEmpty());
}

}  // namespace
}  // namespace grader::testing
