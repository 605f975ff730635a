#include "app/people/accounts.hpp"

#include "app/audit.hpp"
#include "app/people/sessions.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "store/passwords.hpp"
#include "store/user_name.hpp"

namespace grader::app {
namespace {

/// `description` has a {} for the user's name.
User change_account(const Caller& caller, PersonId person, std::string_view action,
                    std::string_view description, const auto& change) {
  const User user = account_of(caller, person);
  if (caller.actor.user && caller.actor.user->id == user.id) {
    throw InputError("only another admin can change your account here");
  }
  atomically(caller, [&] {
    change(caller.database());
    audit(caller, action, replaced(description, "{}", user.name));
  });
  return load_user(caller.database(), person);
}

}  // namespace

Credential add_account(const Caller& caller, const std::string& name, bool admin) {
  require_admin(caller.actor);
  const GeneratedPassword password = generate_password();
  const NewUser account{checked_user_name(name), password.hash, admin, true};
  User user;
  atomically(caller, [&] {
    user = add_user(caller.database(), account);
    audit(caller, "user.add",
          fmt::format("added the {} {}", user.admin ? "admin" : "user", user.name));
  });
  return {user, password.text};
}

Credential reset_password(const Caller& caller, PersonId person) {
  require_admin(caller.actor);
  const GeneratedPassword password = generate_password();
  const auto reset = [&](Database& database) { set_password(database, person, password.hash); };
  return {change_account(caller, person, "user.password", "reset the password of {}", reset),
          password.text};
}

Credential renew_token(const Caller& caller, PersonId person) {
  if (person_of(caller.actor) != person) require_operator(caller.actor);
  require_own_rights(caller);
  Credential made{load_user(caller.database(), person)};
  atomically(caller, [&] {
    made.secret = issue_token(caller.database(), person);
    if (is_admin(caller.actor))
      audit(caller, "user.token", "made an API token for " + made.user.name);
  });
  return made;
}

User revoke_token(const Caller& caller, PersonId person) {
  if (person_of(caller.actor) != person) require_operator(caller.actor);
  grader::revoke_token(caller.database(), person);
  return load_user(caller.database(), person);
}

User set_role(const Caller& caller, PersonId person, bool admin) {
  return change_account(caller, person, admin ? "user.promote" : "user.demote",
                        admin ? "made {} an admin" : "made {} an ordinary user",
                        [&](Database& database) { set_admin(database, person, admin); });
}

User set_enabled(const Caller& caller, PersonId person, bool enabled) {
  return change_account(caller, person, enabled ? "user.enable" : "user.disable",
                        enabled ? "enabled {}" : "disabled {}",
                        [&](Database& database) { set_disabled(database, person, !enabled); });
}

}  // namespace grader::app
