#include "store/connection.hpp"

#include <set>
#include <thread>

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>

#include "store/rows.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;

constexpr auto lock_patience = 60s;

/// SQLite's own handler backs off to 100 ms, and so loses every race against a busy writer.
int wait_for_lock(void*, int tries) {
  constexpr auto pause = 500us;
  if (tries >= lock_patience / pause) return 0;
  std::this_thread::sleep_for(pause);
  return 1;
}

bool is_out_of_space(int error) {
  return error == ENOSPC || error == EDQUOT || error == EFBIG;
}

[[noreturn]] void throw_disk_full(const fs::path& file) {
  throw DiskFull("{}: the disk is full, so the change was not stored; free some space",
                 file.string());
}

[[noreturn]] void throw_locked(const fs::path& file) {
  throw JudgeError("{} is locked by another program; close that one and try again", file.string());
}

[[noreturn]] void throw_read_only(const fs::path& file) {
  throw InputError("{} or its folder is read-only for this user", file.string());
}

std::mutex& writers_of_process() {
  static std::mutex writers;
  return writers;
}

struct DamagedFiles {
  std::mutex mutex;
  std::set<fs::path> paths;
};

DamagedFiles& damaged_files() {
  static DamagedFiles files;
  return files;
}

[[noreturn]] void throw_damaged(const fs::path& file) {
  const std::scoped_lock lock(damaged_files().mutex);
  damaged_files().paths.insert(file);
  throw DamagedDatabase("{} is damaged; `grader restore FILE` brings back a backup", file.string());
}

/// sqlite3_system_errno() misses a write that fails while committing, such as one past a quota.
int system_error_of(sqlite3* handle) {
  int error = sqlite3_system_errno(handle);
  if (sqlite3_extended_errcode(handle) != SQLITE_IOERR_WRITE) return error;
  sqlite3_file* log = nullptr;
  sqlite3_file_control(handle, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
  if (log != nullptr && log->pMethods != nullptr) {
    log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &error);
  }
  return error;
}

SQLite::Database open_sqlite(const fs::path& file) {
  try {
    // An absolute path cannot be mistaken for a "file:" URI.
    return {fs::absolute(file).string(),
            SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLITE_OPEN_NOMUTEX};
  } catch (const SQLite::Exception&) {
    // SQLite hides the cause, so ask the system for it.
    try {
      Fd::open(file, O_RDWR | O_CREAT);
    } catch (const std::system_error& error) {
      if (is_out_of_space(error.code().value())) throw_disk_full(file);
      throw InputError("cannot open the database {}: {}", file.string(), error.code().message());
    }
    throw;
  }
}

}  // namespace

bool is_lack_of_room(const std::exception& error) {
  const auto* from_system = dynamic_cast<const std::system_error*>(&error);
  return from_system != nullptr ? is_out_of_space(from_system->code().value())
                                : dynamic_cast<const DiskFull*>(&error) != nullptr;
}

bool Query::next() {
  column_ = 0;
  const int status = statement_.tryExecuteStep();
  if (status != SQLITE_ROW && status != SQLITE_DONE) connection_.fail();
  return status == SQLITE_ROW;
}

void Query::bind(Blob blob) {
  const void* bytes = blob.bytes.empty() ? "" : blob.bytes.data();
  statement_.bindNoCopy(++parameter_, bytes, static_cast<int>(blob.bytes.size()));
}

Connection::Connection(const fs::path& file, const Clock& clock)
    : file_(file), clock_(clock), sqlite_(open_sqlite(file)) {
  sqlite3_busy_handler(handle(), wait_for_lock, nullptr);
}

SQLite::Statement& Connection::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second;
  try {
    const std::string text(sql);
    return statements_.try_emplace(text, sqlite_, text).first->second;
  } catch (const SQLite::Exception&) {
    fail();
  }
}

void Connection::execute(const std::string& script) {
  if (sqlite_.tryExec(script) != SQLITE_OK) fail();
}

