#include <atomic>
#include <future>
#include <mutex>

#include "base/text.hpp"
#include "cluster.hpp"
#include "judge/run/grade.hpp"
#include "model/trial.hpp"
#include "remote/server/remote_workers.hpp"
#include "remote/worker/executor.hpp"
#include "remote/worker/worker.hpp"
#include "store/accounts.hpp"
#include "store/queue_status.hpp"

namespace grader::testing {
namespace {

using namespace remote;

/// The daemon and its workers in this process, so that a test can step into a job.
class Dispatch : public ::testing::Test {
 protected:
  using Pause = std::function<bool()>;

  Dispatch() { add_sum_problem(home_); }

  void start_daemon(Duration lease = default_lease) { daemon_.emplace(service_, address_, lease); }

  std::unique_ptr<Worker> worker(const std::vector<std::string>& languages,
                                 const Worker::Perform& perform) {
    Worker::Options options{.name = new_worker_name(),
                            .perform = perform,
                            .on_refusal = [](const std::string& why) { ADD_FAILURE() << why; }};
    for (const std::string& id : languages) {
      options.languages.push_back({id, recipe_of(config_.language(id))});
    }
    return std::make_unique<Worker>(address_, std::move(options));
  }

  /// Grades for real, and notes the order of the jobs.
  Outcome perform(JobClient& client, const Pause& pause) {
    std::unique_lock lock(mutex_);
    performed_.push_back(unpack<Subject>(client.fetch(Item::subject)).submission);
    lock.unlock();
    return executor_.perform(client, pause);
  }

  Grading grading_of(JobClient& client, const Pause& pause) {
    return unpack<Grading>(perform(client, pause).result);
  }

  std::unique_ptr<Worker> real_worker(const std::vector<std::string>& languages = {"python3"}) {
    return worker(languages, std::bind_front(&Dispatch::perform, this));
  }

  SubmissionId add(const std::string& user, const std::string& problem = "sum",
                   const std::string& language = "python3", std::string_view source = right_sum) {
    const Program program{"a", language, {{"a", std::string(source)}}};
    const SubmissionId id =
        add_submissions(database_, {{problem, find_or_add_user(database_, user), program}}).front();
    service_.work_arrived.notify();
    return id;
  }

  Grading result_of(SubmissionId id) const { return finished_report(home_, id).grading.value(); }

  NatsServer server_;
  BrokerAddress address_ = parse_address({server_.url()});
  Grader home_, away_;
  Config config_ = load_config(source_path("config.yaml"), home_.data());
  Config away_config_ = load_config(source_path("config.yaml"), away_.data());
  Catalog catalog_{config_};
  Judge judge_{config_};
  Service service_{judge_, catalog_};
  Database database_{config_.database_file()};
  Executor executor_{away_config_, gib};
  std::mutex mutex_;
  std::vector<SubmissionId> performed_;
  std::optional<RemoteWorkers> daemon_;
};

TEST_F(Dispatch, UsersTakeTurnsAndRejudgesWaitEvenForWhatArrivesLater) {
  start_daemon();
  std::atomic<bool> open = true;
  std::atomic<bool> waiting = false;
  const auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    eventually([&] { return !(waiting = !open); });
    return perform(client, pause);
  });
  const SubmissionId old = add("ann");
  result_of(old);
  open = false;
  const SubmissionId first = add("ann");
  EXPECT_TRUE(eventually([&] { return waiting.load(); }));
  queue_rejudges(database_, {old});
  const SubmissionId second = add("ann");
  const SubmissionId third = add("ann");
  const SubmissionId other = add("bob");
  EXPECT_EQ(queue_size(database_).running, 1);
  const WorkerStatus shown = service_.worker_list.workers().at(0);
  EXPECT_TRUE(shown.remote);
  EXPECT_THAT(shown.languages, ElementsAre("python3"));
  EXPECT_EQ(shown.busy, 1);
  EXPECT_EQ(shown.jobs_done, 1);
  open = true;
  result_of(old);
  EXPECT_THAT(performed_, ElementsAre(old, first, other, second, third, old));
}

