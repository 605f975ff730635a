#include "store/commits.hpp"

#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include <sqlite3.h>

#include "store/connection.hpp"

namespace grader {
namespace {

struct GroupMember {
  const std::function<void(Database&)>& changes;
  std::exception_ptr failure;
  bool done = false;
};

/// The threads that wait to write to one file. One of them, the leader, writes for all.
struct CommitGroup {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<GroupMember*> waiting;
  bool has_leader = false;

  std::vector<GroupMember*> take_waiting() {
    const std::scoped_lock lock(mutex);
    return std::exchange(waiting, {});
  }
};

CommitGroup& commit_group_of(const fs::path& file) {
  static std::mutex mutex;
  static std::map<fs::path, CommitGroup> groups;
  const std::scoped_lock lock(mutex);
  return groups[file];
}

/// A member that throws undoes its own changes alone.
void run_in_savepoint(Database& database, GroupMember& member) {
  Connection& db = database.connection();
  db.run("SAVEPOINT member");
  try {
    member.changes(database);
  } catch (...) {
    // A full disk can end the whole transaction.
    if (!db.in_transaction()) throw;
    member.failure = std::current_exception();
    db.run("ROLLBACK TO member");
  }
  db.run("RELEASE member");
}

/// Returns the members that it has dealt with.
std::vector<GroupMember*> lead_commit(Database& database, CommitGroup& group) {
  std::vector<GroupMember*> members;
  try {
    // A savepoint would otherwise keep its undo pages in a temporary file.
    database.connection().execute("PRAGMA temp_store = MEMORY");
    Transaction transaction(database.connection(), Durability::durable);
    // The members are taken only now, so that those who came during the wait for the lock are
    // included.
    members = group.take_waiting();
    for (GroupMember* member : members) run_in_savepoint(database, *member);
    transaction.commit();
  } catch (...) {
    if (members.empty()) members = group.take_waiting();
    for (GroupMember* member : members) member->failure = std::current_exception();
  }
  return members;
}

}  // namespace

void commit_as_one(Database& database, const std::function<void()>& changes,
                   Durability durability) {
  Transaction transaction(database.connection(), durability);
  changes();
  transaction.commit();
}

void commit_in_parts(Database& database, const std::function<void(const MayCommit&)>& changes) {
  constexpr auto longest_part = std::chrono::milliseconds(40);
  Transaction transaction(database.connection(), Durability::durable);
  auto began = std::chrono::steady_clock::now();
  changes([&] {
    if (std::chrono::steady_clock::now() - began < longest_part) return;
    transaction.renew();
    began = std::chrono::steady_clock::now();
  });
  transaction.commit();
}

void commit_in_group(Database& database, const std::function<void(Database&)>& changes) {
  if (database.connection().in_transaction()) return changes(database);
  CommitGroup& group = commit_group_of(database.connection().file());
  GroupMember own{changes};
  std::unique_lock lock(group.mutex);
  group.waiting.push_back(&own);
  group.changed.wait(lock, [&] { return own.done || !group.has_leader; });
  if (!own.done) {
    group.has_leader = true;
    lock.unlock();
    const std::vector<GroupMember*> members = lead_commit(database, group);
    lock.lock();
    for (GroupMember* member : members) member->done = true;
    group.has_leader = false;
    group.changed.notify_all();
  }
  if (own.failure) std::rethrow_exception(own.failure);
}

}  // namespace grader
