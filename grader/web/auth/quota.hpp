#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace grader::web {

/// How many of something each key holds at once. Safe for several threads.
class Quota {
 public:
  /// A ticket counts against its key until its last copy is dropped.
  using Ticket = std::shared_ptr<void>;

  explicit Quota(int each) : each_(each) {}

  /// Null if the key has its share already.
  Ticket take(const std::string& key);
  int total();

 private:
  int each_;
  std::mutex mutex_;
  std::map<std::string, int> held_;
};

}  // namespace grader::web
