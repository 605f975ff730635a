#include "app/courses/work_copies.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "app/submissions/submitting.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "store/downloads.hpp"
#include "store/identities.hpp"

namespace grader::app {
namespace {

/// Marks the digest of a submission that is struck only since its work is not placed.
constexpr char withdrawn_mark = '-';

std::pair<lms::StoredWork::State, std::string> state_of(const lms::StoredWork& item) {
  using enum lms::StoredWork::State;
  using Said = lms::SheetEntry::Status;
  if (item.state == dropped) return {dropped, "it was dropped"};
  const Said said = item.entry && !item.is_approved ? item.entry->status : Said::unsaid;
  if (said == Said::draft)
    return {set_aside, fmt::format("the sheet says \"{}\"", item.entry->status_text)};
  if (item.work.program.files.empty()) return {refused, item.obstacle};
  if (!item.obstacle.empty() && !item.is_approved) return {set_aside, item.obstacle};
  if (!item.person) return {waiting, item.doubt.empty() ? item.reason : item.doubt};
  if (item.problem().empty()) return {waiting, "its name tells no problem"};
  if (said == Said::missing) {
    return {waiting,
            fmt::format(
                "the sheet says \"{}\"; give its time, or grade the download with a newer sheet",
                item.entry->status_text)};
  }
  if (said != Said::unclear) return {placed, ""};
  return {waiting,
          fmt::format("the sheet says \"{}\", so it may be late or a draft; give its time, "
                      "or grade the download with the worksheet in English",
                      item.entry->status_text)};
}

/// When the work counts as handed in, and what a teacher should know of that.
std::pair<Timestamp, std::string> time_of(const Assignment& assignment, const lms::StoredWork& item,
                                          PersonId person) {
  if (item.at) return {*item.at, ""};
  const lms::Work& work = item.work;
  const Window own = window_for(assignment.event, person);
  const std::string& zone = assignment.course.calendar.zone;
  const std::optional<Timestamp> due = usual_window_for(assignment.event, person).due;
  const Timestamp never = Timestamp::max();
  const Timestamp on_time =
      std::min({item.received_at, due.value_or(never), own.due.value_or(never)});
  try {
    if (const auto stated = parse_time(work.time, zone)) {
      return {*stated,
              own.is_late(*stated) ? "is late: its name says " + format_local(*stated, zone) : ""};
    }
  } catch (const InputError& error) {
    return {on_time, fmt::format("counts as on time, since {}", error.what())};
  }
  const Duration* late_by = item.entry && item.entry->late_by ? &*item.entry->late_by : nullptr;
  if (!work.late && !late_by) return {on_time, ""};
  if (!due) return {on_time, "is marked late, but the assignment has no due time"};
  // The platform need not know of an extension.
  const Timestamp start = late_by && item.entry->has_extension ? own.due.value_or(*due) : *due;
  const Duration span =
      std::max<Duration>(late_by ? *late_by : Duration(), std::chrono::minutes(1));
  const Timestamp taken = start + std::chrono::floor<Timestamp::duration>(span);
  return {taken, late_by ? fmt::format("counts as handed in at {}, since the sheet says \"{}\"",
                                       format_local(taken, zone), item.entry->status_text)
                         : "is marked late, with no time. It counts as handed in a minute after "
                           "the due time, at " +
                               format_local(taken, zone)};
}

class CopyKeeper {
 public:
  CopyKeeper(const Caller& caller, const Assignment& assignment,
             const std::set<std::string>& digests, std::vector<std::string>& notes)
      : caller_(caller), assignment_(assignment), notes_(notes) {
    for (WorkCopy& copy : list_work_copies(caller.database(), assignment.id)) {
      std::string digest = copy.digest.substr(copy.digest.starts_with(withdrawn_mark) ? 1 : 0);
      if (digests.contains(digest)) spare_.emplace(std::move(digest), std::move(copy));
    }
  }

  /// Gives the work a submission that was made of it before: the student's `own`, or anyone's.
  bool reuse(const lms::StoredWork& item, PersonId person, bool own) {
    const auto [first, last] = spare_.equal_range(item.digest);
    const auto found = std::find_if(first, last, [&](const auto& entry) {
      return entry.second.problem == item.problem() && (!own || entry.second.person == person);
    });
    if (found == last) return false;
    WorkCopy copy = spare_.extract(found).mapped();
    ids_.push_back(copy.id);
    const Timestamp time = noted_time(item, person);
    if (std::tie(copy.digest, copy.person, copy.at) == std::tie(item.digest, person, time))
      return true;
    copy.struck = copy.struck && !copy.digest.starts_with(withdrawn_mark);
    std::tie(copy.digest, copy.person, copy.at) = std::tie(item.digest, person, time);
    correct_work_copy(caller_.database(), copy);
    return true;
  }

