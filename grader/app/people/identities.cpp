#include "app/people/identities.hpp"

#include <string_view>

#include "app/audit.hpp"
#include "app/people/accounts.hpp"
#include "app/previews.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/contest.hpp"
#include "lms/enrolment.hpp"
#include "lms/names.hpp"
#include "store/assignments.hpp"
#include "store/class_accounts.hpp"
#include "store/contests.hpp"
#include "store/courses.hpp"
#include "store/identities.hpp"
#include "store/user_name.hpp"

namespace grader::app {
namespace {

AccountWork account_to_remove(const Caller& caller, PersonId person) {
  AccountWork work = work_of_account(caller, person);
  if (caller.actor.user && caller.actor.user->id == work.user.id) {
    throw InputError("only another admin can remove your account");
  }
  return work;
}

/// The address tells namesakes apart.
std::string with_address(const User& user) {
  return user.email.empty() ? user.name : fmt::format("{} ({})", user.name, user.email);
}

std::string typed_line(const std::string& text, std::string_view what) {
  return harmless_line(typed_text(text, what, 400));
}

/// Remembers the former names and address, so that a class list from before the change still finds
/// the account.
void remember_former(Database& database, const User& was, const User& is) {
  for (const auto field : {&User::name, &User::full_name, &User::email}) {
    if (was.*field == is.*field) continue;
    remember_lms_id(database, no_course, lms::former_id(was.*field), is.id);
  }
}

}  // namespace

std::string AccountWork::shown() const {
  return counted(submissions, "submission") +
         (courses > 0 ? " and " + counted(courses, "course membership") : "");
}

User rename_account(const Caller& caller, PersonId person, const NewNames& names) {
  User changed;
  atomically(caller, [&] {
    const User user = account_of(caller, person);
    const std::string user_name = checked_user_name(names.user.value_or(user.name));
    const std::string full_name =
        typed_line(names.full_name.value_or(user.full_name), "a full name");
    const std::string email = typed_line(names.email.value_or(user.email), "an e-mail address");
    if (!email.empty() && email.find('@') == std::string::npos) {
      throw InputError("\"{}\" is no e-mail address", email);
    }
    rename_user(caller.database(), user, user_name);
    save_identity(caller.database(), user.id, full_name, email);
    audit(caller, "user.rename",
          user_name == user.name ? "changed the full name or e-mail address of " + user_name
                                 : fmt::format("renamed {} to {}", user.name, user_name));
    changed = load_user(caller.database(), user_name);
    remember_former(caller.database(), user, changed);
  });
  return changed;
}

AccountWork work_of_account(const Caller& caller, PersonId person) {
  AccountWork work{account_of(caller, person)};
  work.submissions = count_submissions_of(caller.database(), work.user);
  work.courses = memberships_of(caller.database(), work.user.id).size();
  return work;
}

AccountWork merge_accounts(const Caller& caller, PersonId from, PersonId into) {
  AccountWork moved = account_to_remove(caller, from);
  const AccountWork kept = work_of_account(caller, into);
  if (from == into) throw InputError("name two different users");
  Stakes stakes{.question = fmt::format("Merge {0} into {1}? {1} has {2}, and gets the {3} of {0}, "
                                        "with their scores, extensions and "
                                        "marks. This cannot be undone.",
                                        with_address(moved.user), with_address(kept.user),
                                        kept.shown(), moved.shown())};
  stakes.people = {from, into};
  // The other's points by hand, last submission or sitting may count in place of better work.
  for (const Membership& membership : memberships_of(caller.database(), into)) {
    for (const Assignment& assignment :
         list_assignments(caller.database(), membership.course, from))
      stakes.events.push_back(assignment.ref());
  }
  previewed(caller, stakes, [&] {
    merge_users(caller.database(), account_of(caller, from), account_of(caller, into));
    remember_former(caller.database(), moved.user, account_of(caller, into));
    audit(caller, "user.merge",
          fmt::format("merged {} into {}, with {}", moved.user.name, kept.user.name,
                      counted(moved.submissions, "submission")));
  });
  return moved;
}

AccountWork delete_account(const Caller& caller, PersonId person) {
  AccountWork gone = account_to_remove(caller, person);
  Stakes stakes{
      .question = fmt::format(
          "Delete {}, with their {}? This cannot be undone; a disabled account keeps its scores.",
          with_address(gone.user), gone.shown())};
  stakes.people = {person};
  // Their team loses their work.
  for (const Participation& part : list_contests(caller.database(), person)) {
    if (part.team && !part.team->alone) stakes.events.push_back(part.contest.ref());
  }
  for (const Course& course : list_courses(caller.database())) {
    if (!load_member(caller.database(), course.id, person) &&
        !is_former_member(caller.database(), course.id, person))
      continue;
    for (const Assignment& assignment : list_assignments(caller.database(), course, person)) {
      if (!assignment.event.teams.empty()) stakes.events.push_back(assignment.ref());
    }
  }
  previewed(caller, stakes, [&] {
    delete_user(caller.database(), account_of(caller, person));
    audit(caller, "user.delete",
          fmt::format("deleted {}, with {}", gone.user.name,
                      counted(gone.submissions, "submission")));
  });
  return gone;
}

std::vector<User> accounts_like(const Caller& caller, const std::string& typed) {
  std::vector<User> users = all_accounts(caller);
  std::erase_if(users, [&](const User& user) {
    return !lms::name_answers(join({user.name, user.full_name, user.email}, " "), typed);
  });
  return users;
}

}  // namespace grader::app
