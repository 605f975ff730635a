#include "app/backup/backup.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>

#include "app/backup/outside.hpp"
#include "app/permissions.hpp"
#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dispatch/control.hpp"
#include "judge/tests/added_tests.hpp"
#include "judge/tests/current_set.hpp"
#include "judge/workspace.hpp"
#include "packages/zip/reader.hpp"
#include "packages/zip/writer.hpp"
#include "store/audit_log.hpp"
#include "store/counts.hpp"
#include "store/full/platforms.hpp"

namespace grader::app {
namespace {

/// The log goes before its database: SQLite discards a log that it finds alone.
constexpr std::array restored_parts{"grader.db-wal", "grader.db-shm", "grader.db",
                                    "problems",      "removed",       "tests",
                                    "uploads",       "seed",          "versions"};
/// Backups of 0.1 and 0.2 have none, and leave the judge's in place.
constexpr std::array outside_parts{"config.yaml", "outside"};

BackupContents checked_contents(const fs::path& database_file) {
  Database database = Database::without_migrating(database_file);
  database.check_integrity();
  const StoreCounts counts = count_rows(database);
  return {counts.submissions, counts.users};
}

void stage_seeds(const fs::path& tests, const fs::path& staged) {
  if (!fs::is_directory(tests)) return;
  for (const auto& problem : fs::directory_iterator(tests)) {
    for (const char* name : {current_set_files[0], current_set_files[1], added_tests_file}) {
      const fs::path seed = problem.path().filename() / name;
      if (!fs::exists(tests / seed)) continue;
      fs::create_directories((staged / seed).parent_path());
      write_file(staged / seed, read_file(tests / seed));
    }
  }
}

/// Hard links outlast an import that ends meanwhile, and removes its upload.
void stage_uploads(const fs::path& uploads, const fs::path& staged) {
  std::error_code gone;
  for (const auto& upload : fs::directory_iterator(uploads, gone)) {
    fs::create_directories(staged);
    fs::copy(upload, staged / upload.path().filename(),
             fs::copy_options::recursive | fs::copy_options::create_hard_links, gone);
    if (gone && fs::exists(upload)) throw fs::filesystem_error("cannot copy", upload, gone);
  }
}

/// Whether it holds a database, and nothing that a backup would not.
bool is_backup(const fs::path& file) try {
  const std::vector<fs::path> names = zip_entries(file);
  const auto belongs = [](const fs::path& name) {
    const std::string top = name.empty() ? "" : name.begin()->string();
    return top == "grader.db-lock" || std::ranges::count(restored_parts, top) > 0 ||
           std::ranges::count(outside_parts, top) > 0;
  };
  return std::ranges::count(names, "grader.db") > 0 && std::ranges::all_of(names, belongs);
} catch (const InputError&) {
  return false;
}

void check_backup_target(const Config& config, const fs::path& file) {
  if (!fs::exists(config.database_file())) {
    throw InputError("{} holds no database, so there is nothing to back up; check --data",
                     config.data.string());
  }
  if (fs::is_directory(file)) throw InputError("{} is a folder; name a file", file.string());
  if (fs::exists(file) && !(fs::is_regular_file(file) && (fs::is_empty(file) || is_backup(file)))) {
    throw InputError("{} exists and is not a backup; choose another name", file.string());
  }
}

BackupContents unpack_backup(const fs::path& file, const fs::path& into) {
  open_user_file(file);
  try {
    const Bytes size = unpacked_size(file);
    if (const std::uintmax_t free = fs::space(into).available; std::cmp_greater(size, free)) {
      throw DiskFull("cannot restore {}: it holds {}, and the data folder's disk has {} free",
                     file.string(), format_bytes(size), format_bytes(static_cast<Bytes>(free)));
    }
    unpack_zip(file, into, {.size = unlimited, .files = std::numeric_limits<int>::max()});
    const fs::path database = into / "grader.db";
    if (!fs::is_regular_file(database) || fs::is_empty(database)) {
      throw InputError("it holds no grader.db");
    }
    return checked_contents(database);
  } catch (const DiskFull&) {
    throw;
  } catch (const std::system_error&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw InputError("cannot restore {}: {}", file.string(),
                     replaced(error.what(), (into / "").string(), "its "));
  }
}

void require_no_other_grader(const Config& config, const Workspace& ours) {
  for (const auto& entry : fs::directory_iterator(ours.path().parent_path())) {
    const std::string name = entry.path().filename().string();
    if (name == ours.name() || !ours.is_alive(name)) continue;
    throw InputError("process {} is at work on {}; let it end, then restore", split(name, '-')[0],
                     config.data.string());
  }
}

/// False if `from` has none of them.
bool move_parts(std::span<const char* const> parts, const fs::path& from, const fs::path& to) {
  bool moved = false;
  for (const char* part : parts) {
    if (!fs::exists(fs::symlink_status(from / part))) continue;
    fs::create_directory(to);
    fs::rename(from / part, to / part);
    moved = true;
  }
  if (moved) Fd::open(to, O_RDONLY).sync();
  return moved;
}

/// In the database that comes back, since the one in use is moved aside. This upgrades it.
void note_restore(const Config& config, const fs::path& backup, Restored& restored) try {
  Database database(config.database_file());
  // This may be a copy for a trial, whose old grades must not replace the platform's.
  for (Platform& platform : list_platforms(database)) {
    platform.paused = true;
    restored.paused_platforms.push_back(save_platform(database, platform).name);
  }
  add_audit_entry(database, std::nullopt, "data.restore",
                  harmless_line("restored the backup " + backup.string()));
} catch (const JudgeError& error) {
  log_warning("the backup is restored, but {}", error.what());
}

/// Whether the judge has the backup's settings and outside problems already, in their own places.
bool has_outside(const Config& config, const Workspace& workspace, const fs::path& backup) try {
  const TempFolder ours = workspace.new_folder();
  stage_outside(config, ours.path());
  return same_outside(ours.path(), backup);
} catch (const std::system_error&) {
  return false;
}

/// The daemon's config may be among what was lost.
Config settings_for_restore(const Config& given) try {
  return settings_of_judge(given);
} catch (const InputError&) {
  return given;
}

FileLock exclude_daemon(const Config& config) {
  try {
    return become_daemon(config);
  } catch (const InputError& error) {
    throw InputError("cannot restore: {}", error.what());
  }
}

}  // namespace

BackupContents write_backup(const Caller& caller, const fs::path& file) {
  require_operator(caller.actor);
  const Config config = settings_of_judge(caller.config());
  check_backup_target(config, file);
  // It holds every source and password hash.
  ::umask(0077);
  const Workspace workspace(config.data);
  const TempFolder staged = workspace.new_folder();
  // The database comes first, so that each problem it names is already there to be copied.
  Database::without_migrating(config.database_file()).copy_to(staged / "grader.db");
  BackupContents contents;
  try {
    contents = checked_contents(staged / "grader.db");
  } catch (const std::runtime_error& error) {
    if (is_lack_of_room(error)) throw;
    throw JudgeError("no backup was made: {}",
                     replaced(error.what(), staged.path().string(), config.data.string()));
  }
  contents.config = config.file;
  fs::create_directories(config.own_problems());
  const FileLock no_import = FileLock::take(config.own_problems(), FileLock::Mode::shared);
  for (const char* part : {"problems", "removed", "versions"}) {
    stage_links(config, config.data / part, staged / part);
  }
  stage_outside(config, staged.path());
  stage_uploads(config.uploads(), staged / "uploads");
  stage_seeds(config.data / "tests", staged / "tests");
  if (fs::exists(config.data / "seed")) fs::copy(config.data / "seed", staged / "seed");
  write_zip(staged.path(), file);
  Fd::open(fs::absolute(file).parent_path(), O_RDONLY).sync();
  return contents;
}

Restored restore_backup(const Caller& caller, const fs::path& file) {
  require_operator(caller.actor);
  const Config config = settings_for_restore(caller.config());
  const FileLock no_daemon = exclude_daemon(config);
  const Workspace workspace(config.data);
  const TempFolder staged = workspace.new_folder();
  Restored restored{unpack_backup(file, staged.path())};
  const bool brings_outside = fs::exists(staged / "config.yaml");
  restored.lacks_settings = !brings_outside && has_bundled_config(config);
  if (brings_outside) {
    const bool is_restored = config.file == config.restored_config();
    if (!is_restored && has_outside(config, workspace, staged.path())) {
      fs::remove(staged / "config.yaml");
    } else {
      restored.config = config.restored_config();
      if (!is_restored && !has_bundled_config(config)) restored.overriding_config = config.file;
    }
  }
  sync_tree(staged.path());
  require_no_other_grader(config, workspace);

  const std::string time = replaced(format_timestamp(caller.arrived_at), ":", "");
  const fs::path aside = config.data / fmt::format("before-restore-{}-{}", time, random_hex(2));
  if (move_parts(restored_parts, config.data, aside)) restored.set_aside = aside;
  if (brings_outside && move_parts(outside_parts, config.data, aside)) restored.set_aside = aside;
  if (brings_outside) move_parts(outside_parts, staged.path(), config.data);
  move_parts(restored_parts, staged.path(), config.data);
  note_restore(config, file, restored);
  return restored;
}

}  // namespace grader::app
