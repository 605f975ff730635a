#pragma once

#include <memory>

#include "base/fd.hpp"

namespace grader {

/// One connection to grader.db, for one thread at a time. Any number of threads and processes may
/// each have their own.
class Database {
 public:
  /// Creates or migrates the file. One from a newer version is an InputError, and is not touched.
  explicit Database(const fs::path& file);
  ~Database();

  /// Defined inside store/ alone, so that there is no SQL anywhere else.
  class Connection;
  Connection& connection() { return *connection_; }

 private:
  std::unique_ptr<Connection> connection_;
};

}  // namespace grader
