#include "app/courses/downloads/authors.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "app/courses/download_facts.hpp"
#include "app/courses/work_copies.hpp"
#include "app/people/enrolling.hpp"
#include "base/text.hpp"
#include "lms/roster.hpp"
#include "store/downloads.hpp"

namespace grader::app {
namespace {

bool is_unnamed(const lms::Identity& person) {
  return person.name.empty() && person.login.empty() && person.email.empty();
}

std::string identity_key(const lms::Identity& person) {
  return join({person.id, person.name, person.login, person.email}, "\n");
}

/// Returns the accounts that the work may belong to. With a sheet, earlier matches in this
/// assignment, which were made without it, are ignored.
std::vector<lms::Account> candidates(const Caller& caller, const Assignment& assignment,
                                     bool with_sheet) {
  std::vector<lms::Account> accounts = course_accounts(caller, assignment.course, false);
  add_senders(caller, assignment, !with_sheet, accounts);
  return accounts;
}

class AuthorFinder {
 public:
  AuthorFinder(const Caller& caller, const Assignment& assignment,
               const std::vector<lms::Identity>& people, const std::vector<lms::StoredWork>& stored,
               bool with_sheet)
      : caller_(caller),
        event_(assignment.id),
        roster_(candidates(caller, assignment, with_sheet)) {
    const auto matches = lms::match_people(people, roster_, lms::OtherIds::may_be_renumbered);
    for (std::size_t i = 0; i < people.size(); ++i) matches_[identity_key(people[i])] = matches[i];
    for (const lms::Account& account : roster_.accounts()) {
      if (account.has_left) gone_.insert(account.key);
    }
    for (const lms::StoredWork& item : stored) {
      if (item.by_hand)
        by_hand_[sender_key(item)][is_shared_by_hand(item) ? item.member : ""] = &item;
    }
  }

  void find(lms::StoredWork& item, std::vector<lms::StoredWork>& shared) {
    const lms::Identity& author = item.author();
    const lms::Match& match = matches_[identity_key(author)];
    // A teacher's placing holds, unless they made it without the sheet and the sheet is sure.
    const bool is_sure = item.entry && match.account != nullptr;
    if (follow_teacher(item, is_sure, shared)) return;
    if (item.person && (is_unnamed(author) || match.has_left)) return;
    item.by_hand = false;
    item.person.reset();
    item.is_anyones = !item.entry && !match.has_left;
    // The sheet has no row for it.
    if (!item.doubt.empty()) return;
    if (match.account == nullptr && !is_unnamed(author)) {
      item.doubt = match.doubt;
      return;
    }
    item.is_anyones = false;
    if (match.account == nullptr) {
      item.person = find_or_add_stand_in(caller_.database(), event_, author);
      return;
    }
    item.person = match.account->key;
    const std::string& user = match.account->user;
    if (!match.doubt.empty())
      doubts_[match.doubt].insert(author.shown() + (author.name == user ? "" : " as " + user));
  }

  void report(std::vector<std::string>& notes) const {
    for (const auto& [doubt, people] : doubts_) {
      notes.push_back(
          fmt::format("Matched {}: {}.", doubt, join({people.begin(), people.end()}, ", ")));
    }
  }

 private:
  /// Places the work as a teacher has placed the sender's other work, if they have.
  bool follow_teacher(lms::StoredWork& item, bool is_sure, std::vector<lms::StoredWork>& shared) {
    const auto found = by_hand_.find(sender_key(item));
    if (found == by_hand_.end() || !found->second.contains("")) return false;
    const lms::StoredWork& model = *found->second.at("");
    if ((is_sure && !model.entry) || (model.person && gone_.contains(*model.person))) return false;
    item.by_hand = true;
    item.person = model.person;
    item.doubt = model.doubt;
    item.is_anyones = model.is_anyones;
    for (const auto& [member, mate] : found->second) {
      if (item.id == 0 && !member.empty() && mate->person && !gone_.contains(*mate->person))
        shared.push_back(shared_with(item, *mate->person));
    }
    return true;
  }

  const Caller& caller_;
  EventId event_;
  lms::Roster roster_;
  std::map<std::string, lms::Match> matches_;
  std::set<PersonId> gone_;
  std::map<std::string, std::map<std::string, const lms::StoredWork*>> by_hand_;
  std::map<std::string, std::set<std::string>> doubts_;
};

}  // namespace

void enroll_first_students(const Caller& caller, const Course& course,
                           const std::vector<lms::Identity>& people,
                           std::vector<std::string>& notes) {
  if (!course_accounts(caller, course, true).empty()) return;
  lms::ClassList list;
  for (const lms::Identity& sender : people) {
    if (is_unnamed(sender)) continue;
    lms::ListedPerson person{sender, static_cast<int>(list.people.size()) + 1, sender.login};
    // A plain folder's name may be any namesake's.
    if (sender.id.empty()) person.login.clear();
    if (person.user_name.empty())
      person.user_name = sender.name.empty() ? sender.email : sender.name;
    list.people.push_back(std::move(person));
  }
  if (list.people.empty()) return;
  const lms::EnrolmentPlan plan = enroll_senders(caller, course, std::move(list));
  notes.push_back(fmt::format(
      "{} had no students, so the download's {} were enrolled. New accounts have no password until "
      "a class list is enrolled.",
      course.name, plan.people.size()));
  for (const lms::Enrollee& person : plan.people) {
    if (!person.note.empty()) notes.push_back(lms::enrolment_note(person));
  }
}

void find_authors(const Caller& caller, const Assignment& assignment,
                  const std::vector<lms::Identity>& people,
                  const std::vector<lms::StoredWork>& stored, std::vector<lms::StoredWork>& open,
                  std::vector<std::string>& notes) {
  const bool with_sheet =
      std::ranges::any_of(open, [](auto& item) { return item.entry.has_value(); });
  // Work that waits may have its row from an earlier sheet.
  std::vector<lms::Identity> named = people;
  std::set<std::string> keys;
  for (const lms::Identity& person : people) keys.insert(identity_key(person));
  for (const lms::StoredWork& item : open) {
    if (keys.insert(identity_key(item.author())).second) named.push_back(item.author());
  }
  AuthorFinder finder(caller, assignment, named, stored, with_sheet);
  std::vector<lms::StoredWork> shared;
  for (lms::StoredWork& item : open) finder.find(item, shared);
  std::ranges::move(shared, std::back_inserter(open));
  finder.report(notes);
}

}  // namespace grader::app
