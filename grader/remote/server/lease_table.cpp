#include "remote/server/lease_table.hpp"

#include <algorithm>

namespace grader::remote {

LeaseTable::~LeaseTable() {
  for (const auto& [name, member] : members_) worker_list_.remove(name);
}

bool LeaseTable::greet(const Hello& hello, const WorkerPool& pool, SteadyClock::time_point now) {
  const std::lock_guard lock(mutex_);
  for (const Lease& lease : hello.leases) {
    const auto entry = entries_.find(lease.ticket);
    if (entry == entries_.end() || entry->second.holder != lease.holder) continue;
    entry->second.vouched_at = now;
  }
  if (hello.leaving && hello.leases.empty()) {
    if (members_.erase(hello.worker) > 0) worker_list_.remove(hello.worker);
    return false;
  }
  const bool is_new = !members_.contains(hello.worker);
  Member& member = members_[hello.worker];
  member = {pool, hello.slots, hello.leaving, member.jobs_done, now};
  show(hello.worker);
  return is_new;
}

std::vector<WorkerPool> LeaseTable::pools() const {
  const std::lock_guard lock(mutex_);
  std::vector<WorkerPool> pools;
  for (const auto& [name, member] : members_) {
    if (std::ranges::count(pools, member.pool.name, &WorkerPool::name) == 0)
      pools.push_back(member.pool);
  }
  // Pools with few languages get their jobs first, which keeps the other pools free for the rest.
  std::ranges::stable_sort(pools, {}, [](const WorkerPool& pool) { return pool.languages.size(); });
  return pools;
}

int LeaseTable::slots_of(const std::string& pool) const {
  int slots = 0;
  for (const auto& [name, member] : members_) {
    if (!member.leaving && member.pool.name == pool) slots += member.slots;
  }
  return slots;
}

LeaseTable::Room LeaseTable::reserve(const std::string& pool) {
  const std::lock_guard lock(mutex_);
  int available = slots_of(pool) - reserved_[pool];
  int pausable = 0;
  for (const auto& [ticket, entry] : entries_) {
    if (entry.attempt->pool != pool) continue;
    const auto member = members_.find(entry.worker);
    if (member != members_.end() && member->second.leaving) continue;
    if (is_pausable(entry.attempt->claimed.job.priority)) {
      ++pausable;
    } else {
      --available;
    }
  }
  if (available <= 0) return Room::none;
  ++reserved_[pool];
  return available > pausable ? Room::any : Room::urgent_only;
}

void LeaseTable::unreserve(const std::string& pool) {
  const std::lock_guard lock(mutex_);
  --reserved_[pool];
}

void LeaseTable::add(const std::string& ticket, std::shared_ptr<PublishedJob> attempt,
                     SteadyClock::time_point now) {
  const std::lock_guard lock(mutex_);
  --reserved_[attempt->pool];
  entries_[ticket] = {.attempt = std::move(attempt), .vouched_at = now};
}

std::optional<LeaseTable::Taken> LeaseTable::begin(const Begin& request,
                                                   SteadyClock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(request.lease.ticket);
  if (found == entries_.end()) return std::nullopt;
  Entry& entry = found->second;
  if (entry.holder == request.lease.holder) return Taken{entry.attempt};
  // A broker that restarts may deliver a job again although a live worker still holds it.
  if (!entry.holder.empty() && now - entry.vouched_at < lease_ / 2) return std::nullopt;
  Taken before{entry.attempt, entry.worker};
  entry = {entry.attempt, request.worker, request.lease.holder, now};
  show(before.worker);
  show(request.worker);
  return before;
}

std::shared_ptr<PublishedJob> LeaseTable::find(const Lease& lease) const {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(lease.ticket);
  if (entry == entries_.end() || entry->second.holder != lease.holder) return nullptr;
  return entry->second.attempt;
}

std::shared_ptr<PublishedJob> LeaseTable::close(const Lease& lease) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(lease.ticket);
  if (found == entries_.end() || found->second.holder != lease.holder) return nullptr;
  const Entry entry = std::move(entries_.extract(found).mapped());
  if (members_.contains(entry.worker)) ++members_[entry.worker].jobs_done;
  show(entry.worker);
  return entry.attempt;
}

std::vector<std::string> LeaseTable::drop_silent_workers(SteadyClock::time_point now) {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> silent;
  for (const auto& [name, member] : members_) {
    if (now - member.heard_at > lease_) silent.push_back(name);
  }
  for (const std::string& name : silent) {
    members_.erase(name);
    worker_list_.remove(name);
  }
  return silent;
}

std::vector<LeaseTable::Taken> LeaseTable::take_lost(SteadyClock::time_point now) {
  return take_if([&](const Entry& entry) {
    // The broker acts after one lease, and gets a quarter more to succeed.
    return now - entry.vouched_at > lease_ * 5 / 4 ||
           (entry.holder.empty() && slots_of(entry.attempt->pool) == 0);
  });
}

std::vector<LeaseTable::Taken> LeaseTable::take_postponable() {
  return take_if([](const Entry& entry) {
    return entry.holder.empty() || is_pausable(entry.attempt->claimed.job.priority);
  });
}

bool LeaseTable::is_empty() const {
  const std::lock_guard lock(mutex_);
  return entries_.empty();
}

std::vector<LeaseTable::Taken> LeaseTable::take_if(
    const std::function<bool(const Entry&)>& condition) {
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

void LeaseTable::show(const std::string& worker) {
  const auto member = members_.find(worker);
  if (member == members_.end()) return;
  WorkerStatus status{.name = worker,
                      .remote = true,
                      .slots = member->second.slots,
                      .languages = member->second.pool.languages,
                      .jobs_done = member->second.jobs_done};
  for (const auto& [ticket, entry] : entries_) {
    if (entry.worker == worker) ++status.busy;
  }
  worker_list_.update(status);
}

}  // namespace grader::remote
