#include "store/contest_rows.hpp"

#include <string>

#include "base/error.hpp"
#include "model/codec.hpp"

namespace grader {

void note_change(Connection& db, EventId contest) {
  db.run("UPDATE contests SET revision = revision + 1 WHERE event_id = ?", contest);
}

void note_setup_change(Connection& db, std::optional<EventId> contest) {
  db.run(
      "UPDATE contests SET revision = revision + 1, setup_revision = revision + 1 "
      "WHERE event_id = coalesce(?, event_id)",
      contest);
}

void note_submission_change(Connection& db, SubmissionId id) {
  const EventId event = db.value<EventId>("SELECT event_id FROM submissions WHERE id = ?", id)
                            .value_or(practice_event);
  if (event == practice_event) return;
  note_change(db, event);
  db.run(
      "INSERT INTO contest_submissions (submission_id, event_id, revision) "
      "SELECT ?, event_id, revision FROM contests WHERE event_id = ? "
      "ON CONFLICT DO UPDATE SET revision = excluded.revision",
      id, event);
}

void note_contest_result(Connection& db, SubmissionId id, const Grading& grading) {
  if (!db.exists("SELECT 1 FROM contest_submissions WHERE submission_id = ?", id)) return;
  note_submission_change(db, id);
  if (grading.verdict == Verdict::judge_error) return;
  db.run(
      "UPDATE contest_submissions SET verdict = ?, score = ?, graded_at = ?, subtasks = ? "
      "WHERE submission_id = ?",
      grading.verdict, grading.score, grading.graded_at, pack(addable_subtasks(grading)), id);
}

void note_user_change(Connection& db) {
  db.run(
      "DELETE FROM teams WHERE name IS NULL "
      "AND NOT EXISTS (SELECT 1 FROM event_members WHERE team_id = teams.id)");
  note_setup_change(db, std::nullopt);
}

void check_teams_agree(Connection& db, PersonId one, PersonId other) {
  const auto contest = db.value<std::string>(
      "SELECT name FROM event_members a JOIN event_members b USING (event_id) "
      "JOIN events ON course_id IS NULL AND id = event_id WHERE a.user_id = ? AND b.user_id = ? "
      "AND a.team_id IS NOT b.team_id",
      one, other);
  if (contest) {
    throw InputError(
        "both accounts take part in the contest {}, and not in one team; merging them would "
        "change its standings",
        *contest);
  }
  // Someone who is no member can have submitted only for the jury.
  const auto tried = db.value<std::string>(
      "SELECT name FROM event_members m JOIN events e ON e.id = m.event_id AND course_id IS NULL "
      "JOIN submissions s ON s.event_id = e.id AND s.user_id = iif(m.user_id = ?1, ?2, ?1) "
      "WHERE m.user_id IN (?1, ?2) AND team_id IS NOT NULL AND NOT struck "
      "AND submitted_at >= opens_at AND NOT EXISTS "
      "  (SELECT 1 FROM event_members WHERE user_id = s.user_id AND event_id = e.id)",
      one, other);
  if (tried) {
    throw InputError(
        "one account competes in {}, and the other has submitted to it for the jury; strike those "
        "submissions first",
        *tried);
  }
}

}  // namespace grader
