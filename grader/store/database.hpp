#pragma once

#include <memory>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/fd.hpp"

namespace grader {

/// The disk has no room for a change, so none of it was stored: HTTP 507.
class DiskFull : public JudgeError {
  using JudgeError::JudgeError;
};

/// Whether it is a DiskFull, or the system's error for a full disk, a quota or a limit on a file.
bool is_lack_of_room(const std::exception& error);

/// SQLite has met a page that it cannot read. Trying again cannot help.
class DamagedDatabase : public ProblemError {
  using ProblemError::ProblemError;
};

/// What users are told of a damaged database, since they cannot restore it themselves.
inline constexpr const char* damaged_database_notice =
    "the judge's database is damaged, and its admin must restore it";

enum class Durability {
  durable,  ///< On disk when it is committed.
  lazy,     ///< Outlives the process, but a power cut may undo it.
};

/// One connection to grader.db, for one thread at a time. Any number of threads and processes may
/// each have their own.
class Database {
 public:
  /// Creates the file, or migrates one from an earlier release: that is logged, keeps a copy beside
  /// it, and is an InputError while another program has it open. One from a newer release is an
  /// InputError too, and is not touched.
  explicit Database(const fs::path& file, const Clock& clock = system_clock());
  ~Database();

  /// Opens a file in whichever released format it has, to be copied and checked.
  static Database without_migrating(const fs::path& file);

  /// Writes the database as it is at one instant to a new `file`, while others go on writing.
  void copy_to(const fs::path& file);

  /// Reads every page and reference. Throws InputError at the first that is damaged.
  void check_integrity();

  /// Whether any connection of this process to the file has thrown DamagedDatabase.
  bool is_known_damaged() const;

  bool in_transaction() const;

  /// Defined inside store/ alone, so that there is no SQL anywhere else.
  class Connection;
  Connection& connection() { return *connection_; }

 private:
  explicit Database(std::unique_ptr<Connection> connection);

  std::unique_ptr<Connection> connection_;
};

}  // namespace grader
