#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>

#include "model/codec.hpp"
#include "model/ids.hpp"
#include "model/verdict.hpp"
#include "store/database.hpp"

// The means of running SQL, for the files of store/ alone.
namespace grader {

/// Binds as a BLOB where a plain string binds as TEXT.
struct Blob {
  std::string_view bytes;
};

/// One run of a prepared statement. Parameters are bound, and columns read, from left to right.
class Query {
 public:
  Query(Database::Connection& connection, SQLite::Statement& statement)
      : connection_(connection), statement_(statement) {}
  template <typename... Values>
  Query(Database::Connection& connection, SQLite::Statement& statement, const Values&... values)
      : Query(connection, statement) {
    (bind(values), ...);
  }
  Query(const Query&) = delete;
  ~Query() { statement_.tryReset(); }

  /// Moves to the next row. False when there is none.
  bool next();

  template <typename Value>
  Value get() {
    Value value{};
    read(value);
    return value;
  }

  template <typename... Values>
  void get(Values&... values) {
    (read(values), ...);
  }

 private:
  void bind(std::integral auto value) {
    statement_.bind(++parameter_, static_cast<std::int64_t>(value));
  }
  template <typename Enum>
  requires std::is_enum_v<Enum>
  void bind(Enum value) { bind(static_cast<std::int64_t>(value)); }
  void bind(double value) { statement_.bind(++parameter_, value); }
  void bind(const std::string& text) { statement_.bind(++parameter_, text); }
  void bind(Blob blob);
  void bind(Duration duration) { bind(duration.count()); }
  void bind(Timestamp::duration span) { bind(span.count()); }
  void bind(Timestamp time) { bind(time.time_since_epoch().count()); }
  void bind(Verdict verdict) { bind(std::string(code_of(verdict))); }
  template <typename Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : statement_.bind(++parameter_);
  }

  template <std::integral Value>
  void read(Value& value) {
    value = static_cast<Value>(statement_.getColumn(column_++).getInt64());
  }
  template <typename Enum>
  requires std::is_enum_v<Enum>
  void read(Enum& value) { value = static_cast<Enum>(get<std::int64_t>()); }
  void read(double& value) { value = statement_.getColumn(column_++).getDouble(); }
  void read(std::string& bytes) { bytes = statement_.getColumn(column_++).getString(); }
  void read(Duration& duration) { duration = Duration(get<std::int64_t>()); }
  void read(Timestamp::duration& span) { span = Timestamp::duration(get<std::int64_t>()); }
  void read(Timestamp& time) { time = Timestamp(Timestamp::duration(get<std::int64_t>())); }
  void read(Verdict& verdict) { verdict = parse_verdict(get<std::string>()); }
  /// The three columns of the view `event_refs`.
  void read(EventRef& event) { get(event.id, event.course, event.name); }
  void read(std::optional<EventRef>& event) {
    event = get<EventRef>();
    if (event->id == practice_event) event.reset();
  }
  template <typename Value>
  void read(std::optional<Value>& value) {
    value.reset();
    if (statement_.isColumnNull(column_)) {
      ++column_;
    } else {
      value = get<Value>();
    }
  }

  Database::Connection& connection_;
  SQLite::Statement& statement_;
  int parameter_ = 0;
  int column_ = 0;
};

/// Held for each write and for the checkpoint that may end it, so that no two overlap in any
/// threads or processes. SQLite's own locks allow that, and before 3.51.3 it can lose a
/// transaction.
class WriteLock {
 public:
  explicit WriteLock(Database::Connection& connection);
  WriteLock(const WriteLock&) = delete;
  ~WriteLock();

 private:
  std::unique_lock<std::mutex> among_threads_;
  const Fd& file_;
};

class Database::Connection {
 public:
  Connection(const fs::path& file, const Clock& clock);

  Timestamp now() const { return clock_.now(); }

  const fs::path& file() const { return file_; }
  sqlite3* handle() const { return sqlite_.getHandle(); }
  bool in_transaction() const;
  bool is_known_damaged() const;

  /// Each text is prepared once, so only one Query of it may be alive at a time.
  template <typename... Values>
  Query query(std::string_view sql, const Values&... values) {
    return Query(*this, prepared(sql), values...);
  }

  /// Runs a statement that gives no rows, and returns how many it changed. Outside a transaction,
  /// the change is durable.
  template <typename... Values>
  int run(std::string_view sql, const Values&... values) {
    std::optional<WriteLock> lock;
    if (!in_transaction()) {
      lock.emplace(*this);
      set_durability(Durability::durable);
    }
    query(sql, values...).next();
    return sqlite_.getChanges();
  }

  /// Runs an INSERT, and returns the new row's id.
  template <typename... Values>
  std::int64_t insert(std::string_view sql, const Values&... values) {
    run(sql, values...);
    return sqlite_.getLastInsertRowid();
  }

  /// The first column of the first row. Nothing if there is no row, or it holds NULL.
  template <typename Value, typename... Values>
  std::optional<Value> value(std::string_view sql, const Values&... values) {
    Query row = query(sql, values...);
    return row.next() ? row.get<std::optional<Value>>() : std::nullopt;
  }

  /// Whether the query gives any row.
  template <typename... Values>
  bool exists(std::string_view sql, const Values&... values) {
    return query(sql, values...).next();
  }

  /// The first column of every row.
  template <typename Value, typename... Values>
  std::vector<Value> values(std::string_view sql, const Values&... parameters) {
    Query rows = query(sql, parameters...);
    std::vector<Value> column;
    while (rows.next()) column.push_back(rows.get<Value>());
    return column;
  }

  /// Runs statements with no parameters, and does not keep them.
  void execute(const std::string& script);

  /// Throws the connection's latest error, in words that say what to do.
  [[noreturn]] void fail() const;

 private:
  friend class Snapshot;
  friend class Transaction;
  friend class WriteLock;
  SQLite::Statement& prepared(std::string_view sql);

  const Fd& lock_file();

  fs::path file_;
  const Clock& clock_;
  /// For the commits that follow. Call it outside a transaction.
  void set_durability(Durability durability);

  SQLite::Database sqlite_;
  Fd lock_file_;
  std::map<std::string, SQLite::Statement, std::less<>> statements_;
  std::optional<Durability> durability_;
};

using Connection = Database::Connection;

/// While it lives, every query sees the same instant.
class Snapshot {
 public:
  explicit Snapshot(Connection& connection);
  Snapshot(const Snapshot&) = delete;
  ~Snapshot();

 private:
  Connection& connection_;
  const bool outermost_;
};

/// Rolls back unless commit() was called. One inside another is a part of that one.
class Transaction {
 public:
  Transaction(Connection& connection, Durability durability);
  Transaction(const Transaction&) = delete;
  ~Transaction();

  void commit();

  /// Commits, lets waiting writers go first, and begins again. Does nothing inside another.
  void renew();

 private:
  Connection& connection_;
  std::optional<WriteLock> lock_;  ///< Held by the outermost alone.
};

}  // namespace grader
