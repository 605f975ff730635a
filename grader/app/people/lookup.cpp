// Finding accounts. accounts.cpp changes them.

#include "app/people/accounts.hpp"
#include "app/permissions.hpp"
#include "base/unicode.hpp"

namespace grader::app {

std::vector<User> all_accounts(const Caller& caller) {
  require_admin(caller.actor);
  return list_users(caller.database());
}

std::set<PersonId> accounts_with_tokens(const Caller& caller) {
  require_admin(caller.actor);
  return users_with_tokens(caller.database());
}

User account_of(const Caller& caller, const std::string& name) {
  require_admin(caller.actor);
  return load_user(caller.database(), name);
}

User account_of(const Caller& caller, PersonId person) {
  require_admin(caller.actor);
  return load_user(caller.database(), person);
}

PersonId person_named(const Caller& caller, const std::string& name) {
  if (is_admin(caller.actor)) return account_of(caller, name).id;
  if (const auto user = find_user(caller.database(), name)) return user->id;
  throw NotFound("there is no user \"{}\"", harmless_line(preview(name, 200)));
}

PersonId person_or_nobody(const Caller& caller, const std::string& name) {
  return find_user(caller.database(), name).value_or(User{}).id;
}

}  // namespace grader::app