void Connection::fail() const {
  const std::string name = file_.string();
  const int code = sqlite3_errcode(handle());
  const bool from_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
  const int cause = from_system ? system_error_of(handle()) : 0;
  const bool index_cannot_grow = sqlite3_extended_errcode(handle()) == SQLITE_IOERR_SHMSIZE;
  if (code == SQLITE_FULL || index_cannot_grow || is_out_of_space(cause)) throw_disk_full(file_);
  switch (code) {
    case SQLITE_NOTADB:
      throw InputError("{} is damaged or is not a database; restore a backup, or move it away",
                       name);
    case SQLITE_CORRUPT:
      throw_damaged(file_);
    case SQLITE_READONLY:
      throw_read_only(file_);
    case SQLITE_BUSY:
      throw_locked(file_);
    default:
      throw JudgeError("{}: {}{}", name, sqlite3_errmsg(handle()),
                       cause != 0 ? ": " + std::generic_category().message(cause) : "");
  }
}

bool Connection::in_transaction() const {
  return sqlite3_get_autocommit(handle()) == 0;
}

bool Connection::is_known_damaged() const {
  const std::scoped_lock lock(damaged_files().mutex);
  return damaged_files().paths.contains(file_);
}

const Fd& Connection::lock_file() {
  // Not the database itself: closing any descriptor of that would drop SQLite's locks.
  if (!lock_file_)
    lock_file_ =
        Fd(::open((file_.string() + "-lock").c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0644));
  if (lock_file_) return lock_file_;
  if (is_out_of_space(errno)) throw_disk_full(file_);
  if (errno == EACCES || errno == EROFS) throw_read_only(file_);
  throw_errno("cannot open {}-lock", file_.string());
}

// Threads queue for the mutex, which is quicker than polling.
WriteLock::WriteLock(Connection& connection)
    : among_threads_(writers_of_process()), file_(connection.lock_file()) {
  for (int tries = 0; ::flock(file_.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK) throw_errno("cannot lock {}", connection.file().string());
    if (wait_for_lock(nullptr, tries) == 0) throw_locked(connection.file());
  }
}

WriteLock::~WriteLock() {
  ::flock(file_.get(), LOCK_UN);
}

Snapshot::Snapshot(Connection& connection)
    : connection_(connection), outermost_(!connection.in_transaction()) {
  if (outermost_) connection.query("BEGIN").next();
}

Snapshot::~Snapshot() {
  if (outermost_) connection_.sqlite_.tryExec("ROLLBACK");
}

void Connection::set_durability(Durability durability) {
  if (durability_ == durability) return;
  execute(durability == Durability::durable ? "PRAGMA synchronous = FULL"
                                            : "PRAGMA synchronous = NORMAL");
  durability_ = durability;
}

Transaction::Transaction(Connection& connection, Durability durability) : connection_(connection) {
  if (connection.in_transaction()) return;
  lock_.emplace(connection);
  connection.set_durability(durability);
  connection.query("BEGIN IMMEDIATE").next();
}

Transaction::~Transaction() {
  if (lock_ && connection_.in_transaction()) connection_.sqlite_.tryExec("ROLLBACK");
}

void Transaction::commit() {
  if (!lock_) return;
  connection_.run("COMMIT");
  lock_.reset();
}

void Transaction::renew() {
  if (!lock_) return;
  commit();
  // Neither lock is fair, so without a pause this thread would take both again at once.
  std::this_thread::sleep_for(5ms);
  lock_.emplace(connection_);
  connection_.query("BEGIN IMMEDIATE").next();
}

std::int64_t next_id(Connection& db, const std::string& table) {
  const std::string sql = fmt::format(
      "SELECT max(coalesce(max(id), 0), "
      "  coalesce((SELECT highest FROM used_ids WHERE name = ?), 0)) FROM {}",
      table);
  return db.value<std::int64_t>(sql, table).value_or(0) + 1;
}

}  // namespace grader
