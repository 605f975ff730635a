#include "cluster.hpp"

namespace grader::testing {
namespace {

class RemoteFailure : public Cluster {
 protected:
  /// Returns a worker that is in the middle of the first of three submissions.
  Process& get_under_way(const Arguments& daemon_options = {"--lease", "1"}) {
    start_daemon(daemon_options);
    const std::string slow_sum =
        "import time\na, b = map(int, input().split())\ntime.sleep(a == 1)\nprint(a + b)\n";
    ids_ = {queue(slow_sum), queue(wrong_sum), queue(right_sum)};
    Process& worker = start_worker();
    EXPECT_TRUE(logs(worker, "fetched the tests"));
    return worker;
  }

  std::string status_of(SubmissionId id) const {
    return home_.run({"report", std::to_string(id), "--json"}).json()["status"];
  }

  std::vector<SubmissionId> ids_;
};

TEST_F(RemoteFailure, AKilledWorkersJobIsTakenOver) {
  get_under_way().signal(SIGKILL);
  start_worker();
  expect_local_results(ids_);
}

TEST_F(RemoteFailure, AWorkerPausedPastItsLeaseAddsNoSecondResult) {
  Process& paused = get_under_way();
  paused.signal(SIGSTOP);
  Process& other = start_worker();
  for (const SubmissionId id : ids_) finished_report(home_, id);
  paused.signal(SIGCONT);
  EXPECT_TRUE(logs(paused, "no longer wants it"));

  other.signal(SIGTERM);
  other.wait();
  ids_.push_back(queue(right_sum));
  expect_local_results(ids_);
}

TEST_F(RemoteFailure, TheBrokerIsKilled) {
  get_under_way();
  broker_.kill();
  ids_.push_back(queue(right_sum));
  broker_.start();
  expect_local_results(ids_);
}

TEST_F(RemoteFailure, TheBrokerLosesItsStoreAndTheWorkerDiesWithIt) {
  get_under_way().signal(SIGKILL);
  broker_.kill();
  broker_.wipe_store();
  broker_.start();
  start_worker();
  expect_local_results(ids_);
}

TEST_F(RemoteFailure, TheBrokerLosesItsStoreAndTheWorkerGoesOn) {
  get_under_way();
  broker_.kill();
  broker_.wipe_store();
  broker_.start();
  expect_local_results(ids_);
}

TEST_F(RemoteFailure, TheDaemonIsKilled) {
  get_under_way();
  daemon_->signal(SIGKILL);
  start_daemon({"--lease", "1"});
  expect_local_results(ids_);
}

TEST_F(RemoteFailure, DaemonAndWorkerMayStartBeforeTheBroker) {
  broker_.kill();
  start_daemon();
  const WorkerMachine worker({"--nats", broker_.url()});
  EXPECT_TRUE(logs(*worker.process, "cannot reach the broker"));
  const SubmissionId id = queue(right_sum);
  broker_.start();
  expect_local_results({id});
}

TEST_F(RemoteFailure, AStoppedWorkerEndsItsGradingAndTakesNoOther) {
  Process& worker = get_under_way({});
  worker.signal(SIGTERM);
  EXPECT_EQ(worker.wait().status, 0);
  EXPECT_EQ(status_of(ids_.front()), "done");
  EXPECT_TRUE(eventually([&] { return status_of(ids_.back()) == "queued"; }));
}

TEST_F(RemoteFailure, AStoppedDaemonStoresTheGradingsUnderWayAndKeepsTheRest) {
  get_under_way({});
  daemon_->signal(SIGTERM);
  EXPECT_EQ(daemon_->wait().status, 0);
  EXPECT_EQ(status_of(ids_.front()), "done");
  EXPECT_EQ(status_of(ids_.back()), "queued");
}

}  // namespace
}  // namespace grader::testing
