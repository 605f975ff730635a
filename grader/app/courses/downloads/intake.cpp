#include "app/courses/downloads/intake.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <vector>

#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/downloads/authors.hpp"
#include "app/courses/work_copies.hpp"
#include "app/previews.hpp"
#include "app/submissions/submitting.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "lms/submission_sheet.hpp"
#include "report/style.hpp"
#include "store/downloads.hpp"

namespace grader::app {
namespace {

/// Format 2 added the time that a teacher gave.
std::string digest_of_work(const lms::Work& work, std::optional<Timestamp> at = std::nullopt) {
  Digest digest;
  digest.add(work.sender.id.empty() ? work.sender.name : work.sender.id);
  digest.add(work.problem).add(work.time).add(work.program.language);
  digest.add(at ? format_instant(*at) : "");
  for (const SourceFile& file : work.program.files) digest.add(file.name).add(file.bytes);
  if (work.program.files.empty()) digest.add(work.path).add(work.program.name);
  return digest.hex();
}

/// Canvas numbers each upload, and keeps the number when it names an anonymous participant.
std::string upload_key(const lms::Work& work) {
  if (work.platform != "Canvas") return work.sender.id;
  const std::size_t id = work.path.find(work.sender.id + "_");
  return id == std::string::npos ? work.path : work.path.substr(id + work.sender.id.size());
}

/// Merges one download's work with what earlier downloads left.
class Intake {
 public:
  Intake(const Caller& caller, const Assignment& assignment, const DownloadSettings& settings,
         const lms::SubmissionSheet* sheet, lms::DownloadReport& report)
      : caller_(caller),
        assignment_(assignment),
        settings_(settings),
        sheet_(sheet),
        report_(report),
        stored_(list_download_work(caller.database(), assignment.id)) {
    for (const lms::StoredWork& item : stored_) unseen_.emplace(item.digest, &item);
    for (WorkCopy& copy : list_work_copies(caller.database(), assignment.id))
      copies_.emplace(copy.digest, std::move(copy));
  }

  void take(const lms::ClassWork& download) {
    std::vector<lms::Identity> people = download.senders;
    if (sheet_ != nullptr) {
      people.clear();
      for (const lms::SheetEntry& entry : sheet_->entries()) people.push_back(entry.student);
      add_missing(download);
    }
    enroll_first_students(caller_, assignment_.course, people, report_.notes);
    std::map<std::string, int> attempts;
    // The earliest attempt comes last.
    std::vector<std::string> obstacles(download.work.size());
    for (std::size_t i = obstacles.size(); i-- > 0;) {
      const lms::Work& work = download.work[i];
      const std::optional<int> tries = assignment_.event.policy.tries;
      if (tries && !work.time.empty() && ++attempts[work.sender.id + "\n" + work.problem] > *tries)
        obstacles[i] = fmt::format("the assignment allows {}", counted(*tries, "submission"));
    }
    for (std::size_t i = 0; i < obstacles.size(); ++i) add(download.work[i], obstacles[i]);
    for (const auto& [work, reason] : download.refused) add(work, reason);
    find_authors(caller_, assignment_, people, stored_, open_, report_.notes);
    std::ranges::move(open_, std::back_inserter(settled_));
    adopt_corrected_copies();
    revise_earlier_work(download.platform);
    report_.submissions =
        store_work(caller_, assignment_, settled_, report_.notes, settings_.will_wait);
    for (const lms::StoredWork& item : settled_) {
      if (item.state != lms::StoredWork::State::set_aside) continue;
      report_.notes.push_back(fmt::format("{}'s {} is set aside as work {}: {}.",
                                          item.author().shown(), item.work.program.name, item.id,
                                          item.reason));
    }
    if (repeats_ > 0) {
      report_.notes.push_back(
          fmt::format("Taken before, and not again: {}.", counted(repeats_, "solution")));
    }
  }

