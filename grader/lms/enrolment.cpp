#include "lms/enrolment.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "lms/account_search.hpp"
#include "lms/names.hpp"

namespace grader::lms {
namespace {

/// Gives each newcomer their own name if it is free, and else that name with a number.
void name_newcomers(std::vector<Enrollee>& people, const Roster& roster) {
  std::set<std::string> given;
  const auto take = [&](const std::string& name) {
    return roster.with_user_name(name).empty() && given.insert(caseless(name)).second;
  };
  std::vector<Enrollee*> namesakes;
  for (Enrollee& person : people) {
    if (!person.account && !take(person.user)) namesakes.push_back(&person);
  }
  for (Enrollee* person : namesakes) {
    const char* form = person->listed.login.empty() ? "{} {}" : "{}-{}";
    int number = 2;
    while (!take(fmt::format(fmt::runtime(form), person->user, number))) ++number;
    if (person->note.empty()) person->note = fmt::format("someone else is {}", person->user);
    person->user = fmt::format(fmt::runtime(form), person->user, number);
  }
}

EnrolmentPlan plan_with(ClassList list, const Roster& roster,
                        const std::vector<Finding>& findings) {
  EnrolmentPlan plan{list.encoding, {}, std::move(list.passed_over), std::move(list.notes)};
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const ListedPerson& person = list.people[i];
    const auto& [account, note, unclear, by_name_alone, by_former_name] = findings[i];
    if (unclear) {
      plan.passed_over.push_back({person.row, person.shown(), note, by_name_alone});
    } else if (account != nullptr) {
      plan.people.push_back({person, account->user, *account, note, by_name_alone});
    } else {
      plan.people.push_back({person, person.user_name, std::nullopt, note, by_name_alone});
    }
  }
  name_newcomers(plan.people, roster);
  std::ranges::sort(plan.passed_over, {}, &PassedRow::row);
  return plan;
}

}  // namespace

std::string former_id(const std::string& text) {
  return text.empty() ? "" : "former " + caseless(text);
}

bool EnrolmentPlan::has_namesakes() const {
  return std::ranges::any_of(people, &Enrollee::by_name_alone) ||
         std::ranges::any_of(passed_over, &PassedRow::by_name_alone);
}

std::string enrolment_note(const Enrollee& person) {
  return fmt::format("{} {} account {}: {}.", person.listed.shown(),
                     person.account ? "is taken for the existing" : "gets the new", person.user,
                     person.note);
}

EnrolmentPlan plan_enrolment(ClassList list, const Roster& roster, SameName same_name) {
  const std::vector<Finding> findings = find_in_course(list, roster, same_name);
  return plan_with(std::move(list), roster, findings);
}

EnrolmentPlan plan_accounts(ClassList list, const Roster& roster, SameName same_name) {
  const std::vector<Finding> findings = find_anywhere(list, roster, same_name);
  return plan_with(std::move(list), roster, findings);
}

}  // namespace grader::lms
