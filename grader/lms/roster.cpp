#include "lms/roster.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

/// The accounts that one of a person's values points to.
struct Clue {
  const char* what;
  Roster::Found found;
};

Roster::Found either(Roster::Found first, Roster::Found second) {
  return first.empty() ? std::move(second) : std::move(first);
}

Roster::Found with_name(const Identity& person, const Roster& roster) {
  return either(roster.named(person.name), roster.spelled_like(person.name));
}

Roster::Found with_login(const Identity& person, const Roster& roster) {
  const std::string& login = person.login;
  // A plain folder's name may be any of these, or just the name of two students.
  if (login == person.name && roster.named(login).size() > 1) return {};
  return either(either(roster.with_other_id(login_id(login)), roster.with_user_name(login)),
                either(roster.with_lms_id(login), roster.with_email(login)));
}

/// Those who have been given work under this id and name, with no e-mail address against it.
Roster::Found placed_before(const Identity& person, const Roster& roster) {
  Roster::Found found = roster.with_sender_id(person.id);
  std::erase_if(found, [&](const Account* account) {
    return std::ranges::none_of(account->senders, [&](const Identity& sender) {
      // A stand-in has no claim to a row that names someone.
      const bool is_unnamed = person.name.empty() || (sender.name.empty() && !account->is_stand_in);
      return sender.id == person.id &&
             (is_unnamed || letters_of(sender.name) == letters_of(person.name)) &&
             (sender.email.empty() || person.email.empty() ||
              caseless(sender.email) == caseless(person.email));
    });
  });
  return found;
}

/// How the ids in a file compare with those that the course has for people of the same names.
struct Numbering {
  int same = 0;
  int other = 0;
  std::set<std::string> ids;

  Numbering(const std::vector<Identity>& people, const Roster& roster) {
    for (const Identity& person : people) {
      if (person.id.empty()) continue;
      ids.insert(person.id);
      const Roster::Found named =
          either(roster.with_email(person.email), with_name(person, roster));
      const Roster::Found numbered = roster.with_any_id(person.id);
      const auto has_id = [](const Account* account) { return !account->lms_id.empty(); };
      if (std::ranges::find_first_of(named, numbered) != named.end()) {
        ++same;
      } else if (!named.empty() && (!numbered.empty() || std::ranges::all_of(named, has_id))) {
        ++other;
      }
    }
  }

  /// Ids from two systems, such as student numbers and Moodle's, can be equal by chance.
  bool tells_namesakes_apart() const { return same >= 10 * other; }
  bool is_the_courses() const { return same > 0 && same >= other; }
};

class Matcher {
 public:
  Matcher(const std::vector<Identity>& people, const Roster& roster, OtherIds other_ids)
      : roster_(roster),
        may_be_renumbered_(other_ids == OtherIds::may_be_renumbered),
        numbering_(people, roster) {}

  Match match(const Identity& person) const {
    const Roster::Found placed = placed_before(person, roster_);
    const Roster::Found by_email = roster_.with_email(person.email);
    if (placed.size() == 1 && (by_email.empty() || by_email == placed ||
                               std::ranges::count(placed[0]->senders, person) > 0)) {
      return {placed[0]};
    }
    const Clue email{"e-mail address", by_email};
    const Clue login{"login", with_login(person, roster_)};
    const bool is_certain = !email.found.empty() || !login.found.empty();
    const bool is_plain = person.login == person.name && !login.found.empty();
    const Clue name{"name", is_plain ? Roster::Found() : with_name(person, roster_)};
    const Clue id{"id", is_certain && may_be_renumbered_ ? Roster::Found() : by_id(person, name)};
    Match match = common_to({email, login, id, name, {"earlier work", placed}});
    if (match.account == nullptr) return match;

    const Account& account = *match.account;
    const auto refusal = [&](const char* same, const char* other) {
      return Match{nullptr,
                   fmt::format("{} has this {}, but another {}", account.user, same, other)};
    };
    if (has_namesakes_work(account, person))
      return {nullptr, account.user + " has been given a namesake's work"};
    if (emails_differ(person, account)) {
      return refusal(name.found.empty() ? "id" : "name", "e-mail address");
    }
    if (!is_certain && id.found.empty()) {
      const bool has_other_id = !person.id.empty() && !account.lms_id.empty() &&
                                (!may_be_renumbered_ || numbering_.is_the_courses());
      return has_other_id ? refusal("name", "id") : Match{&account, "by the name alone"};
    }
    if (!name.found.empty() || is_plain || person.name.empty()) return match;
    if (account.name() == Identity{.id = person.id}.shown()) return match;
    if (account.full_name.empty() && (is_certain || !may_be_renumbered_)) return match;
    if (account.full_name.empty())
      return {nullptr, account.user + " has this id, but no name to check it by"};
    if (names_agree(person.name, account.full_name)) return match;
    if (is_certain && names_overlap(person.name, account.full_name))
      return {&account, "though the names differ in part"};
    return refusal(!is_certain ? "id" : email.found.empty() ? "login" : "e-mail address", "name");
  }

 private:
  /// Whether the account got work under this name and the id of someone else in the file.
  bool has_namesakes_work(const Account& account, const Identity& person) const {
    return std::ranges::any_of(account.senders, [&](const Identity& sender) {
      return sender.id != person.id && numbering_.ids.contains(sender.id) &&
             letters_of(sender.name) == letters_of(person.name);
    });
  }

