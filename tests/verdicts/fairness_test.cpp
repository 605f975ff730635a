// Which runs are repeated before they are called TLE.

#include <algorithm>
#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/temp_folder.hpp"
#include "judge/run/repetition.hpp"
#include "judge/run/run_lock.hpp"
#include "model/failure.hpp"
#include "sandbox/machine_speed.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

constexpr Limits one_second{.cpu_time = 1s, .wall_time = 3s};

/// A machine whose probes give `slowdowns` in turn, and then the last for ever.
class ProbedMachine : public Runner {
 public:
  explicit ProbedMachine(std::vector<double> slowdowns) : slowdowns_(std::move(slowdowns)) {}
  RunResult run(const RunRequest& /*request*/) override { return {}; }
  double slowdown(Bytes /*memory*/) override {
    return slowdowns_.at(std::min(probes_++, slowdowns_.size() - 1));
  }

 private:
  std::vector<double> slowdowns_;
  std::size_t probes_ = 0;
};

/// Plays `outcomes` in turn, all of which must be asked for. True if the result is in time.
bool is_in_time(const std::vector<RunOutcome>& outcomes) {
  std::size_t runs = 0;
  ProbedMachine quiet({1});
  const RunOutcome last =
      repeat_if_unlucky(quiet, {.limits = one_second}, [&](const RunRequest& request) {
        EXPECT_EQ(request.limits.cpu_time, 1100ms);
        const RunOutcome& outcome = outcomes.at(runs++);
        EXPECT_LE(outcome.wall_time, request.limits.wall_time);
        return outcome;
      });
  EXPECT_EQ(runs, outcomes.size());
  return !failure_of(last, one_second, {});
}

/// The same for a program whose runs would take `times`, if no limit stopped them.
bool is_in_time_on(ProbedMachine machine, const std::vector<Duration>& times) {
  std::size_t runs = 0;
  const RunOutcome last =
      repeat_if_unlucky(machine, {.limits = one_second}, [&](const RunRequest& request) {
        RunOutcome outcome{.cpu_time = std::min(times.at(runs++), request.limits.cpu_time)};
        if (outcome.cpu_time == request.limits.cpu_time) outcome.stopped_by = Limit::cpu_time;
        return outcome;
      });
  EXPECT_EQ(runs, times.size());
  return !failure_of(last, one_second, {});
}

RunOutcome starved_for(Duration wall_time) {
  return {.stopped_by = Limit::wall_time,
          .cpu_time = 300ms,
          .wall_time = wall_time,
          .waited_for_cpu = wall_time - 300ms};
}

TEST(Fairness, ANearMissIsRepeatedTwice) {
  const RunOutcome near{.cpu_time = 1050ms};
  EXPECT_TRUE(is_in_time({{.cpu_time = 1s}}));
  EXPECT_TRUE(is_in_time({near, near, {.cpu_time = 990ms}}));
  EXPECT_FALSE(is_in_time({near, near, near}));
}

TEST(Fairness, AClearMissOrASleeperIsNotRepeated) {
  EXPECT_FALSE(is_in_time({{.stopped_by = Limit::cpu_time, .cpu_time = 1105ms}}));
  EXPECT_FALSE(
      is_in_time({{.stopped_by = Limit::wall_time, .wall_time = 3s, .waited_for_cpu = 9ms}}));
}

TEST(Fairness, AStarvedRunGetsMoreTimeToWaitButNotToSleep) {
  EXPECT_TRUE(
      is_in_time({starved_for(3s), {.cpu_time = 500ms, .wall_time = 9s, .waited_for_cpu = 8s}}));
  EXPECT_FALSE(is_in_time({starved_for(3s), {.wall_time = 9s, .waited_for_cpu = 1s}}));
}

TEST(Fairness, AStarvedNearMissIsRepeatedToo) {
  RunOutcome both = starved_for(3s);
  both.cpu_time = 1010ms;
  EXPECT_TRUE(is_in_time({both, {.cpu_time = 900ms}}));
}

