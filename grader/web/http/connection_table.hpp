#pragma once

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>

namespace grader::web {

/// The open connections, and which of them gives way when there are too many. Addresses play no
/// part, since a class behind a router or a proxy shares one. Safe for several threads.
class ConnectionTable {
 public:
  using Id = std::uint64_t;

  struct Group {
    enum class Kind {
      anonymous_idle,     ///< We wait for a client that has not shown who it is.
      anonymous_request,  ///< Such a client waits for us, as at a log-in.
      known_idle,         ///< Between requests. A browser opens another when it needs one.
      user,               ///< One user's requests and streams.
    };
    Kind kind = Kind::anonymous_idle;
    std::string user;

    bool operator<(const Group& other) const {
      return kind != other.kind ? kind < other.kind : user < other.user;
    }
  };

  explicit ConnectionTable(std::size_t capacity) : capacity_(capacity) {}

  /// If the table is full, closes the oldest connection of the group that loses least by that,
  /// given its size. Idle anonymous connections go first, and each user's first few are safe.
  /// Returns false if none may be closed.
  bool make_room();

  /// Adds a connection as anonymous and idle. make_room() may call `close`.
  Id add(std::function<void()> close);
  /// Makes the connection the youngest of `group`. This and remove() ignore one that has been
  /// removed.
  void move(Id id, const Group& group);
  void remove(Id id);

 private:
  using Groups = std::map<Group, std::list<Id>>;
  struct Entry {
    std::function<void()> close;
    Groups::iterator group;
    std::list<Id>::iterator place;
  };

  void enter_group(Id id, Entry& entry, const Group& group);
  void leave_group(Entry& entry);
  void report(const std::string& remedy);

  std::size_t capacity_;
  std::mutex mutex_;
  Id last_id_ = 0;
  std::unordered_map<Id, Entry> entries_;
  Groups groups_;  ///< Each has its oldest first.
  std::int64_t times_full_ = 0;
  std::chrono::steady_clock::time_point next_report_;
};

}  // namespace grader::web
