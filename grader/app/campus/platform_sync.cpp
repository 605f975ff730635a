#include "app/campus/platform_sync.hpp"

#include <algorithm>
#include <vector>

#include "app/audit.hpp"
#include "app/campus/course_links.hpp"
#include "app/campus/delivery.hpp"
#include "app/daemon_backend.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "dispatch/signal.hpp"
#include "store/assignments.hpp"

namespace grader::app {
namespace {

constexpr std::chrono::minutes reading_interval{15};

/// 1 s, 2 s, 4 s and so on.
Duration backoff(int failures, Duration longest) {
  return std::min<Duration>(std::chrono::seconds(1 << std::min(failures, 20)), longest);
}

/// Finds the columns of activities that nobody has opened yet, follows those for which another
/// assignment has been chosen, and forgets deleted ones.
void take_columns(Database& database, const CourseLink& link,
                  std::map<std::string, std::string> listed) {
  const auto was_refused = [](const OutgoingGrade& grade) { return !grade.error.empty(); };
  for (const GradeColumn& column : list_grade_columns(database, link.id)) {
    const auto entry = listed.find(column.url);
    if (entry == listed.end()) {
      if (std::ranges::any_of(list_outgoing_grades(database, column.id), was_refused))
        delete_grade_column(database, column.id);
    } else if (!column.listed_as || column.listed_as == entry->second) {
      // Only a change in the list counts: a link that was edited by hand keeps its old name there.
      if (!column.listed_as) note_column_listed(database, link.id, column.url, entry->second);
      listed.erase(entry);
    }
  }
  for (const Assignment& assignment : list_assignments(database, link.course, PersonId{})) {
    for (const auto& [url, name] : listed) {
      if (lowercase(name) != lowercase(assignment.name)) continue;
      save_grade_column(database, link.id, url, assignment.id);
      note_column_listed(database, link.id, url, name);
    }
  }
}

}  // namespace

Timestamp PlatformSync::now() const {
  return backend_.judge().clock.now();
}

Duration PlatformSync::ticks() const {
  return backend_.judge().clock.ticks();
}

void PlatformSync::compare_grades() {
  Database& database = backend_.database();
  const std::int64_t version = data_version(database);
  const Duration since = ticks() - compared_at_;
  // Comparing takes a twentieth of a core at most. It is also due when nothing was stored, since
  // time alone opens assignments and ends exams.
  if (since < 20 * comparing_took_ ||
      (version == compared_version_ && since < std::chrono::seconds(15)))
    return;
  compared_version_ = version;
  compared_at_ = ticks();
  std::set<CourseId> compared;
  for (const CourseLink& link : list_links(database)) {
    const Course& course = link.course;
    if (!course.archived) compared_archives_.erase(course.id);
    if (compared_archives_.contains(course.id) || !compared.insert(course.id).second) continue;
    try {
      const bool is_complete =
          queue_changed_grades({backend_, {.is_operator = true}, now()}, course);
      if (course.archived && is_complete) compared_archives_.insert(course.id);
    } catch (const std::exception& error) {
      trouble_.warn(fmt::format("cannot work out the grades of {} for its platform: {}",
                                course.name, error.what()));
    }
  }
  comparing_took_ = std::min<Duration>(ticks() - compared_at_, std::chrono::seconds(3));
}

bool PlatformSync::read_course(Contact& contact, const Platform& platform) {
  Database& database = backend_.database();
  const std::vector<CourseLink> links = list_links(database);
  const Caller caller{backend_, {.is_operator = true}, now()};
  const auto link = std::ranges::find_if(links, [&](const CourseLink& one) {
    return one.platform == platform.id && !one.course.archived && one.read_due <= caller.arrived_at;
  });
  if (link == links.end()) return false;
  // This comes first, so that a course which cannot be read holds up no other course and no grade.
  set_read_due(database, link->id, caller.arrived_at + reading_interval);
  const ContextFacts& facts = link->facts;
  std::vector<std::string> errors;
  const auto attempt = [&](const char* what, const std::string& url, const auto& read) {
    try {
      if (!url.empty()) read();
    } catch (const InputError& error) {
      errors.push_back(fmt::format("its {} could not be read: {}", what, error.what()));
    }
  };
  try {
    attempt("roster", facts.roster_url,
            [&] { take_roster(caller, *link, contact.client.roster(platform, facts)); });
    attempt("grade columns", facts.columns_url,
            [&] { take_columns(database, *link, contact.client.columns(platform, facts)); });
  } catch (const campus::Unreachable& error) {
    save_read_outcome(database, link->id, error.what());
    throw;
  }
  const std::string error = join(errors, "; ");
  if (!error.empty() && error != link->read_error) log_warning("{}: {}", link->course.name, error);
  save_read_outcome(database, link->id, error);
  compared_version_.reset();
  return true;
}

bool PlatformSync::send_grades(Contact& contact, const Platform& platform,
                               const std::stop_token& stop) {
  Database& database = backend_.database();
  const Duration end = ticks() + std::chrono::seconds(2);
  const std::vector<OutgoingGrade> grades = due_grades(database, platform.id, 200);
  for (const OutgoingGrade& grade : grades) {
    if (stop.stop_requested() || ticks() > end) break;
    try {
      contact.client.send_grade(platform, grade);
      note_grade_arrived(database, grade);
      contact.failures = 0;
    } catch (const campus::Refused& error) {
      note_grade_failed(database, grade, error.what(), backoff(grade.tries, std::chrono::hours(1)));
    } catch (const campus::Unreachable& error) {
      // It goes to the back, in case it is this grade that the platform chokes on.
      note_grade_failed(database, grade, error.what(), {});
      throw;
    }
  }
  return !grades.empty();
}

bool PlatformSync::work(const std::stop_token& stop) {
  Database& database = backend_.database();
  const std::vector<Platform> platforms = list_platforms(database);
  if (!platforms.empty()) compare_grades();
  bool has_worked = false;
  for (const Platform& platform : platforms) {
    Contact& contact =
        contacts_.try_emplace(platform.id, Contact{{backend_, time_limit_}}).first->second;
    if (stop.stop_requested() || platform.paused || ticks() < contact.paused_until) continue;
    try {
      const bool has_sent = send_grades(contact, platform, stop);
      if (!read_course(contact, platform) && !has_sent) continue;
      has_worked = true;
      contact.failures = 0;
      if (platform.outage.empty()) continue;
      save_outage(database, platform.id, "");
      log_info("the platform {} answers again", platform.name);
    } catch (const campus::Unreachable& error) {
      contact.paused_until = ticks() + backoff(contact.failures++, std::chrono::minutes(5));
      if (platform.outage.empty()) log_warning("the platform {}: {}", platform.name, error.what());
      save_outage(database, platform.id, error.what());
    }
  }
  return has_worked;
}

std::jthread keep_platforms_in_step(Service& service) {
  return std::jthread([&service](const std::stop_token& stop) {
    DaemonBackend backend(service);
    PlatformSync sync(backend);
    for (Trouble trouble; !stop.stop_requested();) {
      try {
        if (sync.work(stop)) continue;
      } catch (const std::exception& error) {
        trouble.warn(fmt::format("cannot keep platforms up to date: {}", error.what()));
      }
      Signal().wait(0, std::chrono::seconds(1), stop);
    }
  });
}

}  // namespace grader::app
