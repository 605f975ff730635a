#include "dispatch/dispatcher.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/log.hpp"
#include "base/unicode.hpp"
#include "judge/tests/test_sets.hpp"
#include "model/codec.hpp"
#include "store/runs.hpp"

namespace grader {
namespace {

constexpr int most_tries = 3;
constexpr Duration first_retry_delay = std::chrono::milliseconds(500);
/// Far more than restarts can cause: only a job that itself brings the process down gets here.
constexpr int most_interruptions = 200;
constexpr int most_tries_on_full_disk = 900;
constexpr Duration longest_retry_delay = std::chrono::seconds(2);
constexpr Duration busy_machine_delay = std::chrono::seconds(10);
constexpr std::size_t longest_cause = 4 * kib;

/// It goes by the words, since the fault may be known only from a compiler's or a driver's output.
bool is_lack_of_space(const std::string& cause) {
  if (cause.find("the disk is full") != std::string::npos) return true;
  return std::ranges::any_of(std::array{ENOSPC, EDQUOT}, [&](int error) {
    return cause.find(std::generic_category().message(error)) != std::string::npos;
  });
}

/// Stored tests are read where they lie, so a new version spoils the work that is under way.
bool has_new_tests(Catalog& catalog, const ClaimedJob& claimed) try {
  return claimed.problem && catalog.problem(claimed.problem->id)->stored_tests_stamp !=
                                claimed.problem->stored_tests_stamp;
} catch (const std::exception&) {
  return false;
}

Duration retry_delay(int failures) {
  return std::min(first_retry_delay * (failures + 1), longest_retry_delay);
}

}  // namespace

Dispatcher::Dispatcher(Judge& judge, Catalog& catalog, ProgressFeed& feed, Signal& work_arrived)
    : judge_(judge),
      catalog_(catalog),
      feed_(feed),
      work_arrived_(work_arrived),
      database_(judge.config.database_file(), judge.clock) {}

void Dispatcher::enqueue(const NewJob& job, OnEnd on_end) {
  const std::lock_guard lock(mutex_);
  listeners_.emplace(add_job(database_, job), std::move(on_end));
  work_arrived_.notify();
}

void Dispatcher::dismiss_listeners() {
  const std::lock_guard lock(mutex_);
  while (!listeners_.empty()) tell_end(listeners_.begin()->first, {Outcome::End::given_back});
}

std::optional<ClaimedJob> Dispatcher::take(const JobFilter& filter) {
  for (;;) {
    std::unique_lock lock(mutex_);
    // New results could not be stored either.
    if (!waiting_writes_.empty()) return std::nullopt;
    std::optional<Job> job;
    try {
      job = claim_job(database_, judge_.workspace.name(), filter);
    } catch (const UnreadableJob& unreadable) {
      lock.unlock();
      settle({unreadable.job, &find_kind(kinds_, unreadable.job.kind)}, outcome_of(unreadable));
      continue;
    }
    lock.unlock();
    if (!job) return std::nullopt;

    ClaimedJob claimed{.job = std::move(*job)};
    try {
      prepare(claimed);
      return claimed;
    } catch (const std::exception& error) {
      settle(claimed, outcome_of(error));
    }
  }
}

void Dispatcher::prepare(ClaimedJob& claimed) {
  const Job& job = claimed.job;
  const SubmissionId submission = job.subject.submission;
  claimed.kind = &find_kind(kinds_, job.kind);
  claimed.job.is_charged = claimed.kind->is_charged;
  if (claimed.kind == &grade_kind && job.subject.progress.empty()) feed_.publish_change(submission);
  if (job.interruptions >= most_interruptions) {
    throw ProblemError("the judge died {} times while it worked on this", job.interruptions);
  }
  const JobKind::Needs needs = claimed.kind->needs;
  if (needs == JobKind::Needs::nothing) return;
  claimed.problem = catalog_.problem(job.subject.problem);
  if (needs == JobKind::Needs::stored_tests) {
    claimed.tests = stored_tests_for_trial(judge_, *claimed.problem);
  } else if (needs == JobKind::Needs::tests) {
    claimed.tests = current_tests(judge_, *claimed.problem, [&](const Progress& step) {
      feed_.publish_step(submission, step);
    });
  }
}

bool Dispatcher::should_yield(const Job& job, const JobFilter& filter) try {
  const std::lock_guard lock(mutex_);
  return waiting_writes_.empty() && grader::should_yield(database_, job, filter);
} catch (const std::exception&) {
  // No other job could be claimed either.
  return false;
}

void Dispatcher::settle(const ClaimedJob& claimed, Outcome outcome) {
  const Job& job = claimed.job;
  if (outcome.end == Outcome::End::given_back) return release(job);
  if (outcome.end == Outcome::End::yielded) return yield(job, std::move(outcome.result));
  if (outcome.end == Outcome::End::finished) {
    try {
      Record record = claimed.kind->accept({claimed, outcome.result, judge_, feed_});
      return end(claimed, std::move(outcome), std::move(record));
    } catch (const std::exception& error) {
      outcome = outcome_of(error);
    }
  }

  if (has_new_tests(catalog_, claimed)) return release(job);
  outcome.cause = preview(outcome.cause, longest_cause);
  if (outcome.end == Outcome::End::machine_busy) return wait_for_quiet(job, outcome.cause);
  if (deserves_retry(job, outcome)) {
    if (job.failures < most_tries) {
      log_info("{} will be tried again: {}", describe(job), outcome.cause);
    }
    return write(job,
                 [this, job] { release_job(database_, job, true, retry_delay(job.failures)); });
  }
  Record record = give_up(job, claimed.kind, outcome.cause);
  end(claimed, std::move(outcome), std::move(record));
}

void Dispatcher::wait_for_quiet(const Job& job, const std::string& cause) {
  if (!finds_machine_busy()) log_warning("{} waits: {}", describe(job), cause);
  busy_until_ = judge_.clock.ticks() + 6 * busy_machine_delay;
  write(job, [this, job] { release_job(database_, job, false, busy_machine_delay); });
}

bool Dispatcher::finds_machine_busy() const {
  return judge_.clock.ticks() < busy_until_.load();
}

bool Dispatcher::deserves_retry(const Job& job, const Outcome& outcome) const {
  const bool waits_for_room = outlasts_full_disk_ && is_lack_of_space(outcome.cause);
  return outcome.end == Outcome::End::passing_fault &&
         job.failures + 1 < (waits_for_room ? most_tries_on_full_disk : most_tries);
}

Record Dispatcher::give_up(const Job& job, const JobKind* kind, const std::string& cause) const {
  if (kind != &grade_kind) log_warning("{} failed: {}", describe(job), cause);
  if (kind == nullptr || kind->give_up == nullptr) return {};
  return kind->give_up(job, cause, judge_.clock.now());
}

void Dispatcher::end(const ClaimedJob& claimed, Outcome outcome, Record record) {
  write(claimed.job, [this, job = claimed.job, kind = claimed.kind, outcome = std::move(outcome),
                      record = std::move(record)] {
    // Waiting cannot mend damage, and would hold up the whole queue.
    const auto fail = [&](std::string_view cause) {
      const Outcome fault{.end = Outcome::End::lasting_fault,
                          .cause = preview(cause, longest_cause)};
      finish(job, kind, fault, give_up(job, kind, fault.cause));
    };
    try {
      finish(job, kind, outcome, record);
    } catch (const Malformed& error) {
      fail(error.what());
    } catch (const DamagedDatabase& error) {
      log_warning("{}", error.what());
      fail(damaged_database_notice);
    }
  });
}

void Dispatcher::finish(const Job& job, const JobKind* kind, const Outcome& outcome,
                        const Record& record) {
  const auto store = [&] {
    if (record) record(database_);
  };
  if (!finish_job(database_, job, kind != nullptr ? kind->durability : Durability::lazy, store))
    return;
  tell_end(job.id, outcome);
  if (kind != nullptr && kind->clean_up != nullptr) kind->clean_up(judge_.config, job);
}

void Dispatcher::tell_end(JobId id, const Outcome& outcome) {
  if (const auto listener = listeners_.extract(id)) listener.mapped()(outcome);
}

void Dispatcher::release(const Job& job) {
  write(job, [this, job] { release_job(database_, job, false); });
}

void Dispatcher::yield(const Job& job, std::string progress) {
  // Those who follow the submission keep the tests that they were told of.
  write(
      job, [this, job, progress = std::move(progress)] { yield_job(database_, job, progress); },
      false);
}

void Dispatcher::interrupt(const Job& job) {
  write(job, [this, job] { interrupt_job(database_, job); });
}

void Dispatcher::write(const Job& job, std::function<void()> perform, bool changes_report) {
  const SubmissionId changed = changes_report ? job.subject.submission : 0;
  perform = [this, job, change = std::move(perform)] {
    try {
      change();
    } catch (const DamagedDatabase& error) {
      abandon(job, error);
    }
  };
  {
    const std::lock_guard lock(mutex_);
    try {
      perform();
    } catch (const std::exception& error) {
      log_warning("{} must wait to be stored: {}", describe(job), error.what());
      waiting_writes_.push_back({changed, std::move(perform)});
      return;
    }
  }
  announce(changed);
}

void Dispatcher::abandon(const Job& job, const DamagedDatabase& damage) {
  log_warning("{} ends with no result: {}", describe(job), damage.what());
  tell_end(job.id, {.end = Outcome::End::lasting_fault, .cause = damaged_database_notice});
  try {
    abandon_job(database_, job);
  } catch (const DamagedDatabase&) {
    // The queue itself is damaged. The job stays claimed, so that it is not run again and again.
  }
}

void Dispatcher::announce(SubmissionId submission) {
  feed_.publish_change(submission);
  work_arrived_.notify();
}

void Dispatcher::tend() {
  const std::lock_guard lock(mutex_);
  while (!waiting_writes_.empty()) {
    waiting_writes_.back().perform();
    announce(waiting_writes_.back().submission);
    waiting_writes_.pop_back();
  }
  for (const JobId id : drop_expired_jobs(database_)) tell_end(id, {Outcome::End::expired});
  drop_old_runs(database_, judge_.config.runs.kept_for);
  for (const std::string& owner : job_owners(database_)) {
    if (judge_.workspace.is_alive(owner)) continue;
    log_info("taking over the jobs of process {}, which died", owner);
    release_jobs_of(database_, owner);
    work_arrived_.notify();
  }
}

}  // namespace grader
