#include "web/auth/checked_passwords.hpp"

namespace grader::web {

void CheckedPasswords::add(const User& user, std::string_view password) {
  const std::scoped_lock lock(mutex_);
  digests_[user.id] = digest_of(user, password);
}

bool CheckedPasswords::has(const User& user, std::string_view password) const {
  const std::string digest = digest_of(user, password);
  const std::scoped_lock lock(mutex_);
  const auto found = digests_.find(user.id);
  return found != digests_.end() && found->second == digest;
}

std::string CheckedPasswords::digest_of(const User& user, std::string_view password) const {
  return Digest().add(key_).add(user.password ? user.password->text : "").add(password).hex();
}

}  // namespace grader::web
