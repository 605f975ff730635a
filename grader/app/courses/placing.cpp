#include "app/courses/placing.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/work_copies.hpp"
#include "app/people/enrolling.hpp"
#include "app/previews.hpp"
#include "app/submissions/submitting.hpp"
#include "base/text.hpp"
#include "store/downloads.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

using SendersWork = std::vector<lms::StoredWork>;

/// The work with this id, and then the rest of its sender's.
SendersWork senders_work(const Caller& caller, const Assignment& assignment, std::int64_t id) {
  SendersWork work = list_download_work(caller.database(), assignment.id);
  const auto found = std::ranges::find(work, id, &lms::StoredWork::id);
  if (found == work.end() || found->work.path.empty())
    throw NotFound("the downloads of {} hold no work {}", assignment.path(), id);
  std::rotate(work.begin(), found, found + 1);
  const std::string key = sender_key(work.front());
  std::erase_if(work, [&](const lms::StoredWork& item) { return sender_key(item) != key; });
  return work;
}

/// `change` edits senders_work(), and says what it did.
std::vector<SubmissionId> change_work(
    const Caller& caller, EventId event, std::int64_t id,
    const std::function<std::string(const Assignment&, SendersWork&)>& change) {
  const Assignment assignment = find_assignment(caller, event, &EventCapabilities::mark);
  std::vector<SubmissionId> ids;
  previewed(caller, {{assignment.ref()}}, [&] {
    SendersWork work = senders_work(caller, assignment, id);
    const std::string what = fmt::format("{} of {} in {}", work[0].work.program.name,
                                         work[0].work.sender.shown(), assignment.path());
    const std::string done = change(assignment, work);
    auto report = load_download(caller.database(), event).value_or(lms::DownloadReport{});
    std::vector<std::string> notes;
    ids = store_work(caller, assignment, work, notes, false);
    std::set<SubmissionId> counting;
    for (const WorkCopy& copy : list_work_copies(caller.database(), event))
      counting.insert(copy.id);
    std::erase_if(report.submissions, [&](SubmissionId one) { return !counting.contains(one); });
    for (const SubmissionId one : ids) {
      if (std::ranges::count(report.submissions, one) == 0) report.submissions.push_back(one);
    }
    for (const std::string& note : notes) {
      if (std::ranges::count(report.notes, note) == 0) report.notes.push_back(note);
    }
    save_download(caller.database(), event, report);
    audit(caller, "assignment.place", fmt::format("{}: {}", done, what));
  });
  announce_work(caller);
  return ids;
}

/// Takes the work from its students, and drops the copies that were made for a group.
void disown(const Caller& caller, const Assignment& assignment, SendersWork& work) {
  std::set<std::string> kept;
  for (const lms::StoredWork& item : work) {
    if (!is_shared_by_hand(item)) kept.insert(item.digest);
  }
  for (lms::StoredWork& item : work) {
    // The first member's account may have been deleted, and their share with it.
    if (kept.insert(item.digest).second) item.member.clear();
    if (is_shared_by_hand(item)) delete_download_work(caller.database(), item.id);
  }
  std::erase_if(work, is_shared_by_hand);
  for (lms::StoredWork& item : work) {
    if (item.person) {
      forget_lms_id(caller.database(), assignment.course.id, item.work.sender.id, *item.person);
    }
    item.person.reset();
    item.by_hand = true;
    item.is_anyones = true;
    item.doubt = "its placing was undone";
  }
}

/// Canvas names a group's work after the group, with one member's id.
bool may_be_canvas_group(const Caller& caller, const Assignment& assignment, const lms::Work& work,
                         std::size_t people) {
  if (work.platform != "Canvas") return false;
  const lms::Roster roster(course_accounts(caller, assignment.course, true));
  return people > 1 || (!roster.with_lms_id(work.sender.id).empty() &&
                        roster.spelled_like(work.sender.name).empty());
}

