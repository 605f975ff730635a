#include "lms/account_search.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/names.hpp"
#include "lms/self_described.hpp"

namespace grader::lms {
namespace {

using Taken = std::set<const Account*>;
using NameSearch = std::function<Finding(const ListedPerson&, const Taken&)>;

Roster::Found only(Roster::Found found, const auto& wanted) {
  std::erase_if(found, [&](const Account* account) { return !wanted(*account); });
  return found;
}

Finding finding_of(const Roster::Found& found, const std::string& what) {
  if (found.size() == 1) return {found[0], "the same " + what};
  return {nullptr, fmt::format("{} could have this {}", user_names(found), what), true};
}

/// A spreadsheet makes 417 of 00417.
std::string unpadded(const std::string& id) {
  const bool is_number = id.find_first_not_of("0123456789") == std::string::npos;
  return is_number ? id.substr(std::min(id.find_first_not_of('0'), id.size() - 1)) : id;
}

/// What `find` gives for `id`, or else for the same number with more or fewer zeros before it.
Roster::Found however_padded(const std::string& id, const auto& find) {
  constexpr std::size_t longest_id = 20;
  Roster::Found found = find(id);
  if (!found.empty() || !whole_number(id)) return found;
  for (std::string other = unpadded(id); other.size() <= longest_id; other.insert(0, "0")) {
    for (const Account* account : find(other)) {
      if (std::ranges::count(found, account) == 0) found.push_back(account);
    }
  }
  return found;
}

Roster::Found with_padded_id(const Roster& roster, const std::string& id) {
  return however_padded(id, [&](const std::string& padded) { return roster.with_any_id(padded); });
}

bool is_someone_else(const Identity& person, const Account& account) {
  return emails_differ(person, account) || (!person.id.empty() && !account.lms_id.empty() &&
                                            unpadded(person.id) != unpadded(account.lms_id));
}

bool is_of_course(const Account& account) {
  return account.is_member || account.has_left;
}

/// Whether the account has the row's name or once had it, or either has none.
bool name_agrees(const Identity& person, const Account& account) {
  const std::vector<std::string> spellings = spellings_of(account.name());
  return person.name.empty() || account.full_name.empty() ||
         std::ranges::count(spellings, letters_of(person.name)) > 0 ||
         std::ranges::count(account.other_ids, former_id(person.name)) > 0;
}

/// By a login or an address from before a rename or a merge, or by a login that a spreadsheet has
/// changed. Either may have gone to someone else, so the name must agree.
Finding find_by_former_id(const ListedPerson& person, const Roster& roster) {
  const auto agrees = [&](const Account& account) { return name_agrees(person, account); };
  const auto by_email = only(roster.with_other_id(former_id(person.email)), agrees);
  if (!by_email.empty()) return finding_of(by_email, "e-mail address, as it was");
  const auto by_login = only(
      however_padded(person.login,
                     [&](const std::string& login) {
                       const auto found = roster.with_user_name(login);
                       return found.empty() ? roster.with_other_id(former_id(login)) : found;
                     }),
      [&](const Account& account) { return agrees(account) && !is_someone_else(person, account); });
  return by_login.empty() ? Finding{} : finding_of(by_login, "user name, as it was");
}

Finding find_by_former_name(const ListedPerson& person, const Roster& roster, bool in_course) {
  const auto found =
      only(roster.with_other_id(former_id(person.user_name)), [&](const Account& account) {
        return (account.is_member || !in_course) && !is_someone_else(person, account);
      });
  if (found.empty() || !person.login.empty()) return {};
  Finding finding = finding_of(found, "name, as it was");
  finding.by_former_name = caseless(found[0]->name()) != caseless(person.user_name);
  return finding;
}

Finding find_in_course_by_id(const ListedPerson& person, const Roster& roster) {
  const auto by_id = with_padded_id(roster, person.id);
  auto by_email = roster.with_email(person.email);
  if (const auto members = only(by_email, std::mem_fn(&Account::is_member)); !members.empty()) {
    by_email = members;
  }
  if (!by_id.empty() && (by_email.empty() || !by_email[0]->is_member)) {
    const Account& account = *by_id[0];
    const bool unnamed = person.name.ends_with(person.id) || account.full_name.ends_with(person.id);
    const bool is_respelled = names_overlap(person.name, account.full_name) &&
                              only(roster.spelled_like(person.name), is_of_course).empty();
    if (unnamed || name_agrees(person, account) || is_respelled) return finding_of(by_id, "LMS id");
    return {nullptr, fmt::format("in this course, its id is that of {}", account.user), true};
  }
  if (!by_email.empty()) return finding_of(by_email, "e-mail address");
  // A login that is not the account's own may since have gone to someone else.
  const auto listed = only(roster.with_other_id(login_id(person.login)), [&](auto& account) {
    return name_agrees(person, account) || names_overlap(person.name, account.full_name);
  });
  for (const auto& found : {listed, roster.with_user_name(person.login)}) {
    if (!found.empty() && !is_someone_else(person, *found[0]))
      return finding_of(found, "user name");
  }
  return find_by_former_id(person, roster);
}

/// Those of the course whom the row could name, if its id and login say nothing.
Roster::Found namesakes_in_course(const ListedPerson& person, const Roster& roster) {
  auto found = roster.spelled_like(person.name);
  if (found.empty()) found = roster.with_other_id(former_id(person.name));
  return only(found, [&](const Account& account) {
    return is_of_course(account) && !emails_differ(person, account);
  });
}

Finding find_in_course_by_name(const ListedPerson& person, const Roster& roster,
                               SameName same_name) {
  const std::string& name = person.name.empty() ? person.user_name : person.name;
  const auto members = only(roster.named(name), [&](const Account& account) {
    // A download's ids need not be the class list's.
    const bool from_download = account.made_here && !account.has_password;
    return account.is_member &&
           (from_download || (person.login.empty() && !is_someone_else(person, account)));
  });
  if (!members.empty()) return finding_of(members, "name");
  if (Finding former = find_by_former_name(person, roster, true); former.is_settled())
    return former;
  const auto outside = only(roster.with_user_name(person.user_name), [&](const Account& account) {
    return !account.is_member && !is_someone_else(person, account);
  });
  if (outside.empty() || same_name == SameName::new_person) return {};
  const bool like_a_login = is_plain_name(name) && lowercase(name) == name && person.id.empty();
  if (same_name == SameName::by_default && outside[0]->belongs_elsewhere && !like_a_login) {
    return {
        .note = fmt::format("only the name matches the account {}, which is outside this course",
                            outside[0]->user),
        .by_name_alone = true};
  }
  return {outside[0], "only the name matches", false, true};
}

/// Why a row that matches no member is not to become a student. Empty if it is.
std::string doubt_of_newcomer(const ListedPerson& person, const Roster& roster,
                              ClassList::Source source) {
  if (source == ClassList::Source::anonymous_worksheet &&
      std::ranges::any_of(roster.accounts(), &Account::is_student)) {
    return "it names nobody, so it could be any student";
  }
  if (source != ClassList::Source::moodle_participants) {
    return person.may_be_staff ? "its role is not a student's" : "";
  }
  const auto staff =
      only(roster.with_user_name(person.email.substr(0, person.email.find('@'))),
           [](auto& one) { return one.is_member && !one.is_student && one.email.empty(); });
  if (staff.empty() && !person.may_be_staff) return "";
  return fmt::format("it may be a teacher, {}; a grading worksheet lists only the students",
                     staff.empty() ? "being in no group" : "as " + staff[0]->user + " is");
}

Finding find_anywhere_by_id(const ListedPerson& person, const Roster& roster) {
  if (!person.login.empty()) {
    const auto found = roster.with_user_name(person.login);
    return found.empty() ? find_by_former_id(person, roster) : finding_of(found, "user name");
  }
  // Lists from two schools may use one id, so the name must agree too.
  const auto has_name = [&](const Account& account) {
    return caseless(account.name()) == caseless(person.name) ||
           std::ranges::count(account.other_ids, former_id(person.name)) > 0;
  };
  const auto by_email = only(roster.with_email(person.email), has_name);
  if (!by_email.empty()) return finding_of(by_email, "e-mail address");
  const auto by_id = only(with_padded_id(roster, person.id), has_name);
  return by_id.empty() ? find_by_former_id(person, roster) : finding_of(by_id, "LMS id");
}

Finding find_anywhere_by_name(const ListedPerson& person, const Roster& roster) {
  const auto found = roster.with_user_name(person.user_name);
  if (found.empty()) return find_by_former_name(person, roster, false);
  return is_someone_else(person, *found[0]) ? Finding{} : finding_of(found, "name");
}

/// Searches by name for the rows that no id has settled, so a name never takes what an id would.
void search_by_name(const std::vector<ListedPerson>& people, std::vector<Finding>& findings,
                    const NameSearch& by_name) {
  Taken taken;
  for (const Finding& finding : findings) taken.insert(finding.account);
  std::map<const Account*, int> claims;
  for (std::size_t i = 0; i < people.size(); ++i) {
    if (!findings[i].is_settled()) {
      Finding named = by_name(people[i], taken);
      if (named.account == nullptr || named.by_former_name || !taken.contains(named.account))
        findings[i] = std::move(named);
    }
    ++claims[findings[i].account];
  }
  for (Finding& finding : findings) {
    if (finding.account == nullptr || claims[finding.account] == 1) continue;
    // Namesakes get accounts of their own, unless one of them may have work in the course.
    finding = {nullptr, fmt::format("another row could be {} too", finding.account->user),
               is_of_course(*finding.account) || finding.by_former_name};
  }
}

/// By an id or a login that an earlier list, or the platform itself, gave the account.
bool is_known_as(const ListedPerson& person, const Account& account, const Roster& roster) {
  const auto by_id = with_padded_id(roster, person.id);
  return (std::ranges::count(by_id, &account) > 0 ||
          std::ranges::count(account.other_ids, login_id(person.login)) > 0) &&
         (name_agrees(person, account) || names_overlap(person.name, account.full_name));
}

Finding decide_among(const Roster::Found& like, SameName same_name) {
  const Roster::Found members = only(like, is_of_course);
  const Roster::Found& nearest = members.empty() ? like : members;
  const std::string names = user_names(nearest);
  if (same_name == SameName::new_person)
    return {.note = "taken for a namesake of " + names, .by_name_alone = true};
  if (same_name == SameName::same_person && nearest.size() == 1)
    return {nearest[0], "only what its owner could type matches", false, true};
  return {nullptr, "it could be " + names + ", from a campus log-in, or a namesake", true, true};
}

/// Keeps a row from getting a self-described account by a guess, and from getting a second account
/// beside one that may be theirs.
void check_self_described(const std::vector<ListedPerson>& people, std::vector<Finding>& findings,
                          const Roster& roster, SameName same_name) {
  std::map<std::size_t, Roster::Found> in_doubt;
  Taken taken;
  for (std::size_t i = 0; i < people.size(); ++i) {
    const Account* found = findings[i].account;
    if (found != nullptr && !found->is_self_described) {
      if (!findings[i].by_name_alone) continue;
    } else if (found != nullptr && is_known_as(people[i], *found, roster)) {
      taken.insert(found);
      continue;
    }
    if (findings[i].unclear) continue;
    Roster::Found like = self_described_like(people[i], roster);
    if (found != nullptr && (found->is_self_described || !like.empty()) &&
        std::ranges::count(like, found) == 0)
      like.push_back(found);
    const auto owned = only(like, [&](auto& one) { return is_shown_to_own(people[i], one); });
    if (owned.size() == 1) {
      if (owned[0] != found) findings[i] = {owned[0], "the account from their campus log-in"};
      taken.insert(owned[0]);
    } else if (!like.empty()) {
      in_doubt[i] = std::move(like);
    }
  }
  for (const auto& [i, like] : in_doubt) {
    const auto open = only(like, [&](const Account& one) { return !taken.contains(&one); });
    findings[i] = open.empty() ? Finding{} : decide_among(open, same_name);
  }
  std::map<const Account*, int> claims;
  for (const Finding& finding : findings) ++claims[finding.account];
  for (Finding& finding : findings) {
    if (finding.account != nullptr && claims[finding.account] > 1)
      finding = {nullptr, fmt::format("another row could be {} too", finding.account->user), true};
  }
}

}  // namespace

std::vector<Finding> find_in_course(ClassList& list, const Roster& roster, SameName same_name) {
  std::vector<Finding> findings;
  findings.reserve(list.people.size());
  std::size_t known_by_id = 0;
  std::size_t known_by_name = 0;
  for (ListedPerson& person : list.people) {
    if (person.login.empty() && !person.name.empty()) person.user_name = person.name;
    if (findings.emplace_back(find_in_course_by_id(person, roster)).account != nullptr) {
      ++known_by_id;
    } else if (!namesakes_in_course(person, roster).empty()) {
      ++known_by_name;
    }
  }
  // Most of a list's names are the course's only if it is the same class, under other ids.
  const bool is_worksheet = list.source == ClassList::Source::moodle_worksheet;
  const bool same_class = is_worksheet
                              ? (known_by_id + known_by_name) * 2 > list.people.size()
                              : known_by_name > 1 && known_by_name * 2 > list.people.size();
  const bool ids_are_new = (is_worksheet || same_class) && same_name != SameName::new_person;
  std::vector<std::string> renumbered;
  search_by_name(list.people, findings, [&](const ListedPerson& person, const Taken& taken) {
    Finding found = find_in_course_by_name(person, roster, same_name);
    const Roster::Found named = namesakes_in_course(person, roster);
    if (!ids_are_new || (person.id.empty() && person.login.empty()) ||
        std::ranges::all_of(named, [&](const Account* one) { return taken.contains(one); })) {
      return found;
    }
    if (named.size() > 1 || found.account == named[0]) return finding_of(named, "name");
    if (!same_class && same_name == SameName::by_default && !named[0]->is_self_described) {
      return Finding{nullptr, "it could be " + named[0]->user + " or a namesake", true, true};
    }
    if (!named[0]->is_self_described) renumbered.push_back(person.shown());
    return finding_of(named, "name");
  });
  if (!renumbered.empty()) {
    list.notes.push_back(fmt::format("Matched by the name alone, as the list has other ids: {}.",
                                     preview(join(renumbered, ", "), 400)));
  }
  check_self_described(list.people, findings, roster, same_name);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (findings[i].unclear || (findings[i].account != nullptr && findings[i].account->is_member)) {
      continue;
    }
    std::string doubt = doubt_of_newcomer(list.people[i], roster, list.source);
    if (!doubt.empty()) findings[i] = {nullptr, std::move(doubt), true};
  }
  return findings;
}

std::vector<Finding> find_anywhere(const ClassList& list, const Roster& roster,
                                   SameName same_name) {
  std::vector<Finding> findings(list.people.size());
  std::ranges::transform(list.people, findings.begin(),
                         [&](auto& person) { return find_anywhere_by_id(person, roster); });
  search_by_name(list.people, findings,
                 [&](auto& person, const Taken&) { return find_anywhere_by_name(person, roster); });
  check_self_described(list.people, findings, roster, same_name);
  return findings;
}

}  // namespace grader::lms
