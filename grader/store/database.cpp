#include "store/database.hpp"

#include <thread>

#include <fcntl.h>
#include <sqlite3.h>

#include "base/digest.hpp"
#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {
namespace {

/// How many migrations the file has had. Refuses a file that we must not change.
std::size_t checked_version(Connection& db) {
  const auto owner = db.value<int>("PRAGMA application_id");
  const int version = db.value<int>("PRAGMA user_version").value_or(0);
  const bool blank = owner == 0 && version == 0 && db.value<int>("PRAGMA schema_version") == 0;
  if (!blank && (owner != application_id || version < 1)) {
    throw InputError("{} is another program's database; move it away, or choose another --data",
                     db.file().string());
  }
  if (version > std::ssize(migrations())) {
    throw InputError(
        "{} was written by a newer version of grader (schema {}; this one knows {}), and was left "
        "as it is; upgrade grader",
        db.file().string(), version, migrations().size());
  }
  return version;
}

void set_checkpoint_on_close(Connection& db, bool wanted) {
  sqlite3_db_config(db.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr);
}

std::size_t version_without_writing(Connection& db) {
  // Closing would fold a log that a crash left into a file that we are about to refuse.
  std::error_code missing;
  const bool has_log = fs::file_size(db.file().string() + "-wal", missing) > 0 && !missing;
  set_checkpoint_on_close(db, !has_log);
  const Snapshot snapshot(db);
  const std::size_t version = checked_version(db);
  set_checkpoint_on_close(db, true);
  return version;
}

void use_write_ahead_log(Connection& db) {
  // When several make the switch at once, SQLite fails some of them without waiting.
  for (int tries = 1;; ++tries) {
    const int status =
        sqlite3_exec(db.handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (status == SQLITE_OK) return;
    if (status != SQLITE_BUSY || tries == 1000) db.fail();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

/// Returns null if the file is blank or has an earlier format, unless `any_format` is set.
std::unique_ptr<Connection> open_checked(const fs::path& file, const Clock& clock,
                                         bool any_format) {
  auto db = std::make_unique<Connection>(file, clock);
  if (version_without_writing(*db) < migrations().size() && !any_format) return nullptr;
  use_write_ahead_log(*db);
  // A large transaction keeps up to 32 MiB of pages in memory, or it would write each many times.
  db->execute(
      "PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216; PRAGMA cache_spill = 8192");
  return db;
}

/// Held shared to open a file and exclusively to migrate it, so that one who waits for a migration
/// does not have the file open meanwhile.
FileLock lock_folder(const fs::path& file, FileLock::Mode mode) {
  const fs::path folder = fs::absolute(file).parent_path();
  if (!fs::is_directory(folder)) {
    throw InputError("cannot open the database {}: No such file or directory", file.string());
  }
  return FileLock::take(folder, mode);
}

void copy_database(Connection& db, const fs::path& file, Durability durability) {
  Connection copy(file, system_clock());
  if (durability == Durability::lazy) copy.execute("PRAGMA synchronous = OFF");
  sqlite3_backup* backup = sqlite3_backup_init(copy.handle(), "main", db.handle(), "main");
  if (backup == nullptr) copy.fail();
  // One step reads one snapshot; several would start over after each write.
  const int status = sqlite3_backup_step(backup, -1);
  if (sqlite3_backup_finish(backup) != SQLITE_OK || status != SQLITE_DONE) copy.fail();
}

/// Every connection holds a shared lock on the file for life, so this finds any earlier release
/// that is at work, and keeps it out until `db` closes.
void exclude_other_programs(Connection& db) {
  sqlite3_busy_timeout(db.handle(), 1000);
  const int status =
      sqlite3_exec(db.handle(), "PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT", nullptr,
                   nullptr, nullptr);
  if (status == SQLITE_OK) return;
  if (status != SQLITE_BUSY) db.fail();
  throw InputError(
      "{} must be upgraded for this version of grader, but an older daemon or another program has "
      "it open; stop that first. Nothing was changed",
      db.file().string());
}

/// Leaves it to the caller's transaction to commit.
void apply_migrations(Connection& db, std::size_t version) {
  for (const Migration migration : migrations().subspan(version)) migration(db);
  db.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                         migrations().size()));
}

/// Tables that a migration has dropped leave their pages in the file. The upgrade stands without
/// this, and later rows would use those pages.
void give_back_free_pages(Connection& db) try {
  if (db.value<std::int64_t>("PRAGMA freelist_count").value_or(0) * 20 <=
      db.value<std::int64_t>("PRAGMA page_count").value_or(0))
    return;
  db.execute("PRAGMA wal_checkpoint(TRUNCATE); VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
} catch (const JudgeError& error) {
  log_warning("the database is upgraded, but keeps its unused pages: {}", error.what());
}

void upgrade(Connection& db, std::size_t version) {
  exclude_other_programs(db);
  const std::string name = db.file().string();
  log_warning("upgrading {} from format {} to {}, which earlier versions of grader cannot read",
              name, version, migrations().size());
  // The fixed name lets the next try clear up after one that was killed.
  const fs::path draft = name + ".before-upgrade.part";
  const fs::path copy = fmt::format("{}.before-upgrade-{}-{}", name,
                                    replaced(format_timestamp(db.now()), ":", ""), random_hex(2));
  try {
    fs::remove(draft);
    copy_database(db, draft, Durability::durable);
    Transaction transaction(db, Durability::durable);
    apply_migrations(db, version);
    fs::rename(draft, copy);
    Fd::open(fs::absolute(copy).parent_path(), O_RDONLY).sync();
    transaction.commit();
  } catch (const DiskFull&) {
    remove_tree(draft);
    remove_tree(copy);
    throw DiskFull(
        "the disk is full, so {} was left as it is; the upgrade needs up to {} free, for a copy "
        "and for its changes",
        name, format_bytes(4 * static_cast<Bytes>(fs::file_size(name)) + mib));
  } catch (...) {
    remove_tree(draft);
    throw;
  }
  log_warning(
      "upgraded, and kept the earlier database as {0}. To go back, stop grader, move {1} and any "
      "{1}-wal elsewhere, and rename the copy to {1}",
      copy.string(), db.file().filename().string());
  give_back_free_pages(db);
}

void create_or_upgrade(const fs::path& file, const Clock& clock) {
  const FileLock alone = lock_folder(file, FileLock::Mode::exclusive);
  const auto db = open_checked(file, clock, true);
  // Another process may have done it while this one waited.
  const std::size_t version = checked_version(*db);
  if (version == 0) {
    Transaction transaction(*db, Durability::durable);
    apply_migrations(*db, 0);
    transaction.commit();
  } else if (version < migrations().size()) {
    upgrade(*db, version);
  }
}

std::unique_ptr<Connection> open_shared(const fs::path& file, const Clock& clock, bool any_format) {
  const FileLock no_migration = lock_folder(file, FileLock::Mode::shared);
  return open_checked(file, clock, any_format);
}

}  // namespace

Database::Database(const fs::path& file, const Clock& clock) {
  while (!(connection_ = open_shared(file, clock, false))) create_or_upgrade(file, clock);
}

Database::Database(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}

Database Database::without_migrating(const fs::path& file) {
  return Database(open_shared(file, system_clock(), true));
}

Database::~Database() = default;

bool Database::in_transaction() const {
  return connection_->in_transaction();
}

bool Database::is_known_damaged() const {
  return connection_->is_known_damaged();
}

void Database::copy_to(const fs::path& file) {
  // A backup packs this file and removes it. Syncing so much would hold up the daemon's commits.
  copy_database(*connection_, file, Durability::lazy);
}

void Database::check_integrity() {
  Connection& db = *connection_;
  const std::string finding = db.value<std::string>("PRAGMA integrity_check(1)").value_or("");
  if (finding != "ok") throw InputError("{} is damaged: {}", db.file().string(), finding);
  if (const auto table = db.value<std::string>("PRAGMA foreign_key_check")) {
    throw InputError("{} is damaged: a row of {} refers to one that is missing", db.file().string(),
                     *table);
  }
}

}  // namespace grader