  Roster::Found by_id(const Identity& person, const Clue& name) const {
    Roster::Found found = roster_.with_any_id(person.id);
    if (!may_be_renumbered_) return found;
    if (name.found.size() > 1 && !numbering_.tells_namesakes_apart()) return {};
    // An anonymous participant's number is no student's id.
    if (person.name.empty() && person.login.empty())
      std::erase_if(found, [&](const Account* one) { return one->name() != person.shown(); });
    return found;
  }

  /// The one account that all the clues which point anywhere point to.
  static Match common_to(const std::vector<Clue>& clues) {
    std::optional<Clue> common;
    for (const Clue& clue : clues) {
      if (clue.found.empty()) continue;
      if (!common) common = clue;
      Roster::Found both = common->found;
      std::erase_if(both, [&](auto* one) { return std::ranges::count(clue.found, one) == 0; });
      if (both.empty()) {
        return {nullptr, fmt::format("the {} is that of {}, but the {} is that of {}", common->what,
                                     user_names(common->found), clue.what, user_names(clue.found))};
      }
      common->found = std::move(both);
    }
    if (!common) return {nullptr, "no student has this name or id"};
    if (common->found.size() > 1) return {nullptr, "it could be " + user_names(common->found)};
    return {common->found[0]};
  }

  const Roster& roster_;
  bool may_be_renumbered_;
  Numbering numbering_;
};

void refuse_former_members(std::vector<Match>& matches) {
  for (Match& match : matches) {
    if (match.account == nullptr || !match.account->has_left) continue;
    match = {nullptr, match.account->user + " has been removed from the course", true};
  }
}

/// Two ids are two people, so they cannot share an account. A match by the name alone gives way to
/// a surer one, and equally sure matches are both refused.
void refuse_shared_accounts(const std::vector<Identity>& people, std::vector<Match>& matches) {
  std::map<const Account*, std::set<std::string>> claims;
  std::map<const Account*, std::set<std::string>> sure_claims;
  for (std::size_t i = 0; i < people.size(); ++i) {
    if (people[i].id.empty()) continue;
    claims[matches[i].account].insert(people[i].id);
    if (matches[i].doubt.empty()) sure_claims[matches[i].account].insert(people[i].id);
  }
  for (Match& match : matches) {
    const auto& rivals = match.doubt.empty() ? sure_claims : claims;
    const auto ids = rivals.find(match.account);
    if (match.account == nullptr || ids == rivals.end() || ids->second.size() < 2) continue;
    match = {nullptr, fmt::format("another id in this file could be {} too", match.account->user)};
  }
}

}  // namespace

std::string login_id(const std::string& login) {
  return login.empty() ? "" : "login " + caseless(login);
}

Roster::Roster(std::vector<Account> accounts) : accounts_(std::move(accounts)) {
  for (const Account& account : accounts_) {
    const auto add = [&](Key key, const std::string& text) {
      if (text.empty()) return;
      Found& found = index_[{key, text}];
      if (found.empty() || found.back() != &account) found.push_back(&account);
    };
    add(Key::lms_id, account.lms_id);
    for (const std::string& id : account.other_ids) add(Key::other_id, id);
    for (const Identity& sender : account.senders) add(Key::sender_id, sender.id);
    if (account.is_stand_in) continue;
    add(Key::email, caseless(account.email));
    add(Key::user_name, caseless(account.user));
    for (const std::string& name : {account.user, account.full_name}) {
      add(Key::name, caseless(name));
      for (const std::string& spelling : spellings_of(name)) add(Key::spelling, spelling);
    }
  }
}

Roster::Found Roster::find(Key key, const std::string& text) const {
  const auto found = index_.find({key, text});
  return found != index_.end() ? found->second : Found();
}

Roster::Found Roster::with_lms_id(const std::string& id) const {
  return find(Key::lms_id, id);
}

Roster::Found Roster::with_other_id(const std::string& id) const {
  return find(Key::other_id, id);
}

Roster::Found Roster::with_any_id(const std::string& id) const {
  return either(with_other_id(id), with_lms_id(id));
}

Roster::Found Roster::with_sender_id(const std::string& id) const {
  return find(Key::sender_id, id);
}

Roster::Found Roster::with_email(const std::string& email) const {
  return find(Key::email, caseless(email));
}

Roster::Found Roster::with_user_name(const std::string& name) const {
  return find(Key::user_name, caseless(name));
}

Roster::Found Roster::named(const std::string& name) const {
  return find(Key::name, caseless(name));
}

Roster::Found Roster::spelled_like(const std::string& name) const {
  return find(Key::spelling, letters_of(name));
}

std::string user_names(const Roster::Found& accounts) {
  constexpr std::size_t most_shown = 5;
  std::vector<std::string> names(std::min(accounts.size(), most_shown));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = accounts[i]->user;
  return join(names, " or ") + (accounts.size() > most_shown ? " or others" : "");
}

bool emails_differ(const Identity& person, const Account& account) {
  return !person.email.empty() && !account.email.empty() &&
         caseless(person.email) != caseless(account.email);
}

std::vector<Match> match_people(const std::vector<Identity>& people, const Roster& roster,
                                OtherIds other_ids) {
  const Matcher matcher(people, roster, other_ids);
  std::vector<Match> matches;
  matches.reserve(people.size());
  for (const Identity& person : people) matches.push_back(matcher.match(person));
  refuse_shared_accounts(people, matches);
  refuse_former_members(matches);
  return matches;
}

}  // namespace grader::lms
