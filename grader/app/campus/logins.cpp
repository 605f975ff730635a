#include "app/campus/logins.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/people/sessions.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/names.hpp"
#include "store/class_accounts.hpp"
#include "store/identities.hpp"
#include "store/user_name.hpp"

namespace grader::app {
namespace {

Login login_to_store(const Outsider& outsider) {
  if (outsider.login.subject.empty() || outsider.login.subject.size() > 255) {
    throw InputError("the issuer gave no subject of 1 to 255 bytes to know this person by");
  }
  return {outsider.login.issuer, outsider.login.subject,
          outsider.email_is_verified ? outsider.email : ""};
}

bool is_same_address(const std::string& one, const std::string& other) {
  return !one.empty() && lowercase(one) == lowercase(other);
}

/// Every login that the account has must vouch for the address too. Otherwise someone could prepare
/// an account with another's address, and stay in it.
bool has_verified_address(const User& user, const std::vector<Login>& logins,
                          const Outsider& outsider) {
  return outsider.email_is_verified && is_same_address(user.email, outsider.email) &&
         std::ranges::all_of(logins, [&](const Login& login) {
           return is_same_address(login.verified_email, outsider.email);
         });
}

Recognition recognise_one(Database& database, const Outsider& outsider) {
  if (const auto person = person_of_login(database, outsider.login)) {
    return {load_user(database, *person)};
  }
  std::set<PersonId> candidates;
  const auto add = [&](const std::vector<PersonId>& people) {
    candidates.insert(people.begin(), people.end());
  };
  for (const std::string& id : outsider.fixed_ids)
    add(members_with_id(database, outsider.course, id));
  const std::set<PersonId> by_fixed_id = std::exchange(candidates, {});
  add(members_with_id(database, outsider.course, outsider.student_number));
  const std::set<PersonId> by_number = candidates;
  add({by_fixed_id.begin(), by_fixed_id.end()});
  add(people_with_email(database, outsider.email));
  add(people_called(database, outsider.user_name));
  add(people_called(database, outsider.full_name));

  Recognition found;
  std::vector<User> proven;
  for (const PersonId person : candidates) {
    const std::vector<Login> logins = logins_of(database, person);
    // The issuer knows that account's owner as someone else.
    if (std::ranges::count(logins, outsider.login.issuer, &Login::issuer) > 0) continue;
    const User& user = found.alike.emplace_back(load_user(database, person));
    // Ids from two systems can be equal by chance, so a name or an address must agree.
    const bool has_address = is_same_address(user.email, outsider.email);
    const bool has_name = !outsider.full_name.empty() && !user.full_name.empty() &&
                          (user.email.empty() || outsider.email.empty()) &&
                          lms::names_agree(outsider.full_name, user.full_name);
    const bool is_listed = by_fixed_id.contains(person) ? has_address || has_name
                                                        : by_number.contains(person) && has_address;
    if ((is_listed && logins.empty() && is_only_of_course(database, outsider.course, person)) ||
        (!user.admin && has_verified_address(user, logins, outsider))) {
      proven.push_back(user);
    }
  }
  if (proven.size() == 1) return {proven[0]};
  return found;
}

/// The name leaves room for a number at its end.
std::string name_part(const std::string& text) {
  return join(words_of(harmless_line(preview(text, 90))), " ");
}

std::string free_user_name(Database& database, const Outsider& outsider) {
  std::string base = "user";
  for (const std::string& wish : {outsider.email.substr(0, outsider.email.find('@')),
                                  outsider.full_name, outsider.user_name}) {
    if (!user_name_key(name_part(wish)).empty()) base = name_part(wish);
  }
  std::string name = base;
  for (int number = 2; find_user(database, name); ++number) {
    name = fmt::format("{}{}{}", base, is_plain_name(base) ? '-' : ' ', number);
  }
  return name;
}

User add_outsider(Database& database, const Outsider& outsider) {
  const PersonId person = add_listed_user(database, free_user_name(database, outsider), no_course);
  save_identity(database, person, harmless_line(preview(outsider.full_name, 400)),
                harmless_line(preview(outsider.email, 400)));
  mark_self_described(database, person);
  add_login(database, login_to_store(outsider), person, false);
  return load_user(database, person);
}

void record_link(const Caller& caller, const User& user, const Outsider& outsider) {
  audit(caller, "user.link",
        fmt::format("linked {} to the subject {} of {}", user.name,
                    harmless_line(outsider.login.subject), harmless_line(outsider.login.issuer)));
}

/// Whether `outsider` has an account with no password and no work, as a roster makes them, and
/// `user` has their name or address, or is claimed by them. Someone who can log in to both may join
/// them.
bool has_unused_double(Database& database, const Outsider& outsider, const User& user) {
  const std::optional<PersonId> holder = person_of_login(database, outsider.login);
  if (!holder || holder == user.id) return false;
  const User other = load_user(database, *holder);
  const bool is_alike =
      outsider.claims_account || is_same_address(user.email, outsider.email) ||
      std::ranges::count(people_called(database, outsider.full_name), user.id) > 0 ||
      std::ranges::count(people_called(database, outsider.user_name), user.id) > 0;
  return is_alike && !other.admin && !other.disabled && !other.password &&
         logins_of(database, other.id).size() == 1 && count_submissions_of(database, other) == 0;
}

}  // namespace

std::vector<Recognition> recognise(Database& database, const std::vector<Outsider>& people) {
  std::vector<Recognition> found;
  found.reserve(people.size());
  std::map<PersonId, std::set<std::string>> claims;
  for (const Outsider& outsider : people) {
    const Recognition& one = found.emplace_back(recognise_one(database, outsider));
    if (one.account) claims[one.account->id].insert(outsider.login.subject);
  }
  for (std::size_t i = 0; i < people.size(); ++i) {
    const std::optional<User> account = found[i].account;
    if (account && claims[account->id].size() > 1 && !person_of_login(database, people[i].login)) {
      found[i] = {.alike = {*account}};
    }
  }
  return found;
}

std::vector<Recognition> settle_accounts(const Caller& caller, const std::vector<Outsider>& people,
                                         IfAlike if_alike) {
  Database& database = caller.database();
  const auto is_known = [&](const Outsider& one) {
    return person_of_login(database, one.login).has_value();
  };
  if (std::ranges::all_of(people, is_known)) return recognise(database, people);
  std::vector<Recognition> found;
  atomically(caller, [&] {
    found = recognise(database, people);
    for (std::size_t i = 0; i < people.size(); ++i) {
      const std::optional<User>& account = found[i].account;
      if (is_known(people[i])) {
        found[i] = recognise_one(database, people[i]);
      } else if (account) {
        add_login(database, login_to_store(people[i]), account->id, true);
        record_link({caller.backend, {account}, caller.arrived_at}, *account, people[i]);
      } else if (found[i].alike.empty() || if_alike == IfAlike::make_account) {
        found[i] = {add_outsider(database, people[i])};
      }
    }
  });
  return found;
}

bool could_link_own(const Caller& caller, const Outsider& outsider) {
  return caller.actor.user &&
         std::ranges::count(logins_of(caller.database(), person_of(caller.actor)),
                            outsider.login.issuer, &Login::issuer) == 0;
}

bool settle_arrival(const Caller& caller, const Outsider& outsider) {
  if (outsider.claims_account) return false;
  if (could_link_own(caller, outsider) &&
      (!person_of_login(caller.database(), outsider.login) ||
       has_unused_double(caller.database(), outsider, require_user(caller.actor)))) {
    return false;
  }
  return settle_accounts(caller, {outsider}, IfAlike::leave_undecided).at(0).account.has_value();
}

void link_login(const Caller& caller, PersonId person, const Outsider& outsider) {
  Database& database = caller.database();
  const bool is_own = person_of(caller.actor) == person;
  atomically(caller, [&] {
    const User user = load_user(database, person);
    if (is_own) {
      require_own_rights(caller);
    } else if (!is_admin(caller.actor)) {
      course_for(caller, outsider.course, &EventCapabilities::change);
      if (!is_only_of_course(database, outsider.course, person) ||
          !logins_of(database, person).empty()) {
        throw Forbidden(
            "that account is not this course's alone, so only its owner or an admin can link it");
      }
    }
    const std::optional<PersonId> holder = person_of_login(database, outsider.login);
    if (holder == person) return;
    if (!holder) {
      add_login(database, login_to_store(outsider), person, !is_own);
    } else if (is_own && has_unused_double(database, outsider, user)) {
      const User unused = load_user(database, *holder);
      merge_users(database, unused, user);
      audit(caller, "user.merge",
            fmt::format("merged {}, which had no submissions, into {}", unused.name, user.name));
    } else {
      throw InputError("that log-in has another account here; an admin can merge the two");
    }
    record_link(caller, user, outsider);
  });
}

std::vector<Login> logins_for(const Caller& caller, PersonId person) {
  if (person_of(caller.actor) != person) require_admin(caller.actor);
  return logins_of(caller.database(), person);
}

User unlink_logins(const Caller& caller, PersonId person) {
  User user = account_of(caller, person);
  if (person_of(caller.actor) == person)
    throw InputError("only another admin can unlink your account");
  atomically(caller, [&] {
    if (logins_of(caller.database(), person).empty()) {
      throw InputError("{} has no campus or LMS log-in", user.name);
    }
    delete_logins(caller.database(), person);
    audit(caller, "user.unlink", "unlinked the campus and LMS log-ins of " + user.name);
  });
  return user;
}

Credential new_entry_secret(const Caller& caller, PersonId person) {
  require_operator(caller.actor);
  Credential made{load_user(caller.database(), person)};
  if (made.user.disabled) throw InputError("{} is disabled; enable them first", made.user.name);
  atomically(caller, [&] {
    made.secret = issue_entry_secret(caller.database(), person, std::chrono::minutes(15));
    audit(caller, "user.login", "made a link that logs in " + made.user.name);
  });
  return made;
}

User user_of_entry(const Caller& caller, const std::string& secret, bool use_up) {
  if (auto user = user_of_entry_secret(caller.database(), secret, use_up)) return std::move(*user);
  throw NotFound("this link is used up or out of date; whoever runs the judge can make a new one");
}

Entry enter(const Caller& caller, const Login& login, Entrance entrance) {
  const bool ended_password = end_listed_password(caller.database(), login);
  const User user =
      load_user(caller.database(), person_of_login(caller.database(), login).value_or(PersonId{}));
  return {entrance == Entrance::launch ? log_in_as_ordinary(caller, user) : log_in(caller, user),
          ended_password};
}

}  // namespace grader::app