 private:
  void add(const lms::Work& work, const std::string& obstacle) {
    const std::string digest = digest_of_work(work);
    if (!digests_.insert(digest).second) return;
    std::vector<lms::StoredWork> earlier;
    const auto [first, last] = unseen_.equal_range(digest);
    for (auto entry = first; entry != last; ++entry) earlier.push_back(*entry->second);
    unseen_.erase(first, last);
    const auto copy = copies_.find(digest);
    if (copy != copies_.end()) ++repeats_;
    const auto rows =
        sheet_ != nullptr ? sheet_->rows_of(work.sender) : lms::SubmissionSheet::Rows();
    if (earlier.empty()) earlier.push_back({.all_tests = settings_.all_tests, .digest = digest});
    for (lms::StoredWork& item : earlier) {
      refresh(item, work, copy != copies_.end() ? &copy->second : nullptr);
      item.obstacle = obstacle;
    }
    for (const lms::SheetEntry& entry : rows.entries) add_row(earlier, entry, rows.is_group);
    for (lms::StoredWork& item : earlier) {
      if (rows.entries.empty() || (is_shared_by_hand(item) && !rows.is_group)) {
        if (!item.by_hand) item.doubt = item.entry ? "" : rows.doubt;
        const bool is_denied = !item.doubt.empty() && !rows.is_unlisted;
        const bool stays = item.by_hand || (item.person && item.id > 0 && !is_denied);
        (stays ? settled_ : open_).push_back(std::move(item));
      } else if (!kept_.contains(item.id)) {
        delete_download_work(caller_.database(), item.id);
      }
    }
  }

  /// `copy` is a submission that was made of the work before.
  void refresh(lms::StoredWork& item, const lms::Work& work, const WorkCopy* copy) const {
    if (settings_.at) item.at = std::min(*settings_.at, caller_.arrived_at);
    if (item.work.path.empty()) {
      item.work = work;
      item.received_at = copy != nullptr ? copy->at : caller_.arrived_at;
      if (copy != nullptr && !item.person) item.person = copy->person;
      if (copy != nullptr && item.by_hand) item.chosen_problem = copy->problem;
    }
    // Work that was on time in an earlier download stays on time.
    const bool late = item.work.late && work.late;
    if (item.work.is_anonymous() && !work.is_anonymous() && !item.by_hand) item.person.reset();
    if (item.work.is_anonymous() || !work.is_anonymous()) item.work = work;
    item.work.late = late;
  }

  void add_row(const std::vector<lms::StoredWork>& earlier, const lms::SheetEntry& entry,
               bool is_group) {
    const std::string member = is_group ? entry.student.id : "";
    const auto same = std::ranges::find(earlier, member, &lms::StoredWork::member);
    lms::StoredWork item = same != earlier.end() ? *same : earlier.front();
    if (same == earlier.end()) {
      item.id = 0;
      item.member = member;
      item.person.reset();
      item.entry.reset();
      item.by_hand = false;
    }
    kept_.insert(item.id);
    const bool stays = item.by_hand && item.entry;
    if (!stays && !item.by_hand) item.doubt.clear();
    const bool was_on_time = item.entry && !item.entry->late_by &&
                             item.entry->status == lms::SheetEntry::Status::submitted;
    if (!was_on_time) item.entry = entry;
    item.entry->student = entry.student;
    (stays ? settled_ : open_).push_back(std::move(item));
  }

  /// A download may hold only some of the class, which must not cost the others their grade.
  void add_missing(const lms::ClassWork& download) {
    std::set<std::string> present;
    for (const lms::Identity& sender : download.senders) {
      for (const auto& entry : sheet_->rows_of(sender).entries) present.insert(entry.student.id);
    }
    for (const lms::StoredWork& item : stored_) {
      if (item.entry) present.insert(item.entry->student.id);
    }
    for (const lms::SheetEntry& entry : sheet_->entries()) {
      if (entry.status != lms::SheetEntry::Status::submitted || present.contains(entry.student.id))
        continue;
      const lms::Work work{entry.student, entry.student.shown(), "", {}, "",
                           false,         download.platform};
      const std::string reason = "the sheet says that it was handed in, but the download lacks it";
      open_.push_back(
          {.work = work, .digest = digest_of_work(work), .entry = entry, .obstacle = reason});
      report_.skipped.push_back({work.path, reason, false});
    }
  }

  /// Finds the submissions that format 2 made of this work with a time from the teacher.
  void adopt_corrected_copies() {
    std::multimap<PersonId, WorkCopy> others;
    for (const auto& [digest, copy] : copies_) {
      if (!digests_.contains(digest) && !unseen_.contains(digest))
        others.emplace(copy.person, copy);
    }
    for (lms::StoredWork& item : settled_) {
      const auto [first, last] = others.equal_range(item.person.value_or(PersonId{}));
      for (auto entry = first; entry != last; ++entry) {
        WorkCopy& copy = entry->second;
        if (copy.digest != digest_of_work(item.work, copy.at)) continue;
        if (!settings_.at) item.at = copy.at;
        copy.digest = item.digest;
        correct_work_copy(caller_.database(), copy);
      }
    }
  }

