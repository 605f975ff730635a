#include "store/assignments.hpp"

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "model/codec.hpp"
#include "store/connection.hpp"
#include "store/courses.hpp"
#include "store/events.hpp"
#include "store/exams.hpp"
#include "store/rubric_marks.hpp"

namespace grader {
namespace {

void read_teams(Database& database, EventId id, std::optional<PersonId> only, Event& event) {
  const auto add = [&](const Participant& team) {
    // A team of one remains when the partner's account is deleted, or the two are merged.
    if (team.people.size() < 2) return;
    for (const PersonId mate : team.people) event.teams.emplace(mate, team);
  };
  if (only) return add(load_participant(database, id, *only));
  // In the order of the index, which keeps each team's rows together.
  Query rows = database.connection().query(
      "SELECT t.id, user_id FROM teams t CROSS JOIN event_members ON team_id = t.id "
      "WHERE t.event_id = ? ORDER BY extension, t.id",
      id);
  Participant team;
  while (rows.next()) {
    if (const auto next = rows.get<TeamId>(); next != team.team) {
      add(team);
      team.team = next;
      team.people.clear();
    }
    team.people.push_back(rows.get<PersonId>());
  }
  add(team);
}

void read_event_rows(Database& database, EventId id, std::optional<PersonId> only, Event& event) {
  Connection& db = database.connection();
  Query problems = db.query(
      "SELECT problem, points FROM event_problems WHERE event_id = ? ORDER BY position", id);
  while (problems.next()) {
    EventProblem& problem = event.problems.emplace_back();
    problems.get(problem.id, problem.points);
  }
  read_teams(database, id, only, event);
  const std::string whose =
      only ? "WHERE event_id = ? AND user_id = ?" : "WHERE event_id = ? AND ? IS NULL";
  const auto read_extensions = [&](std::optional<PersonId> of) {
    Query extensions =
        db.query("SELECT user_id, due_at, closes_at FROM extensions " + whose, id, of);
    while (extensions.next()) {
      const auto person = extensions.get<PersonId>();
      std::optional<Timestamp> closes;
      extensions.get(event.extensions[person], closes);
      if (closes) event.kept_closing_times[person] = *closes;
    }
  };
  if (only) {
    std::ranges::for_each(event.participant_of(*only).people, read_extensions);
  } else {
    read_extensions(std::nullopt);
  }
  read_rubric_marks(database, id, only, event);
  Query adjustments = db.query(
      "SELECT user_id, problem, points, reason, earned FROM adjustments " + whose, id, only);
  while (adjustments.next()) {
    const auto person = adjustments.get<PersonId>();
    Adjustment& adjustment = event.adjustments[{person, adjustments.get<std::string>()}];
    adjustments.get(adjustment.points, adjustment.reason, adjustment.earned);
  }
}

/// `everyone` is read once for all of a course's assignments.
void read_section_times(Database& database, std::optional<PersonId> only, Assignment& assignment,
                        std::shared_ptr<const Sections>& everyone) {
  Event& event = assignment.event;
  Query rows = database.connection().query(
      "SELECT section, opens_at, due_at, closes_at FROM section_times WHERE event_id = ?",
      assignment.id);
  while (rows.next()) {
    Window& times = event.section_times[rows.get<std::string>()];
    rows.get(times.opens, times.due, times.closes);
  }
  if (event.section_times.empty()) return;
  if (only) {
    Sections own;
    for (const PersonId mate : event.participant_of(*only).people)
      own.merge(load_sections(database, assignment.course.id, mate));
    event.sections = std::make_shared<Sections>(std::move(own));
    return;
  }
  if (!everyone)
    everyone = std::make_shared<Sections>(load_sections(database, assignment.course.id));
  event.sections = everyone;
}

/// Reads the assignments whose `column` holds the id.
std::vector<Assignment> read_assignments(Database& database, const std::string& column,
                                         TypedId auto id, std::optional<PersonId> only) {
  const Snapshot snapshot(database.connection());
  Query rows = database.connection().query(
      "SELECT c.id, c.name, c.title, archived, time_zone, zoned_at, e.id, e.name, e.title, "
      "opens_at, due_at, closes_at, released, policy, rules FROM courses c JOIN events e ON "
      "course_id = c.id WHERE " +
          column + " = ? ORDER BY e.id",
      id);
  std::vector<Assignment> all;
  std::shared_ptr<const Sections> sections;
  while (rows.next()) {
    Assignment& one = all.emplace_back();
    rows.get(one.course.id, one.course.name, one.course.title, one.course.archived,
             one.course.calendar.zone, one.course.calendar.since, one.id, one.name, one.title,
             one.event.window.opens, one.event.window.due, one.event.window.closes, one.released);
    one.event.window.calendar = one.course.calendar;
    one.event.policy = unpack<Policy>(rows.get<std::string>());
    one.course.rules = unpack<CourseRules>(rows.get<std::string>());
    read_event_rows(database, one.id, only, one.event);
    read_exam_rows(database, one.id, only, one.event);
    read_section_times(database, only, one, sections);
  }
  return all;
}

}  // namespace

std::vector<Assignment> list_assignments(Database& database, const Course& course,
                                         std::optional<PersonId> only) {
  return read_assignments(database, "c.id", course.id, only);
}

Assignment load_assignment(Database& database, EventId id, std::optional<PersonId> only) {
  auto found = read_assignments(database, "e.id", id, only);
  if (found.empty()) throw NotFound("the assignment has just been removed");
  return std::move(found.front());
}

EventId save_assignment(Database& database, const Assignment& assignment) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  EventId id = assignment.id;
  if (id == EventId{}) {
    if (const auto same =
            db.value<std::string>("SELECT name FROM events WHERE course_id = ? AND name = ?",
                                  assignment.course.id, assignment.name)) {
      throw InputError("there is an assignment {}/{} already", assignment.course.name, *same);
    }
    id = EventId{
        db.insert("INSERT INTO events (course_id, name, title, released) VALUES (?, ?, '', 0)",
                  assignment.course.id, assignment.name)};
  }
  const Event& event = assignment.event;
  db.run(
      "UPDATE events SET title = ?, opens_at = ?, due_at = ?, closes_at = ?, policy = ?, "
      "released = ? WHERE id = ?",
      assignment.title, event.window.opens, event.window.due, event.window.closes,
      pack(event.policy), assignment.released, id);
  db.run("DELETE FROM event_problems WHERE event_id = ?", id);
  for (int position = 0; const EventProblem& problem : event.problems) {
    db.run("INSERT INTO event_problems VALUES (?, ?, ?, ?, '', '')", id, position++, problem.id,
           problem.points);
  }
  db.run("DELETE FROM section_times WHERE event_id = ?", id);
  for (const auto& [section, times] : event.section_times) {
    db.run("INSERT INTO section_times VALUES (?, ?, ?, ?, ?)", id, section, times.opens, times.due,
           times.closes);
  }
  transaction.commit();
  return id;
}

