#include "lms/self_described.hpp"

#include <algorithm>
#include <array>

#include "lms/names.hpp"

namespace grader::lms {
namespace {

bool is_same_text(const std::string& listed, const std::string& known) {
  return !listed.empty() && caseless(listed) == caseless(known);
}

}  // namespace

Roster::Found self_described_like(const Identity& person, const Roster& roster) {
  Roster::Found like;
  const auto add = [&](const Roster::Found& found, const auto& is_likely) {
    for (const Account* account : found) {
      if (account->is_self_described && std::ranges::count(like, account) == 0 &&
          is_likely(*account))
        like.push_back(account);
    }
  };
  // People have several addresses, so another one counts only against a stranger.
  const auto may_have_address = [&](const Account& account) {
    return account.is_member || account.has_left || !emails_differ(person, account);
  };
  add(roster.with_email(person.email), [](const Account&) { return true; });
  add(roster.spelled_like(person.name), may_have_address);
  add(roster.with_user_name(person.login), [&](const Account& account) {
    return may_have_address(account) || names_overlap(person.name, account.full_name);
  });
  return like;
}

bool is_shown_to_own(const Identity& person, const Account& account) {
  const bool has_address = is_same_text(person.email, account.email);
  if (has_address && account.email_is_verified) return true;
  if (!account.is_member && !account.has_left) return false;
  const std::string letters = letters_of(person.name);
  const bool has_name =
      !letters.empty() && (is_same_text(person.name, account.user) ||
                           std::ranges::count(spellings_of(account.name()), letters) > 0 ||
                           names_agree(person.name, account.name()));
  const std::array agreeing{has_name, has_address, is_same_text(person.login, account.user)};
  const std::array missing{person.name.empty(), person.email.empty(), person.login.empty(),
                           person.id.empty()};
  // A row that says just one thing adds nothing to a member that could be someone else's.
  const auto needed = std::ranges::count(missing, false) == 1 ? 1 : 2;
  return std::ranges::count(agreeing, true) >= needed;
}

}  // namespace grader::lms