TEST_F(Dispatch, ALongJobYieldsItsSlotAndKeepsItsTests) {
  const fs::path yaml = home_.data() / "problems/sum/problem.yaml";
  // A slice is a third of the wall limit, which each test outlasts.
  for (Language& language : config_.languages) language.time_multiplier = 1;
  write_file(yaml, replaced(read_file(yaml), "20 s", "600 ms"));
  const SubmissionId slow =
      add("ann", "sum", "python3", "import time\ntime.sleep(.65)\n" + std::string(right_sum));
  const SubmissionId other = add("bob");
  std::vector<int> told;
  auto subscription = service_.feed.subscribe(slow, [&](const auto& step) {
    if (step && step->test) told.push_back(step->done);
  });
  start_daemon();
  const auto one = real_worker();
  EXPECT_EQ(result_of(slow).verdict, Verdict::accepted);
  subscription.reset();
  EXPECT_THAT(performed_, ElementsAre(slow, other, slow));
  EXPECT_THAT(told, ElementsAre(1, 2));
}

TEST_F(Dispatch, AJobThatNoWorkerCanDoBlocksNothing) {
  add_sum_problem(home_, "checked", "checker: {source: checker.c}\n");
  home_.write("data/problems/checked/checker.c", "int main() { return 42; }\n");
  const SubmissionId in_c = add("ann", "sum", "c", "int main() {}");
  const SubmissionId checked_in_c = add("ann", "checked");
  const SubmissionId plain = add("ann");
  start_daemon();
  auto narrow = real_worker();
  EXPECT_EQ(result_of(plain).verdict, Verdict::accepted);
  EXPECT_THAT(performed_, ElementsAre(plain));
  narrow.reset();
  EXPECT_THAT(service_.worker_list.workers(), IsEmpty());

  const auto wide = real_worker({"c", "python3"});
  EXPECT_EQ(result_of(in_c).verdict, Verdict::wrong_answer);
  EXPECT_EQ(result_of(checked_in_c).verdict, Verdict::accepted);
}

TEST_F(Dispatch, ASearchMakesWayForAVerdictAndIsGivenBackOnAStop) {
  ASSERT_EQ(home_.run({"new", "made"}).status, 0);
  start_daemon();
  std::atomic<bool> searching = false;
  auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    if (!client.offer().pausable) return perform(client, pause);
    searching = true;
    eventually([&] { return !pause(); });
    return Outcome{.end = Outcome::End::given_back};
  });
  const SubmissionId failed = add("ann", "made", "python3", wrong_sum);
  ASSERT_TRUE(eventually([&] { return searching.load(); }));
  EXPECT_EQ(result_of(add("bob")).verdict, Verdict::accepted);
  EXPECT_TRUE(load_summary(database_, failed).searching);
  one.reset();
  EXPECT_TRUE(eventually([&] { return queue_size(database_).waiting["search"] == 1; }));
}

TEST_F(Dispatch, ATrialRunsOnAWorkerWithTheStoredSamples) {
  const fs::path yaml = home_.data() / "problems/sum/problem.yaml";
  write_file(yaml, replaced(read_file(yaml), "[one,", "[{name: one, sample: true},"));
  start_daemon();
  const auto one = real_worker();
  std::promise<Outcome> ended;
  const Program program{"a.py", "python3", {{"a.py", std::string(right_sum)}}};
  service_.dispatcher.enqueue({.kind = "trial", .subject = {.problem = "sum", .program = program}},
                              [&](const Outcome& outcome) { ended.set_value(outcome); });
  const auto trial = unpack<Trial>(ended.get_future().get().result);
  ASSERT_EQ(trial.runs.size(), 1);
  EXPECT_EQ(trial.runs[0].result.evidence.value().output, "3\n");
  EXPECT_FALSE(fs::exists(home_.data() / "builds"));
}

TEST_F(Dispatch, ProgressArrivesWhileTheJobRuns) {
  const SubmissionId id = add("ann");
  std::atomic<int> tests_told = 0;
  const auto subscription = service_.feed.subscribe(id, [&](const auto& step) {
    if (step && step->test) ++tests_told;
  });
  start_daemon();
  const auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    Outcome outcome = perform(client, pause);
    EXPECT_TRUE(eventually([&] { return tests_told == 2; }));
    return outcome;
  });
  EXPECT_EQ(result_of(id).verdict, Verdict::accepted);
}

TEST_F(Dispatch, AJobThatEndsAtOnceStillTellsEachTestOnce) {
  const SubmissionId id = add("ann");
  std::vector<int> told;
  auto subscription = service_.feed.subscribe(id, [&](const auto& step) {
    if (step && step->test) told.push_back(step->done);
  });
  start_daemon();
  const auto one = worker(
      {"python3"}, [&](JobClient& client, const Pause& pause) { return perform(client, pause); });
  result_of(id);
  subscription.reset();
  EXPECT_EQ(told, (std::vector{1, 2}));
}

