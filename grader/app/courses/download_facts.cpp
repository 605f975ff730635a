#include "app/courses/download_facts.hpp"

#include <algorithm>
#include <iterator>

#include "app/courses/assignments.hpp"
#include "app/people/enrolling.hpp"
#include "base/unicode.hpp"
#include "store/courses.hpp"
#include "store/downloads.hpp"

namespace grader::app {
namespace {

bool has_points_by_hand(const Assignment& assignment, const lms::StoredWork& item,
                        PersonId person) {
  return std::ranges::all_of(assignment.event.problems, [&](const EventProblem& problem) {
    return assignment.event.adjustments.contains({person, problem.id}) ||
           (!item.problem().empty() && item.problem() != problem.id);
  });
}

}  // namespace

void add_senders(const Caller& caller, const Assignment& assignment, bool own_too,
                 std::vector<lms::Account>& accounts) {
  std::map<PersonId, lms::Account*> by_key;
  for (lms::Account& account : accounts) by_key[account.key] = &account;
  std::vector<lms::StoredWork> work = list_placed_elsewhere(caller.database(), assignment);
  // Moodle's numbers and anonymous ids are new in each assignment, and groups may be.
  std::erase_if(work, [](const lms::StoredWork& item) {
    return item.work.platform == "Moodle" || item.work.is_anonymous() || item.is_anyones;
  });
  if (own_too) {
    std::ranges::move(list_download_work(caller.database(), assignment.id),
                      std::back_inserter(work));
  }
  for (const lms::StoredWork& item : work) {
    const auto account = by_key.find(item.person.value_or(PersonId{}));
    if (account == by_key.end() || item.member.starts_with('+')) continue;
    std::vector<lms::Identity>& senders = account->second->senders;
    if (std::ranges::count(senders, item.author()) == 0) senders.push_back(item.author());
  }
}

std::vector<lms::Account> assignment_accounts(const Caller& caller, const Assignment& assignment) {
  std::vector<lms::Account> accounts = course_accounts(caller, assignment.course, true);
  for (const Member& stand_in : list_stand_ins(caller.database(), assignment.id))
    accounts.push_back({.key = stand_in.id, .user = stand_in.user, .is_stand_in = true});
  add_senders(caller, assignment, true, accounts);
  return accounts;
}

DownloadFacts download_facts(const Caller& caller, const Assignment& assignment) {
  using enum lms::StoredWork::State;
  find_assignment(caller, assignment.id, &EventCapabilities::see_work);
  DownloadFacts facts{.is_anonymous = !list_stand_ins(caller.database(), assignment.id).empty()};
  const auto command = [&](const std::string& arguments) {
    return caller.actor.is_operator ? fmt::format(" (`grader {}`)", arguments) : "";
  };
  facts.sheet_advice =
      "grade the download with its sheet" +
      command(fmt::format("submit --class ZIP --to {} --sheet SHEET", assignment.path()));
  for (const lms::StoredWork& item : list_download_work(caller.database(), assignment.id)) {
    if (!item.work.platform.empty()) facts.platform = item.work.platform;
    if (!item.author().id.empty()) facts.ids.insert(item.author().id);
    const std::string sender = harmless_line(item.work.sender.shown());
    if (item.state == waiting || item.state == refused) {
      const bool sheet_would_tell = !item.person && !item.entry && item.work.platform == "Moodle";
      const std::string why = fmt::format(
          "work {} of {} is not {}; {}", item.id, sender,
          item.state == waiting ? "placed" : "graded",
          sheet_would_tell
              ? facts.sheet_advice
              : "see it in the download" +
                    command(fmt::format("assignment place {} {}", assignment.path(), item.id)));
      if (!item.person && item.is_anyones) facts.doubt = why;
      if (item.person && !has_points_by_hand(assignment, item, *item.person))
        facts.unknown.emplace(*item.person, why);
    }
    if (!item.person) continue;
    if (item.entry && !item.entry->group.empty())
      facts.groups[item.entry->group].insert(*item.person);
    if (item.state != placed || item.entry) continue;
    if (item.work.platform == "Moodle") facts.unchecked.insert(*item.person);
    if (item.is_anyones && facts.doubt.empty()) {
      facts.doubt =
          fmt::format("{} may be a group with more members; {}{}", sender, facts.sheet_advice,
                      item.work.platform == "Canvas" ? ", which for groups is their roster" : "");
    }
  }
  return facts;
}

}  // namespace grader::app
