#include "app/problems/versions/allowance.hpp"

#include <algorithm>
#include <atomic>

#include "base/error.hpp"
#include "base/log.hpp"
#include "judge/run/memory_check.hpp"
#include "store/accounts.hpp"
#include "store/full/problem_versions.hpp"

namespace grader::app {
namespace {

[[noreturn]] void refuse_for_time(const Config& config) {
  throw InputError(
      "your problems' programs may run for {} in an hour, and that is used up; try again later, or "
      "ask an admin to raise limits.teacher.time",
      format_duration(config.teacher_limits.time));
}

}  // namespace

class MeteredRunner final : public Runner {
 public:
  MeteredRunner(Judge& shared, Duration time_left)
      : shared_(shared), began_(shared.clock.ticks()), time_left_(time_left) {}

  RunResult run(const RunRequest& request) override {
    const Config& config = shared_.config;
    require_time();
    RunRequest bounded = request;
    Limits& limits = bounded.limits;
    limits.wall_time = std::min(limits.wall_time, time_left_ - elapsed() + std::chrono::seconds(1));
    // An import runs programs before anything has looked at the problem's limits.
    limits.memory = std::min(
        limits.memory, 2 * std::max(config.helper_limits.memory, config.compile_limits.memory));
    limits.output = std::min(limits.output,
                             std::max(config.helper_limits.output, config.solution_limits.output));
    RunResult result = shared_.runner.run(bounded);
    used_ = elapsed();
    require_time();
    // A generator's output goes to the disk.
    const Bytes most = std::max(4 * config.teacher_limits.disk, config.solution_limits.output);
    if ((printed_ += result.outcome.output_size) > most) {
      throw TooLarge("its programs printed more than {} in all, which is too much to check",
                     format_bytes(most));
    }
    return result;
  }

  double slowdown(Bytes memory) override { return shared_.runner.slowdown(memory); }

  Duration used() const { return used_; }

 private:
  Duration elapsed() const { return shared_.clock.ticks() - began_; }

  void require_time() const {
    if (elapsed() < time_left_) return;
    refuse_for_time(shared_.config);
  }

  Judge& shared_;
  const Duration began_;
  const Duration time_left_;
  std::atomic<Duration> used_{};
  std::atomic<Bytes> printed_ = 0;
};

namespace {

Config config_for_teacher(Config config, Bytes room) {
  config.workers = 1;
  config.archive_limits = within_room(config.archive_limits, room);
  return config;
}

}  // namespace

bool has_teacher_limits(Database& database, PersonId person) try {
  return person != PersonId{} && !load_user(database, person).admin;
} catch (const NotFound&) {
  // Their last save may still be waiting for its checks.
  return true;
}

Bytes room_left(const Config& config, Database& database, PersonId person,
                const std::string& problem) {
  if (!has_teacher_limits(database, person)) return unlimited;
  return std::max<Bytes>(0, config.teacher_limits.disk - disk_used_by(database, person, problem));
}

void require_room(const Config& config, Database& database, PersonId person,
                  const std::string& problem, Bytes needed) {
  const Bytes left = room_left(config, database, person, problem);
  if (needed <= left) return;
  throw TooLarge(
      "this needs {}, and {} is left of the {} that your problems may take; make it smaller, or "
      "ask an admin to raise limits.teacher.disk",
      format_bytes(needed), format_bytes(left), format_bytes(config.teacher_limits.disk));
}

void require_short_queue(Database& database, PersonId person, const std::string& kind, int most) {
  if (has_teacher_limits(database, person) && count_jobs_of(database, person, kind) >= most)
    throw InputError("{} of your changes are waiting to be checked; send this again soon", most);
}

void require_time_left(const Config& config, Database& database, PersonId person) {
  if (has_teacher_limits(database, person) &&
      time_used_by(database, person) >= config.teacher_limits.time)
    refuse_for_time(config);
}

ArchiveLimits within_room(const ArchiveLimits& limits, Bytes room) {
  if (room >= limits.size) return limits;
  return {room, limits.files, "what is left of your limits.teacher.disk"};
}

std::string excessive_limit(const Config& config, const Problem& problem) {
  const Limits& most = config.helper_limits;
  const auto refusal = [](const char* key, const std::string& limit) {
    return fmt::format("problem.yaml: only an admin may set {} above {}", key, limit);
  };
  double multiplier = 1;
  for (const auto& [language, factor] : problem.time_multipliers)
    multiplier = std::max(multiplier, factor);
  for (const auto& [key, time] : {std::pair{"time_limit", scaled(problem.time_limit, multiplier)},
                                  {"compile_time", problem.compile_time.value_or(Duration())},
                                  {"checker_time", problem.checker_time.value_or(Duration())}}) {
    if (time > most.cpu_time) return refusal(key, format_duration(most.cpu_time));
  }
  // Each process has the limit to itself, and a memory check multiplies it.
  const int copies = problem.task.check_memory ? memory_check_growth : problem.task.processes;
  const Bytes most_memory =
      std::min(most.memory, 2 * most.memory / std::max(copies, 1) / mib * mib);
  if (problem.memory_limit > most_memory) return refusal("memory_limit", format_bytes(most_memory));
  if (problem.output_limit > most.output) return refusal("output_limit", format_bytes(most.output));
  return "";
}

struct TeacherJudge::Metered {
  Metered(Judge& shared, Duration time_left, Bytes room)
      : config(config_for_teacher(shared.config, room)),
        runner(shared, time_left),
        judge(config, runner, shared.clock) {}

  const Config config;
  MeteredRunner runner;
  Judge judge;
};

TeacherJudge::TeacherJudge(Judge& shared, Database& database, PersonId person,
                           const std::string& problem)
    : shared_(shared), database_(database), person_(person) {
  if (!has_teacher_limits(database, person)) return;
  metered_ = std::make_unique<Metered>(
      shared, shared.config.teacher_limits.time - time_used_by(database, person),
      room_left(shared.config, database, person, problem));
}

TeacherJudge::~TeacherJudge() {
  try {
    if (metered_) charge_time(database_, person_, metered_->runner.used());
  } catch (const std::exception& error) {
    log_warning("the time of user {} is not counted: {}", person_, error.what());
  }
}

Judge& TeacherJudge::judge() {
  return metered_ ? metered_->judge : shared_;
}

}  // namespace grader::app