  void add(lms::StoredWork& item, PersonId person) {
    const Timestamp time = noted_time(item, person);
    Handin& handin = handins_[{item.problem(), item.all_tests}];
    handin.problem = item.problem();
    handin.all_tests = item.all_tests;
    handin.to = assignment_.ref();
    handin.solutions.push_back({std::move(item.work.program), person, time, item.digest});
  }

  std::vector<SubmissionId> finish(bool will_wait) {
    for (auto& [digest, copy] : spare_) withdraw(copy);
    for (auto& [key, handin] : handins_) {
      handin.will_wait = will_wait;
      std::ranges::copy(submit(caller_, std::move(handin)), std::back_inserter(ids_));
    }
    return ids_;
  }

 private:
  Timestamp noted_time(const lms::StoredWork& item, PersonId person) {
    const auto [time, remark] = time_of(assignment_, item, person);
    if (!remark.empty())
      notes_.push_back(fmt::format("{}'s {} {}.", item.user, item.work.program.name, remark));
    return time;
  }

  /// Deletes the submission, or strikes it if it has comments. The work is stored apart, so nothing
  /// else is lost.
  void withdraw(WorkCopy& copy) const {
    if (copy.struck) return;
    if (copy.comments == 0) return delete_submission(caller_.database(), copy.id);
    if (!copy.digest.starts_with(withdrawn_mark)) copy.digest.insert(0, 1, withdrawn_mark);
    copy.struck = true;
    correct_work_copy(caller_.database(), copy);
  }

  const Caller& caller_;
  const Assignment& assignment_;
  std::vector<std::string>& notes_;
  std::multimap<std::string, WorkCopy> spare_;  ///< By the digest of their work.
  std::map<std::pair<std::string, bool>, Handin> handins_;
  std::vector<SubmissionId> ids_;
};

}  // namespace

std::string sender_key(const lms::StoredWork& item) {
  const lms::Identity& sender = item.work.sender;
  // With no id, only work from one folder is surely one person's.
  return join({sender.id.empty() ? item.work.path : sender.id, sender.name,
               item.entry && !item.member.empty() ? item.entry->student.id : ""},
              "\n");
}

lms::StoredWork shared_with(lms::StoredWork item, PersonId person) {
  item.id = 0;
  item.person = person;
  item.member = fmt::format("+{}", person);
  item.entry.reset();
  return item;
}

bool is_shared_by_hand(const lms::StoredWork& item) {
  return item.member.starts_with('+');
}

std::vector<SubmissionId> store_work(const Caller& caller, const Assignment& assignment,
                                     std::vector<lms::StoredWork>& changed,
                                     std::vector<std::string>& notes, bool will_wait) {
  using enum lms::StoredWork::State;
  Database& database = caller.database();
  std::set<std::string> digests;
  for (lms::StoredWork& item : changed) {
    std::tie(item.state, item.reason) = state_of(item);
    digests.insert(item.digest);
  }
  // What a teacher must look at gets the lowest numbers.
  std::ranges::stable_partition(changed, [](auto& item) { return item.state == waiting; });
  for (lms::StoredWork& item : changed) save_download_work(database, assignment.id, item);

  std::vector<lms::StoredWork> due = list_download_work(database, assignment.id);
  std::set<std::pair<std::string, std::optional<PersonId>>> seen;
  std::erase_if(due, [&](const lms::StoredWork& item) {
    return item.state != placed || !digests.contains(item.digest) ||
           !seen.emplace(item.digest, item.person).second;
  });
  std::ranges::stable_partition(due, &lms::StoredWork::by_hand);
  CopyKeeper copies(caller, assignment, digests, notes);
  for (const bool own : {true, false}) {
    std::erase_if(due, [&](const lms::StoredWork& item) {
      return item.person && copies.reuse(item, *item.person, own);
    });
  }
  for (lms::StoredWork& item : due) {
    if (item.person) copies.add(item, *item.person);
  }
  std::vector<SubmissionId> ids = copies.finish(will_wait);
  delete_idle_stand_ins(database, assignment.id);
  return ids;
}

}  // namespace grader::app
