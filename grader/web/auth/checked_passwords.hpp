#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "app/people/accounts.hpp"
#include "base/digest.hpp"

namespace grader::web {

/// Remembers the password that each user last sent in Basic credentials, since a tool sends it with
/// every request and hashing it is slow. It keeps only keyed digests. Safe for several threads.
class CheckedPasswords {
 public:
  /// Call it only once the password has matched the user's hash.
  void add(const User& user, std::string_view password);

  /// Whether this password was added, and the user's hash has not changed since.
  bool has(const User& user, std::string_view password) const;

 private:
  std::string digest_of(const User& user, std::string_view password) const;

  const std::string key_ = random_hex(32);
  mutable std::mutex mutex_;
  std::map<PersonId, std::string> digests_;
};

}  // namespace grader::web
