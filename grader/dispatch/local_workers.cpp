#include "dispatch/local_workers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/log.hpp"

namespace grader {
namespace {

/// Retries fall due, and other programs queue work, with no signal.
constexpr Duration queue_poll = std::chrono::milliseconds(250);
/// A job that has run this long may be stuck in one step. Few compilations take longer, so the
/// stand-in thread seldom adds a job to those of the workers.
constexpr Duration long_step = std::chrono::milliseconds(2500);

void wait_out_rush(const Service& service, const std::stop_token& stop) {
  while (service.rush.is_on() && !stop.stop_requested())
    Signal().wait(0, std::chrono::milliseconds(20), stop);
}

/// Waits for a job, and calls `wait` whenever there is none. Nothing once a stop is requested.
std::optional<ClaimedJob> await_job(Service& service,
                                    const std::function<std::optional<ClaimedJob>()>& take,
                                    const std::stop_token& stop,
                                    const std::function<void(std::uint64_t count)>& wait) {
  Trouble trouble;
  for (wait_out_rush(service, stop); !stop.stop_requested(); wait_out_rush(service, stop)) {
    const auto count = service.work_arrived.count();
    try {
      if (auto claimed = take()) return claimed;
    } catch (const std::exception& error) {
      trouble.warn(fmt::format("cannot take work from the queue: {}", error.what()));
    }
    wait(count);
  }
  return std::nullopt;
}

void do_upkeep(Service& service, const std::stop_token& stop) {
  const auto take = [&] {
    return service.dispatcher.take({.first = Priority::upkeep, .last = Priority::upkeep});
  };
  // It polls, and ignores the signal: each result would wake it, and upkeep can wait a quarter of a
  // second.
  const auto wait = [&](std::uint64_t) { Signal().wait(0, queue_poll, stop); };
  while (const auto claimed = await_job(service, take, stop, wait)) work_on(service, *claimed);
}

}  // namespace

void work_on(Service& service, const ClaimedJob& claimed, const std::function<bool()>& pause,
             const std::function<bool()>& should_yield, const std::stop_token& stop) {
  const auto tell = [&](const Progress& step) {
    service.feed.publish_step(claimed.job.subject.submission, step);
    wait_out_rush(service, stop);
  };
  service.dispatcher.settle(claimed, execute(claimed, {service.judge, tell, pause, should_yield}));
}

/// Keeps a worker's attempt in `attempts_` while it lives.
class LocalWorkers::Listed {
 public:
  Listed(LocalWorkers& workers, const ClaimedJob& claimed) : workers_(workers) {
    const Attempt attempt{claimed.job.id, claimed.kind, std::this_thread::get_id(),
                          workers.service_.judge.clock.ticks(), claimed.job.priority};
    const std::lock_guard lock(workers_.mutex_);
    place_ = workers_.attempts_.insert(workers_.attempts_.end(), attempt);
  }
  Listed(const Listed&) = delete;
  ~Listed() {
    const std::lock_guard lock(workers_.mutex_);
    workers_.attempts_.erase(place_);
  }

 private:
  LocalWorkers& workers_;
  std::list<Attempt>::iterator place_;
};

LocalWorkers::LocalWorkers(Service& service, int count) : service_(service) {
  for (int number = 1; number <= count; ++number) {
    const WorkerStatus status{.name = fmt::format("local-{}", number)};
    service_.worker_list.update(status);
    threads_.emplace_back([this, status](const std::stop_token& stop) { work(status, stop); });
  }
  threads_.emplace_back([this](const std::stop_token& stop) { do_upkeep(service_, stop); });
  if (count > 0) threads_.emplace_back([this](const std::stop_token& stop) { stand_in(stop); });
}

LocalWorkers::~LocalWorkers() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void LocalWorkers::work(WorkerStatus status, const std::stop_token& stop) {
  const auto wait = [&](std::uint64_t count) {
    service_.worker_list.update(status);
    ++idle_;
    service_.work_arrived.wait(count, queue_poll, stop);
    --idle_;
  };
  const auto take = [&] { return service_.dispatcher.take({}); };
  while (const auto claimed = await_job(service_, take, stop, wait))
    perform(status, *claimed, stop);
  service_.worker_list.remove(status.name);
}

void LocalWorkers::perform(WorkerStatus& status, const ClaimedJob& claimed,
                           const std::stop_token& stop) {
  const Listed listed(*this, claimed);
  ++status.busy;
  service_.worker_list.update(status);
  // While no worker is idle, an explanation pauses for verdicts. Its worker takes those that wait,
  // and leaves its core to those under way.
  const auto pause = [&] {
    wait_out_rush(service_, stop);
    while (!stop.stop_requested() && idle_ == 0) {
      if (const auto urgent = service_.dispatcher.take({.last = Priority::urgent})) {
        perform(status, *urgent, stop);
      } else if (has_fresh_urgent_job()) {
        Signal().wait(0, std::chrono::milliseconds(5), stop);
      } else {
        break;
      }
    }
    return !stop.stop_requested();
  };
  work_on(
      service_, claimed, pause,
      [&] {
        return !stop.stop_requested() && idle_ == 0 &&
               service_.dispatcher.should_yield(claimed.job, {});
      },
      stop);
  --status.busy;
  ++status.jobs_done;
  service_.worker_list.update(status);
}

bool LocalWorkers::has_fresh_urgent_job() {
  const Duration now = service_.judge.clock.ticks();
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
    return attempt.priority == Priority::urgent && attempt.thread != std::this_thread::get_id() &&
           now - attempt.began < long_step;
  });
}

void LocalWorkers::stand_in(const std::stop_token& stop) {
  const auto take = [&] { return take_behind_long_step(); };
  const auto wait = [&](std::uint64_t) { Signal().wait(0, queue_poll, stop); };
  while (const auto claimed = await_job(service_, take, stop, wait)) {
    work_on(
        service_, *claimed, {},
        [&] {
          return !stop.stop_requested() && service_.dispatcher.should_yield(claimed->job, {});
        },
        stop);
  }
}

std::optional<ClaimedJob> LocalWorkers::take_behind_long_step() {
  if (idle_ > 0) return std::nullopt;
  std::unique_lock lock(mutex_);
  const std::list<Attempt> attempts = attempts_;
  lock.unlock();
  Judge& judge = service_.judge;
  for (const Attempt& attempt : attempts) {
    const bool is_long = judge.clock.ticks() - attempt.began >= long_step;
    // A run's limits are its author's choice, and may be far above any problem's.
    if (!is_long || (attempt.kind != &run_kind && !judge.builder.is_building(attempt.thread)))
      continue;
    // It takes no run, which could hold it for just as long.
    const JobFilter filter{.except = {{std::string(run_kind.name), ""}}, .ahead_of = attempt.job};
    if (auto claimed = service_.dispatcher.take(filter)) return claimed;
  }
  return std::nullopt;
}

}  // namespace grader
