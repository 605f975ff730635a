#include "app/people/sessions.hpp"

#include "app/audit.hpp"
#include "app/permissions.hpp"
#include "base/digest.hpp"
#include "base/log.hpp"
#include "store/passwords.hpp"

namespace grader::app {
namespace {

constexpr const char* ordinary_prefix = "ordinary-";

void require_passwords(const Caller& caller) {
  if (!caller.config().login.passwords) throw Forbidden("passwords are turned off on this site");
}

}  // namespace

Actor actor_of_token(Backend& backend, std::string_view token) {
  return {user_of_token(backend.database(), token)};
}

Actor actor_of_session(Backend& backend, std::string_view session) {
  Actor actor{user_of_session(backend.database(), session)};
  if (actor.user && session.starts_with(ordinary_prefix)) actor.user->admin = false;
  return actor;
}

Actor as_they_are_now(Backend& backend, const Actor& actor) {
  if (!actor.user) return actor;
  std::optional<User> user = find_user(backend.database(), actor.user->name);
  if (user && !actor.user->admin) user->admin = false;
  return user && user->id == actor.user->id && !user->disabled ? Actor{std::move(user)} : Actor{};
}

User check_password(const Caller& caller, const std::string& name, const std::string& password,
                    const std::string& address, UnknownName unknown,
                    const std::function<bool(const User&)>& has_matched) {
  require_passwords(caller);
  const std::optional<User> user = find_user(caller.database(), name);
  if (user && has_matched && has_matched(*user)) return *user;
  const Mismatch mismatch =
      unknown == UnknownName::just_as_slow ? Mismatch::always_slow : Mismatch::quick;
  if (password_matches(user ? user->password : std::nullopt, password, mismatch) && user)
    return *user;
  // A name that is nobody's may be a password in the wrong field.
  log_info("a wrong password for {} from {}", user ? user->name : "an unknown name", address);
  throw Forbidden("the name or the password is wrong");
}

bool is_beyond_guessing(std::string_view password) {
  return has_generated_form(password);
}

std::string browser_mark(const User& user) {
  // The hash has a random salt, which makes it a secret to anyone without the database.
  return user.password
             ? Digest().add("browser").add(number_of(user.id)).add(user.password->text).hex()
             : "";
}

bool is_browser_mark(const Caller& caller, const std::string& name, const std::string& mark) {
  if (mark.empty()) return false;
  const std::optional<User> user = find_user(caller.database(), name);
  // Digests are compared, so that the time tells nothing of the mark.
  return user && Digest().add(browser_mark(*user)).hex() == Digest().add(mark).hex();
}

std::string log_in(const Caller& caller, const User& user) {
  return start_session(caller.database(), user, session_lifetime);
}

std::string log_in_as_ordinary(const Caller& caller, const User& user) {
  return start_session(caller.database(), user, session_lifetime, ordinary_prefix);
}

void require_own_rights(const Caller& caller) {
  if (is_admin(caller.actor) || !load_user(caller.database(), person_of(caller.actor)).admin)
    return;
  throw Forbidden(
      "an admin cannot do this after coming from a learning platform; log out, and log in here");
}

void log_out(const Caller& caller, std::string_view session) {
  end_session(caller.database(), session);
}

User change_own_password(const Caller& caller, const std::string& password) {
  const PersonId person = require_user(caller.actor).id;
  require_passwords(caller);
  require_own_rights(caller);
  const PasswordHash hash = hash_password(password);
  atomically(caller, [&] {
    set_password(caller.database(), person, hash);
    if (is_admin(caller.actor)) audit(caller, "user.password", "changed their own password");
  });
  return load_user(caller.database(), person);
}

void require_registration(const Caller& caller) {
  require_passwords(caller);
  if (!caller.config().server.registration) throw Forbidden("only an admin makes accounts here");
}

User register_account(const Caller& caller, const std::string& name, const std::string& password) {
  require_registration(caller);
  return add_user(caller.database(), {name, hash_password(password)});
}

std::optional<std::string> new_setup_secret(Backend& backend) {
  return issue_first_admin_secret(backend.database());
}

void require_setup_secret(const Caller& caller, std::string_view secret) {
  if (is_first_admin_secret(caller.database(), secret)) return;
  throw NotFound(
      "this link is used up or out of date; while there is no admin, each start of the daemon "
      "prints a new one");
}

User set_up_first_admin(const Caller& caller, std::string_view secret, const std::string& name,
                        const std::string& password) {
  const PasswordHash hash = hash_password(password);
  User admin;
  atomically(caller, [&] {
    admin = add_first_admin(caller.database(), secret, name, hash);
    audit({caller.backend, {admin}, caller.arrived_at}, "user.setup", "became the first admin");
  });
  return admin;
}

}  // namespace grader::app
