#include "store/accounts.hpp"

#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/rows.hpp"
#include "store/user_name.hpp"

namespace grader {
namespace {

// The values of secrets.kind.
const std::string token_kind = "token";
const std::string session_kind = "session";
const std::string entry_kind = "entry";
const std::string first_admin_kind = "first-admin";

const std::string select_users =
    "SELECT id, name, admin, disabled, created_at, password_hash, full_name, email, "
    "  EXISTS (SELECT 1 FROM logins l WHERE l.user_id = users.id) FROM users ";

User user_from(Query& row) {
  User user;
  std::optional<std::string> hash;
  row.get(user.id, user.name, user.admin, user.disabled, user.created_at, hash, user.full_name,
          user.email, user.has_login);
  if (hash) user.password = {*hash};
  return user;
}

/// Secrets are random and long, so a fast digest hides them as well as a slow one.
std::string secret_digest(std::string_view secret) {
  return Digest().add(secret).hex();
}

std::string add_secret(Connection& db, const std::string& kind, std::optional<PersonId> user,
                       std::optional<Timestamp> expires_at = {}, const std::string& prefix = "") {
  std::string secret = prefix + random_hex(24);
  db.run("INSERT INTO secrets VALUES (?, ?, ?, ?)", secret_digest(secret), kind, user, expires_at);
  return secret;
}

void drop_secrets(Connection& db, const std::string& kind, std::optional<PersonId> user) {
  db.run("DELETE FROM secrets WHERE user_id IS ? AND kind = ?", user, kind);
}

std::optional<User> user_of_secret(Connection& db, const std::string& kind,
                                   std::string_view secret) {
  static const std::string sql =
      select_users +
      "JOIN secrets ON user_id = id "
      "WHERE digest = ? AND kind = ? AND (expires_at <= ?) IS NOT 1 AND NOT disabled";
  Query row = db.query(sql, secret_digest(secret), kind, db.now());
  return row.next() ? std::optional(user_from(row)) : std::nullopt;
}

/// Runs `change` on the user's id in one durable transaction.
void change_user(Database& database, PersonId user, const auto& change) {
  Transaction transaction(database.connection(), Durability::durable);
  change(database.connection(), load_user(database, user).id);
  transaction.commit();
}

bool has_admin(Connection& db) {
  return db.exists("SELECT 1 FROM users WHERE admin AND NOT disabled");
}

}  // namespace

std::optional<PersonId> user_id_of(Connection& db, std::string_view name) {
  return db.value<PersonId>("SELECT id FROM users WHERE name_key = ?", user_name_key(name));
}

PersonId find_or_make_user(Connection& db, std::string_view name) {
  if (const auto id = user_id_of(db, name)) return *id;
  return PersonId{
      db.insert("INSERT INTO users (id, name, name_key, created_at) VALUES (?, ?, ?, ?)",
                next_id(db, "users"), checked_user_name(name), user_name_key(name), db.now())};
}

User insert_user(Database& database, const NewUser& user) {
  Connection& db = database.connection();
  const auto existing = find_user(database, user.name);
  if (existing && (existing->password || existing->has_login || !user.adopt)) {
    throw InputError("the user \"{}\" exists already", existing->name);
  }
  db.run("UPDATE users SET password_hash = ?, admin = admin OR ? WHERE id = ?", user.password.text,
         user.admin, find_or_make_user(db, user.name));
  if (user.admin) drop_secrets(db, first_admin_kind, std::nullopt);
  return load_user(database, user.name);
}

std::optional<User> find_user(Database& database, std::string_view name) {
  Query row = database.connection().query(select_users + "WHERE name_key = ?", user_name_key(name));
  return row.next() ? std::optional(user_from(row)) : std::nullopt;
}

User load_user(Database& database, std::string_view name) {
  if (auto user = find_user(database, name)) return std::move(*user);
  std::vector<std::string> names;
  for (User& user : list_users(database)) names.push_back(std::move(user.name));
  const std::string shown = harmless_line(preview(name, 200));
  throw NotFound("there is no user \"{}\"{}", shown, suggestion(shown, names));
}

User load_user(Database& database, PersonId id) {
  Query row = database.connection().query(select_users + "WHERE id = ?", id);
  if (!row.next()) throw NotFound("that account has been deleted or merged");
  return user_from(row);
}

PersonId find_or_add_user(Database& database, std::string_view name) {
  Transaction transaction(database.connection(), Durability::durable);
  const PersonId id = find_or_make_user(database.connection(), name);
  transaction.commit();
  return id;
}

std::vector<User> list_users(Database& database) {
  Query rows =
      database.connection().query(select_users + "WHERE stand_in_for IS NULL ORDER BY name_key");
  std::vector<User> users;
  while (rows.next()) users.push_back(user_from(rows));
  return users;
}

User add_user(Database& database, const NewUser& user) {
  Transaction transaction(database.connection(), Durability::durable);
  User added = insert_user(database, user);
  transaction.commit();
  return added;
}

void set_password(Database& database, PersonId user, const PasswordHash& password) {
  change_user(database, user, [&](Connection& db, PersonId id) {
    db.run("UPDATE users SET password_hash = ? WHERE id = ?", password.text, id);
    drop_secrets(db, session_kind, id);
    drop_secrets(db, token_kind, id);
  });
}

void set_admin(Database& database, PersonId user, bool admin) {
  change_user(database, user, [&](Connection& db, PersonId id) {
    db.run("UPDATE users SET admin = ? WHERE id = ?", admin, id);
    if (admin) drop_secrets(db, first_admin_kind, std::nullopt);
  });
}

void set_disabled(Database& database, PersonId user, bool disabled) {
  change_user(database, user, [&](Connection& db, PersonId id) {
    db.run("UPDATE users SET disabled = ? WHERE id = ?", disabled, id);
    if (disabled) drop_secrets(db, session_kind, id);
  });
}

std::string issue_token(Database& database, PersonId user) {
  std::string token;
  change_user(database, user, [&](Connection& db, PersonId id) {
    drop_secrets(db, token_kind, id);
    token = add_secret(db, token_kind, id);
  });
  return token;
}

void revoke_token(Database& database, PersonId user) {
  change_user(database, user,
              [](Connection& db, PersonId id) { drop_secrets(db, token_kind, id); });
}

std::set<PersonId> users_with_tokens(Database& database) {
  const auto ids = database.connection().values<PersonId>(
      "SELECT user_id FROM secrets WHERE kind = ?", token_kind);
  return {ids.begin(), ids.end()};
}

std::optional<User> user_of_token(Database& database, std::string_view token) {
  return user_of_secret(database.connection(), token_kind, token);
}

std::string start_session(Database& database, const User& user, Duration lifetime,
                          const std::string& prefix) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::lazy);
  const User current = load_user(database, user.id);
  if (current.disabled) throw InputError("this account is disabled; ask an admin");
  if (current.password.value_or(PasswordHash{}).text !=
      user.password.value_or(PasswordHash{}).text) {
    throw InputError("the password has just been changed; log in again");
  }
  db.run("DELETE FROM secrets WHERE user_id = ? AND expires_at <= ?", current.id, db.now());
  std::string session =
      add_secret(db, session_kind, current.id,
                 std::chrono::floor<Timestamp::duration>(db.now() + lifetime), prefix);
  transaction.commit();
  return session;
}