  /// What this download tells of its senders' work that it no longer holds.
  void revise_earlier_work(const std::string& platform) {
    std::set<std::string> senders;
    std::set<std::string> checked;
    std::set<std::string> problems{""};
    std::map<std::string, lms::StoredWork> named;
    for (const lms::StoredWork& item : settled_) {
      senders.insert({item.author().shown(), item.work.sender.shown()});
      problems.insert(item.work.problem);
      if (item.entry && !item.work.program.files.empty()) checked.insert(item.work.sender.shown());
      if (item.person && !item.author().name.empty()) named.emplace(upload_key(item.work), item);
    }
    for (const auto& [digest, stored] : unseen_) {
      lms::StoredWork item = *stored;
      const lms::Work& work = item.work;
      const bool is_hidden = item.author().name.empty() && work.is_anonymous() && !item.by_hand;
      if (work.path.empty() || (item.state == lms::StoredWork::State::dropped && !is_hidden))
        continue;
      const auto known = is_hidden ? named.find(upload_key(work)) : named.end();
      const bool is_revealed = is_hidden && platform == "Canvas" && !named.empty();
      if (work.program.files.empty()) {
        if (senders.contains(item.author().shown()) || known != named.end() || is_revealed)
          delete_download_work(caller_.database(), item.id);
      } else if (known != named.end() && work.platform == "Canvas") {
        hand_over(item, known->second.digest);
      } else if (is_revealed) {
        item.person.reset();
        item.is_anyones = true;
        item.doubt = "it is anonymous, and not in the download that has the names";
        settled_.push_back(std::move(item));
      } else if (work.platform == "Moodle" && !item.entry && problems.contains(work.problem) &&
                 checked.contains(work.sender.shown())) {
        item.obstacle = "it came without the worksheet, and has been replaced since";
        settled_.push_back(std::move(item));
      } else if (known != named.end()) {
        item.person = known->second.person;
        item.work.sender = known->second.author();
        if (item.entry) item.entry->student = item.work.sender;
        settled_.push_back(std::move(item));
      }
    }
  }

  /// Anonymous work is there again under its author's name, with another digest.
  void hand_over(const lms::StoredWork& item, const std::string& digest) {
    const auto [first, last] = copies_.equal_range(item.digest);
    for (auto entry = first; entry != last; ++entry) {
      entry->second.digest = digest;
      correct_work_copy(caller_.database(), entry->second);
    }
    delete_download_work(caller_.database(), item.id);
  }

  const Caller& caller_;
  const Assignment& assignment_;
  const DownloadSettings& settings_;
  const lms::SubmissionSheet* sheet_;
  lms::DownloadReport& report_;
  std::vector<lms::StoredWork> stored_;
  std::multimap<std::string, const lms::StoredWork*>
      unseen_;  ///< Stored, and not in this download.
  std::multimap<std::string, WorkCopy> copies_;
  std::set<std::string> digests_;      ///< Of this download's work.
  std::set<std::int64_t> kept_;        ///< The stored work that has a row in the sheet.
  std::vector<lms::StoredWork> open_;  ///< Its author is to be found.
  std::vector<lms::StoredWork> settled_;
  std::size_t repeats_ = 0;
};

}  // namespace

lms::DownloadReport place_download(const Caller& caller, EventId event, lms::ClassWork download,
                                   const DownloadSettings& settings) {
  const Assignment assignment = find_assignment(caller, event, &EventCapabilities::mark);
  lms::DownloadReport report{settings.file, std::move(download.notes), std::move(download.skipped)};
  report.is_empty = download.work.empty();
  if (report.is_empty) return report;
  std::optional<lms::SubmissionSheet> sheet;
  if (settings.sheet && (download.platform == "Moodle" || download.platform == "Canvas")) {
    sheet.emplace(*settings.sheet, settings.sheet_file, download);
    if (!sheet->note().empty()) report.notes.push_back(sheet->note());
  } else if (settings.sheet) {
    report.notes.emplace_back("The sheet was not read: only Moodle's and Canvas's add anything.");
  } else if (download.platform == "Moodle") {
    report.notes.emplace_back(
        "Only Moodle's grading worksheet tells drafts, late work and groups. Grade the download "
        "again with it.");
  }
  const std::vector<Fall> falls = falls_after(caller, {{assignment.ref()}}, [&] {
    Intake(caller, assignment, settings, sheet ? &*sheet : nullptr, report).take(download);
    audit(caller, "assignment.download",
          fmt::format("graded {} for {}", settings.file, assignment.path()));
    save_download(caller.database(), assignment.id, report);
  });
  for (const Fall& fall : falls) {
    report.notes.push_back(fmt::format("This corrects {} from {} points to {}.", fall.who,
                                       format_points(fall.before.points),
                                       format_points(fall.after.points)));
  }
  if (!falls.empty()) save_download(caller.database(), assignment.id, report);
  announce_work(caller);
  return report;
}

}  // namespace grader::app
