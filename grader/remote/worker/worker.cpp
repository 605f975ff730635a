#include "remote/worker/worker.hpp"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "base/digest.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "dispatch/job_kind.hpp"

namespace grader::remote {
namespace {

constexpr Duration longest_beat = std::chrono::seconds(1);
constexpr Duration impatient_beat = std::chrono::milliseconds(100);
constexpr Duration hello_patience = std::chrono::seconds(2);
constexpr Duration step_interval = std::chrono::milliseconds(50);
/// A worker takes no job for this long after a fault. The queue retries sooner, so a broken machine
/// does not get every try.
constexpr Duration rest_after_fault = std::chrono::seconds(2);

void check_welcome(const Welcome& welcome) {
  if (!is_plain_name(welcome.pool) || welcome.pool.find('.') != std::string::npos ||
      welcome.lease < impatient_beat || welcome.lease > std::chrono::hours(1)) {
    throw Malformed("the daemon's welcome has a bad pool or lease");
  }
}

}  // namespace

Worker::Worker(const BrokerAddress& address, Options options)
    : options_(std::move(options)), broker_(address, options_.name), free_slots_(options_.slots) {
  heartbeat_ = std::jthread([this](const std::stop_token& stop) { keep_in_touch(stop); });
  step_sender_ = std::jthread([this](const std::stop_token& stop) { send_steps(stop); });
  for (int slot = 0; slot < options_.slots; ++slot) {
    for (const bool pausable : {false, true}) {
      slots_.emplace_back(
          [this, pausable](const std::stop_token& stop) { take_jobs(pausable, stop); });
    }
  }
}

Worker::~Worker() {
  leaving_ = true;
  for (std::jthread& slot : slots_) slot.request_stop();
  news_.notify();
  slots_.clear();
  heartbeat_ = {};
  try {
    broker_.request(hello_subject, encode(hello()), hello_patience);
  } catch (const Unreachable&) {
    // The daemon will notice the silence.
  }
}

void Worker::keep_in_touch(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const auto count = news_.count();
    Duration beat = impatient_beat;
    try {
      greet();
      const std::lock_guard lock(mutex_);
      beat = std::min(welcome_->lease / 5, longest_beat);
    } catch (const Refused& refusal) {
      return options_.on_refusal(refusal.what());
    } catch (const std::exception& error) {
      trouble_.warn(fmt::format("waiting: {}", error.what()));
      // Jobs stay with the broker until there is a daemon to hand them in to.
      const std::lock_guard lock(mutex_);
      welcome_.reset();
    }
    news_.wait(count, beat, stop);
  }
}

Hello Worker::hello() {
  Hello hello{.worker = options_.name,
              .slots = options_.slots,
              .languages = options_.languages,
              .leaving = leaving_};
  const std::lock_guard lock(mutex_);
  for (const auto& held : held_) {
    held->delivery.still_working();
    hello.leases.push_back(held->client.lease());
  }
  return hello;
}

void Worker::greet() {
  auto welcome = decode<Welcome>(broker_.request(hello_subject, encode(hello()), hello_patience));
  check_welcome(welcome);
  trouble_.end();
  const std::lock_guard lock(mutex_);
  if (!welcome_ || welcome_->pool != welcome.pool) {
    log_info("taking jobs from the daemon");
    if (!welcome.differing.empty()) {
      log_warning("no jobs in {}: the daemon's config.yaml has other commands for that",
                  join(welcome.differing, ", "));
    }
  }
  welcome_ = std::move(welcome);
  welcomed_.notify();
}

std::optional<Welcome> Worker::welcome() const {
  const std::lock_guard lock(mutex_);
  return SteadyClock::now() < resting_until_ ? std::nullopt : welcome_;
}

void Worker::send_steps(const std::stop_token& stop) {
  while (rest(step_interval, stop)) {
    std::unique_lock lock(mutex_);
    const auto all = held_;
    lock.unlock();
    for (const auto& held : all) held->client.send_steps();
  }
}

void Worker::take_jobs(bool pausable, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (pausable && !free_slots_.wait_for_idle(stop)) return;
    const auto count = welcomed_.count();
    const auto place = welcome();
    if (!place) {
      welcomed_.wait(count, impatient_beat, stop);
      continue;
    }
    try {
      const auto delivery = Delivery::pull(broker_, place->pool, pausable, [&] {
        const auto current = welcome();
        return !stop.stop_requested() && current && current->pool == place->pool;
      });
      if (delivery) handle(*delivery, place->lease, stop);
    } catch (const Unreachable&) {
      // The heartbeat tells of it.
      rest(impatient_beat, stop);
    }
  }
}

void Worker::handle(const Delivery& delivery, Duration lease, const std::stop_token& stop) {
  if (stop.stop_requested()) return delivery.leave_to_others();
  std::shared_ptr<Held> held;
  bool begun = false;
  try {
    held = std::make_shared<Held>(delivery, broker_, lease);
    {
      const std::lock_guard lock(mutex_);
      held_.push_back(held);
    }
    held->client.begin(options_.name);
    begun = true;
    held->client.hand_in(perform(held->client, stop));
    delivery.done();
  } catch (const Unreachable& error) {
    log_warning("giving a job up: {}", error.what());
    delivery.leave_to_others();
  } catch (const Unwanted& error) {
    // Once begun, the job may be in other hands under the same message, and theirs to acknowledge.
    if (!begun) delivery.done();
    if (begun) log_info("{}: {}", held->client.offer().label, error.what());
  } catch (const std::exception& error) {
    log_warning("dropping a job: {}", error.what());
    delivery.done();
  }
  const std::lock_guard lock(mutex_);
  held_.remove(held);
}

Outcome Worker::perform(JobClient& client, const std::stop_token& stop) {
  const JobOffer& offer = client.offer();
  const Slots::Taken slot(free_slots_);
  const std::function<bool()> pause = [&] { return free_slots_.make_way(stop); };
  if (offer.pausable && !pause()) return {.end = Outcome::End::given_back};
  Outcome outcome;
  try {
    outcome = options_.perform(client, pause);
  } catch (const Unreachable&) {
    throw;
  } catch (const Unwanted&) {
    throw;
  } catch (const std::exception& error) {
    outcome = outcome_of(error);
  }
  if (outcome.end == Outcome::End::finished) log_info("{}: done", offer.label);
  if (outcome.end != Outcome::End::passing_fault && outcome.end != Outcome::End::machine_busy)
    return outcome;

  log_warning("{}: {}", offer.label, outcome.cause);
  outcome.cause = fmt::format("on worker {}: {}", options_.name, outcome.cause);
  const std::lock_guard lock(mutex_);
  resting_until_ = SteadyClock::now() + rest_after_fault;
  return outcome;
}

std::string new_worker_name() {
  std::array<char, 65> host{};
  ::gethostname(host.data(), host.size() - 1);
  return fmt::format("{}-{}", is_plain_name(host.data()) ? host.data() : "worker", random_hex(3));
}

}  // namespace grader::remote