std::string issue_entry_secret(Database& database, PersonId user, Duration lifetime) {
  std::string secret;
  change_user(database, user, [&](Connection& db, PersonId id) {
    drop_secrets(db, entry_kind, id);
    secret = add_secret(db, entry_kind, id,
                        std::chrono::floor<Timestamp::duration>(db.now() + lifetime));
  });
  return secret;
}

std::optional<User> user_of_entry_secret(Database& database, std::string_view secret, bool use_up) {
  Connection& db = database.connection();
  if (!use_up) return user_of_secret(db, entry_kind, secret);
  Transaction transaction(db, Durability::durable);
  std::optional<User> user = user_of_secret(db, entry_kind, secret);
  if (user) drop_secrets(db, entry_kind, user->id);
  transaction.commit();
  return user;
}

std::optional<User> user_of_session(Database& database, std::string_view session) {
  return user_of_secret(database.connection(), session_kind, session);
}

void end_session(Database& database, std::string_view session) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("DELETE FROM secrets WHERE digest = ? AND kind = ?", secret_digest(session), session_kind);
  transaction.commit();
}

std::optional<std::string> issue_first_admin_secret(Database& database) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  if (has_admin(db)) return std::nullopt;
  drop_secrets(db, first_admin_kind, std::nullopt);
  std::string secret = add_secret(db, first_admin_kind, std::nullopt);
  transaction.commit();
  return secret;
}

bool is_first_admin_secret(Database& database, std::string_view secret) {
  Connection& db = database.connection();
  return db.exists("SELECT 1 FROM secrets WHERE digest = ? AND kind = ?", secret_digest(secret),
                   first_admin_kind) &&
         !has_admin(db);
}

User add_first_admin(Database& database, std::string_view secret, const std::string& name,
                     const PasswordHash& password) {
  Transaction transaction(database.connection(), Durability::durable);
  if (!is_first_admin_secret(database, secret)) {
    throw NotFound("this link has been used, or a later start of the daemon printed a new one");
  }
  User admin =
      insert_user(database, {.name = name, .password = password, .admin = true, .adopt = true});
  transaction.commit();
  return admin;
}

}  // namespace grader
