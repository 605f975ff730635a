#include "remote/ledger.hpp"

#include <algorithm>

namespace grader::remote {

Ledger::~Ledger() {
  for (const auto& [name, member] : members_) roster_.remove(name);
}

bool Ledger::greet(const Hello& hello, const Pool& pool, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  for (const Lease& lease : hello.leases) {
    const auto entry = entries_.find(lease.ticket);
    if (entry == entries_.end() || entry->second.holder != lease.holder) continue;
    entry->second.vouched_at = now;
  }
  if (hello.leaving && hello.leases.empty()) {
    if (members_.erase(hello.worker) > 0) roster_.remove(hello.worker);
    return false;
  }
  const bool is_new = !members_.contains(hello.worker);
  Member& member = members_[hello.worker];
  member = {pool, hello.slots, hello.leaving, member.jobs_done, now};
  show(hello.worker);
  return is_new;
}

std::vector<Pool> Ledger::pools() const {
  const std::lock_guard lock(mutex_);
  std::vector<Pool> pools;
  for (const auto& [name, member] : members_) {
    if (std::ranges::count(pools, member.pool.name, &Pool::name) == 0) pools.push_back(member.pool);
  }
  // What few languages can do goes to them first, which keeps the others free for the rest.
  std::ranges::stable_sort(pools, {}, [](const Pool& pool) { return pool.languages.size(); });
  return pools;
}

int Ledger::slots_of(const std::string& pool) const {
  int slots = 0;
  for (const auto& [name, member] : members_) {
    if (!member.leaving && member.pool.name == pool) slots += member.slots;
  }
  return slots;
}

Ledger::Room Ledger::reserve(const std::string& pool) {
  const std::lock_guard lock(mutex_);
  int without_grading = slots_of(pool) - reserved_[pool];
  int searches = 0;
  for (const auto& [ticket, entry] : entries_) {
    if (entry.attempt->pool != pool) continue;
    const auto member = members_.find(entry.worker);
    if (member != members_.end() && member->second.leaving) continue;
    if (entry.attempt->assignment.job.work == Job::Work::search) {
      ++searches;
    } else {
      --without_grading;
    }
  }
  if (without_grading <= 0) return Room::none;
  ++reserved_[pool];
  return without_grading > searches ? Room::any : Room::fresh_only;
}

void Ledger::unreserve(const std::string& pool) {
  const std::lock_guard lock(mutex_);
  --reserved_[pool];
}

void Ledger::add(const std::string& ticket, std::shared_ptr<Attempt> attempt,
                 Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  --reserved_[attempt->pool];
  entries_[ticket] = {.attempt = std::move(attempt), .vouched_at = now};
}

std::optional<Ledger::Taken> Ledger::begin(const Begin& request, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(request.lease.ticket);
  if (found == entries_.end()) return std::nullopt;
  Entry& entry = found->second;
  if (entry.holder == request.lease.holder) return Taken{entry.attempt};
  // A broker that restarts delivers again what is in good hands.
  if (!entry.holder.empty() && now - entry.vouched_at < lease_ / 2) return std::nullopt;
  const Taken before{entry.attempt, entry.worker};
  entry = {entry.attempt, request.worker, request.lease.holder, now};
  show(before.worker);
  show(request.worker);
  return before;
}

std::shared_ptr<Attempt> Ledger::find(const Lease& lease) const {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(lease.ticket);
  if (entry == entries_.end() || entry->second.holder != lease.holder) return nullptr;
  return entry->second.attempt;
}

std::shared_ptr<Attempt> Ledger::close(const Lease& lease) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(lease.ticket);
  if (found == entries_.end() || found->second.holder != lease.holder) return nullptr;
  const Entry entry = std::move(entries_.extract(found).mapped());
  if (members_.contains(entry.worker)) ++members_[entry.worker].jobs_done;
  show(entry.worker);
  return entry.attempt;
}

std::vector<std::string> Ledger::drop_silent_workers(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> silent;
  for (const auto& [name, member] : members_) {
    if (now - member.heard_at > lease_) silent.push_back(name);
  }
  for (const std::string& name : silent) {
    members_.erase(name);
    roster_.remove(name);
  }
  return silent;
}

std::vector<Ledger::Taken> Ledger::take_lost(Clock::time_point now) {
  return take_if([&](const Entry& entry) {
    // The broker acts after one lease, and gets a quarter more to succeed.
    return now - entry.vouched_at > lease_ * 5 / 4 ||
           (entry.holder.empty() && slots_of(entry.attempt->pool) == 0);
  });
}

std::vector<Ledger::Taken> Ledger::take_postponable() {
  return take_if([](const Entry& entry) {
    return entry.holder.empty() || entry.attempt->assignment.job.work == Job::Work::search;
  });
}

bool Ledger::is_empty() const {
  const std::lock_guard lock(mutex_);
  return entries_.empty();
}

std::vector<Ledger::Taken> Ledger::take_if(const std::function<bool(const Entry&)>& condition) {
  const std::lock_guard lock(mutex_);
  std::vector<Taken> taken;
  std::erase_if(entries_, [&](const auto& pair) {
    if (!condition(pair.second)) return false;
    taken.push_back({pair.second.attempt, pair.second.worker});
    return true;
  });
  for (const Taken& one : taken) show(one.worker);
  return taken;
}

void Ledger::show(const std::string& worker) {
  const auto member = members_.find(worker);
  if (member == members_.end()) return;
  WorkerStatus status{.name = worker,
                      .remote = true,
                      .slots = member->second.slots,
                      .languages = member->second.pool.languages,
                      .jobs_done = member->second.jobs_done};
  for (const auto& [ticket, entry] : entries_) {
    if (entry.worker == worker)
      status.working_on.push_back(entry.attempt->assignment.job.submission);
  }
  roster_.update(std::move(status));
}

}  // namespace grader::remote