std::string give_to(const Caller& caller, const Assignment& assignment, SendersWork& work,
                    const std::vector<PersonId>& people) {
  std::vector<std::string> users;
  users.reserve(people.size());
  for (const PersonId person : people)
    users.push_back(member_of(caller, assignment.course.id, person).user);
  const std::set<PersonId> mates(people.begin() + 1, people.end());
  if (!mates.empty() && work[0].entry && !work[0].member.empty())
    throw InputError("this is one member's share of a group's work; give one student");
  const bool is_group = may_be_canvas_group(caller, assignment, work[0].work, people.size());
  disown(caller, assignment, work);
  for (std::size_t i = 0, count = work.size(); i < count; ++i) {
    work[i].person = people.front();
    work[i].doubt.clear();
    work[i].is_anyones = is_group;
    for (const PersonId mate : mates) {
      if (mate != people.front()) work.push_back(shared_with(work[i], mate));
    }
  }
  return "placed with " + join(users, ", ");
}

}  // namespace

DownloadState download_state(const Caller& caller, EventId event) {
  DownloadState state{find_assignment(caller, event, &EventCapabilities::see_work)};
  Database& database = caller.database();
  state.latest = load_download(database, state.assignment.id);
  for (lms::StoredWork& item : list_download_work(database, state.assignment.id)) {
    if (item.work.path.empty()) continue;
    const bool waits = item.state == lms::StoredWork::State::waiting;
    (waits ? state.unplaced : state.others).push_back(std::move(item));
  }
  if (!state.latest) return state;

  for (const SubmissionId id : state.latest->submissions) {
    try {
      Report& report = state.reports.emplace_back(load_summary(database, id));
      report.late = window_for(state.assignment.event, report.author).is_late(report.submitted_at);
    } catch (const NotFound&) {
      // Its user has been deleted since.
    }
  }
  return state;
}

lms::StoredWork find_work(const Caller& caller, EventId event, std::int64_t id) {
  return senders_work(caller, find_assignment(caller, event, &EventCapabilities::see_work), id)[0];
}

std::vector<std::string> mates_in(const Caller& caller, EventId event, std::int64_t id) {
  const SendersWork work =
      senders_work(caller, find_assignment(caller, event, &EventCapabilities::see_work), id);
  std::vector<std::string> users;
  for (const lms::StoredWork& item : work) {
    if (item.id != id && item.digest == work[0].digest) users.push_back(item.user);
  }
  return users;
}

std::vector<SubmissionId> place_work(const Caller& caller, EventId event, std::int64_t id,
                                     const Placing& placing) {
  return change_work(caller, event, id, [&](const Assignment& assignment, SendersWork& work) {
    using enum lms::StoredWork::State;
    const lms::StoredWork chosen = work[0];
    if (placing.people.empty() && !chosen.person)
      throw InputError("say which student {} is", chosen.author().shown());
    if (placing.people.empty() && placing.problem.empty() && chosen.problem().empty())
      throw InputError("say which problem {} is for", chosen.work.program.name);
    const bool needs_time =
        chosen.entry && (chosen.entry->status == lms::SheetEntry::Status::unclear ||
                         chosen.entry->status == lms::SheetEntry::Status::missing);
    for (lms::StoredWork& item : work) {
      if (item.digest != chosen.digest) continue;
      if (!placing.problem.empty())
        item.chosen_problem = problem_in(assignment, placing.problem).id;
      if (placing.at) item.at = std::min(*placing.at, caller.arrived_at);
      item.is_approved =
          item.is_approved || chosen.state == set_aside || (needs_time && placing.at);
      item.state = waiting;
    }
    return placing.people.empty() ? "placed" : give_to(caller, assignment, work, placing.people);
  });
}

void drop_work(const Caller& caller, EventId event, std::int64_t id) {
  change_work(caller, event, id, [](const Assignment&, SendersWork& work) {
    for (lms::StoredWork& item : work) {
      if (item.digest == work[0].digest) item.state = lms::StoredWork::State::dropped;
    }
    return "dropped";
  });
}

void undo_placing(const Caller& caller, EventId event, std::int64_t id) {
  change_work(caller, event, id, [&](const Assignment& assignment, SendersWork& work) {
    using enum lms::StoredWork::State;
    const lms::StoredWork chosen = work[0];
    if (chosen.state != dropped && !chosen.person)
      throw InputError("work {} is not placed, so there is nothing to undo", id);
    for (lms::StoredWork& item : work) {
      if (item.digest != chosen.digest) continue;
      item.state = waiting;
      if (chosen.state == dropped) continue;
      item.chosen_problem.clear();
      item.is_approved = false;
    }
    if (chosen.state != dropped) disown(caller, assignment, work);
    return "took back";
  });
}

}  // namespace grader::app