TEST(Fairness, AHostThatStaysTooBusyIsTheJudgesFault) {
  EXPECT_THROW(is_in_time({starved_for(3s), starved_for(12s), starved_for(48s)}), JudgeError);
}

TEST(Fairness, OnAQuietMachineATimeOutCostsOneRun) {
  EXPECT_FALSE(is_in_time_on(ProbedMachine({1}), {2s}));
}

TEST(Fairness, ATimeOutOnASlowMachineIsJudgedWhenItIsQuiet) {
  EXPECT_TRUE(is_in_time_on(ProbedMachine({3, 1}), {1650ms, 1650ms, 550ms}));
  EXPECT_FALSE(is_in_time_on(ProbedMachine({3, 1}), {4s, 4s, 2s}));
}

TEST(Fairness, ARunThatIsInTimeOnASlowMachineStands) {
  EXPECT_TRUE(is_in_time_on(ProbedMachine({3}), {1650ms, 900ms}));
}

TEST(Fairness, AnEndlessLoopDoesNotWaitForAQuietMachine) {
  EXPECT_FALSE(is_in_time_on(ProbedMachine({3}), {1h, 1h}));
  EXPECT_FALSE(is_in_time_on(ProbedMachine({30}), {1h, 1h}));
}

TEST(Fairness, ATimeOutDoesNotStandWhileTheMachineMayBeItsCause) {
  EXPECT_THROW(is_in_time_on(ProbedMachine({3}), {1650ms, 1650ms}), JudgeError);
  // The load grows during the longer run, or comes back during the one that was to decide.
  EXPECT_THROW(is_in_time_on(ProbedMachine({2, 6}), {1100ms, 3300ms}), JudgeError);
  EXPECT_THROW(is_in_time_on(ProbedMachine({3, 1, 3}), {1650ms, 1650ms, 1650ms}), JudgeError);
}

TEST(Fairness, NoOtherRunStartsBesideTheOneThatDecides) {
  std::atomic<bool> started = false;
  std::jthread other;
  {
    const ExclusiveRunLock alone;
    const SharedRunLock own_run;
    other = std::jthread([&] {
      const SharedRunLock run;
      started = true;
    });
    std::this_thread::sleep_for(50ms);
    EXPECT_FALSE(started);
  }
  other.join();
  EXPECT_TRUE(started);
}

TEST(MachineSpeeds, TheNormIsThatOfQuietTimesIfThereWereAny) {
  std::vector<SpeedSample> samples(6, {.times = {9, 90, 90}});
  EXPECT_EQ(norm_of(samples), std::nullopt);
  samples.push_back(samples.back());
  EXPECT_EQ(norm_of(samples), (ReadTimes{9, 90, 90}));
  for (const double time : {20, 5, 30}) samples.push_back({.quiet = true, .times = {3, 9, time}});
  EXPECT_EQ(norm_of(samples), (ReadTimes{3, 9, 20}));
}

TEST(MachineSpeeds, ASmallProgramIsNotSlowedByAFullCache) {
  const ReadTimes norm{3, 10, 20};
  EXPECT_EQ(slowdown_at({4, 14, 80}, norm, 3 * mib), 1);
  EXPECT_EQ(slowdown_at({4, 14, 80}, norm, 9 * mib), 4);
  EXPECT_EQ(slowdown_at({6, 14, 80}, norm, 0), 2);
}

TEST(MachineSpeeds, TheMachineIsComparedWithItsStoredNorm) {
  const TempFolder folder(fs::temp_directory_path());
  const fs::path file = folder.path() / "speeds";
  const auto slowdown_against = [&](const std::string& times) {
    write_file(file, fmt::format("0 1 {0}\n0 1 {0}\ndamaged", times));
    return MachineSpeed(file).slowdown(gib);
  };
  EXPECT_GT(slowdown_against("0.01 0.01 0.01"), 10);
  EXPECT_EQ(slowdown_against("1e6 1e6 1e6"), 1);
  EXPECT_EQ(std::ranges::count(read_file(file), '\n'), 3);
}

}  // namespace
}  // namespace grader