void delete_assignment(Database& database, EventId id) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("DELETE FROM events WHERE id = ?", id);
  transaction.commit();
}

void save_extension(Database& database, EventId id, PersonId person, std::optional<Timestamp> due) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  if (due) {
    db.run("INSERT INTO extensions VALUES (?1, ?2, ?3, NULL) ON CONFLICT DO UPDATE SET due_at = ?3",
           id, person, due);
  } else {
    db.run("DELETE FROM extensions WHERE event_id = ? AND user_id = ?", id, person);
  }
  transaction.commit();
}

void keep_closing_time(Database& database, EventId id, PersonId person, Timestamp closes) {
  database.connection().run(
      "UPDATE extensions SET closes_at = ? WHERE event_id = ? AND user_id = ?", closes, id, person);
}

std::optional<Timestamp> latest_own_closing_time(Database& database, EventId id) {
  return database.connection().value<Timestamp>(
      "SELECT max(closes_at) FROM (SELECT closes_at FROM extensions WHERE event_id = ?1 "
      "UNION ALL SELECT closes_at FROM section_times WHERE event_id = ?1)",
      id);
}

void save_adjustment(Database& database, EventId id, PersonId person, const std::string& problem,
                     const std::optional<Adjustment>& adjustment) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("DELETE FROM adjustments WHERE event_id = ? AND user_id = ? AND problem = ?", id, person,
         problem);
  if (adjustment) {
    db.run("INSERT INTO adjustments VALUES (?, ?, ?, ?, ?, ?)", id, person, problem,
           adjustment->points, adjustment->reason, adjustment->earned);
  }
  transaction.commit();
}

}  // namespace grader
