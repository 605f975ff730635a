#pragma once

// Pure rules: nothing in this folder reads a file, the database or the clock.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/units.hpp"
#include "model/feedback.hpp"
#include "model/fields.hpp"
#include "model/ids.hpp"
#include "model/verdict.hpp"

namespace grader {

/// How a course tells the time.
struct Calendar {
  std::string zone = "UTC";
  /// When a course that had no zone got one. Work from before then is never counted as later than
  /// it was with days of 24 hours.
  std::optional<Timestamp> since;

  bool operator==(const Calendar&) const = default;
};

/// When work is taken. Both ends belong to it, and a missing end is no bound.
struct Window {
  std::optional<Timestamp> opens;
  std::optional<Timestamp> due;
  Calendar calendar;  ///< For an assignment, that of its course.
  std::optional<Timestamp>
      closes;  ///< Later work earns nothing, whatever the penalty or late days.

  bool has_opened(Timestamp time) const { return !opens || *opens <= time; }
  bool is_late(Timestamp time) const { return due && time > *due; }
  bool has_closed(Timestamp time) const { return closes && time > *closes; }
  /// The calendar days that have begun since the due time.
  std::int64_t days_late(Timestamp time) const;
  bool operator==(const Window&) const = default;
};

struct EventProblem {
  std::string id;
  double points = 0;  ///< What a score of 100 is worth.
  Window window;      ///< Where it has no opening or due time, the event's holds.
};

/// Points that staff give by hand, in place of those that were earned.
struct Adjustment {
  double points = 0;
  std::string reason;
  double earned = 0;  ///< What the work had earned when they were given.
};

/// Which of a participant's submissions counts for a problem. The numbers are stored.
enum class Counts { best = 0, last = 1 };

/// Something that staff mark by hand, for the assignment as a whole.
struct RubricItem {
  std::string name;
  double points = 0;
};
GRADER_FIELDS(RubricItem, name, points);

/// The rules of an assignment or a contest. They are stored packed, so add a field at the end.
struct Policy {
  /// The percentage lost for each day begun after the due time. With none, late work earns nothing.
  std::optional<double> late_penalty;
  std::vector<std::string> languages;  ///< If it is empty, any language is taken.
  std::optional<Feedback> feedback;    ///< If missing, each problem's own level holds.
  std::optional<int> tries;            ///< For each participant and problem.
  // The rest are for assignments alone.
  Counts counts = Counts::best;
  std::string category;  ///< One of the course's, or empty.
  int team_size = 1;     ///< The most who may hand in together.
  std::vector<RubricItem> rubric;
  /// Makes it a timed exam. It runs from each student's own start.
  std::optional<Duration> duration;
  std::vector<std::string> addresses;  ///< The ranges that students may work from; any, if empty.

  bool takes(const std::string& language) const;
};
GRADER_FIELDS(Policy, late_penalty, languages, feedback, tries, counts, category, team_size, rubric,
              duration, addresses);

/// Those who share their submissions and tries in an event: a team, or one person.
struct Participant {
  std::optional<TeamId> team;
  std::vector<PersonId> people;
};

/// One student's clock in a timed assignment.
struct Sitting {
  std::optional<Timestamp> started;
  std::optional<Timestamp> finished;  ///< If they ended it before their time was up.
  double time_factor = 1;             ///< Their accommodation in the course.
  Duration extra{};                   ///< Added for this assignment alone.

  /// How long they have in an exam that lasts `usual` for others.
  Duration allowed(Duration usual) const;
};

/// The names of the sections that each member of a course is in.
using Sections = std::map<PersonId, std::vector<std::string>>;

/// Problems that people work on within a window. Practice is the event that takes everyone.
struct Event {
  std::vector<EventProblem> problems;
  Window window;
  Policy policy;
  std::map<PersonId, Participant> teams;     ///< By each of their members.
  std::map<PersonId, Timestamp> extensions;  ///< A person's own due time, which their team shares.
  /// The closing times that some extensions have kept from their student's former section.
  std::map<PersonId, Timestamp> kept_closing_times;
  std::map<std::pair<PersonId, std::string>, Adjustment> adjustments;  ///< By person and problem.
  std::map<std::pair<PersonId, std::string>, double> marks;  ///< By person and rubric item.
  /// Where a section has no time of its own, the event's holds.
  std::map<std::string, Window> section_times;
  std::shared_ptr<const Sections> sections;  ///< May be null if no section has its own times.
  std::map<PersonId, Sitting> sittings;
  /// Drafts that were handed in when time ended. Each counts only if it earns more than the rest.
  std::set<std::int64_t> handed_in_drafts;

  Participant participant_of(PersonId person) const;
  /// Whether the person or one of their partners has an extension.
  bool is_extended(PersonId person) const;
};

/// A submission uses up a try unless it is struck, does not compile, or is the judge's fault.
bool uses_try(bool struck, std::optional<Verdict> verdict);

/// Returns a person's own window. It has the latest due time that any member of their team has by
/// their section or an extension. In a timed assignment that they have started, it closes when
/// their time ends.
Window window_for(const Event& event, PersonId person);
Window window_for(const Event& event, const EventProblem& problem, PersonId person);

/// Like window_for(), but without extensions.
Window usual_window_for(const Event& event, PersonId person);

/// The percentage of its points that work loses if it is so many days late.
double penalty_for(const Policy& policy, std::int64_t days);

/// The same for work that is handed in at `time`, with `late_days` spent on it.
double penalty_at(const Policy& policy, const Window& window, Timestamp time, int late_days = 0);

}  // namespace grader