TEST_F(Dispatch, AResultIsTakenOnceAndMadeHarmless) {
  start_daemon();
  const SubmissionId id = add("ann");
  auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    Grading grading = grading_of(client, pause);
    grading.toolchain = "first\x1b[2J";
    grading.tests.at(0).message = "\xff\x1b";
    client.hand_in({.result = pack(grading)});
    grading.toolchain = "second";
    Outcome outcome{.result = pack(grading)};
    EXPECT_THROW(client.hand_in(outcome), Unwanted);
    return outcome;
  });
  result_of(id);
  one.reset();
  EXPECT_EQ(result_of(id).toolchain, "first\\x1b[2J");
  EXPECT_EQ(result_of(id).tests.at(0).message, "\\xff\\x1b");
  EXPECT_THAT(load_report(database_, id).history, IsEmpty());
}

TEST_F(Dispatch, AResultMayPassTheBrokersMessageLimit) {
  start_daemon();
  const std::string log = std::string(1100 * kib, 'w') + "arning";
  const auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    Grading grading = grading_of(client, pause);
    grading.compile_log = log;
    return Outcome{.result = pack(grading)};
  });
  EXPECT_TRUE(result_of(add("ann")).compile_log == log);
}

TEST_F(Dispatch, AScoreThatTheTestsDoNotGiveIsTheJudgesFault) {
  start_daemon();
  const auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    Grading grading = grading_of(client, pause);
    grading.score = 100;
    return Outcome{.result = pack(grading)};
  });
  const Grading grading = result_of(add("ann", "sum", "python3", wrong_sum));
  EXPECT_EQ(grading.verdict, Verdict::judge_error);
  EXPECT_THAT(grading.message, HasSubstr("do not follow from its tests"));
}

TEST_F(Dispatch, AJobWaitsWhenItsWorkersMachineIsTooBusy) {
  start_daemon();
  const auto one = worker({"python3"}, [](JobClient&, const Pause&) -> Outcome {
    throw MachineBusy("it is 3.0 times slower than usual");
  });
  const SubmissionId id = add("ann");
  EXPECT_TRUE(eventually([&] { return service_.dispatcher.finds_machine_busy(); }));
  EXPECT_FALSE(load_report(database_, id).grading);
}

TEST_F(Dispatch, WorkersThatVanishNeverUseUpAJobsTries) {
  start_daemon(std::chrono::milliseconds(400));
  std::atomic<int> deliveries = 0;
  const auto one = worker({"python3"}, [&](JobClient& client, const Pause& pause) {
    if (++deliveries <= 4) throw Unwanted("dropped with no word to broker or daemon");
    return perform(client, pause);
  });
  EXPECT_EQ(result_of(add("ann")).verdict, Verdict::accepted);
}

TEST_F(Dispatch, TheDaemonRefusesOtherVersionsAndMalformedRequests) {
  start_daemon();
  const auto one = real_worker();
  result_of(add("ann"));
  const Broker client(address_, "test");
  const auto refused = [&](const char* subject, const std::string& request) {
    try {
      decode<Acknowledgement>(client.request(subject, request, std::chrono::minutes(1)));
    } catch (const Refused& refusal) {
      return std::string(refusal.what());
    }
    return std::string("not refused");
  };
  EXPECT_THAT(refused(hello_subject, "grader/0.0.1/1\n[]\n"), HasSubstr("grader/0.0.1/1"));
  EXPECT_THAT(refused(hello_subject, encode(Hello{"a b", 1})), HasSubstr("plain name"));
  EXPECT_THAT(refused(hello_subject, encode(Hello{"a", 0})), HasSubstr("slots"));
  EXPECT_THAT(refused(fetch_subject, "hello"), HasSubstr("cut short"));
  EXPECT_THAT(refused(outcome_subject, encode(OutcomePiece{{"ticket", ""}})),
              HasSubstr("plain name"));
  EXPECT_EQ(result_of(add("ann")).verdict, Verdict::accepted);
}

TEST_F(Cluster, AWorkerEndsWhenTheDaemonIsOfAnotherVersion) {
  const Broker newer(parse_address({broker_.url()}), "test");
  const auto listener =
      newer.listen(hello_subject, [](auto, auto) { return "grader/9.0.0/7\n\n"; });
  const Finished ended = WorkerMachine({"--nats", broker_.url()}).process->wait();
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, HasSubstr("the other end is grader/9.0.0/7"));
}

}  // namespace
}  // namespace grader::testing
