#include "store/schema.hpp"

#include <array>

// The tables of the latest format, with what one row is. docs/storage.md has the main ones. A
// packed value is a JSON array of a struct's fields, in the order in which they are declared.
//
// Submissions and results
//   entry_points         a submission whose author named the file or class to start
//   submission_keys      a submission that came with an Idempotency-Key or a form's id
//   private_submissions  a class's submission outside a course, on no scoreboard of students
//   gradings             a result in full, with its subtasks, tests and logs, packed
//   counterexamples      the failing input that was found for a result, packed
//   diagnoses            the causes that were found for a result, packed
//   improvements         a submission that beat its user's earlier ones on its problem. The best
//                        before any deadline is one of these, so a scoreboard reads no others
//   score_changes        a user whose practice scores have changed
//   verdict_counts       a verdict, for /metrics
//   drafts               a version of what a user had in the editor
//
// Background work
//   jobs                 a piece of work that waits or runs
//   turns                a user, priority and language that has jobs, with the time used
//   activity             an import, check or new test set that was started on the site
//   time_spent           work in the last hour that counts towards a teacher's time
//   runs                 a run with no problem, and its result
//   rejudge_requests     a rejudge; rejudge_previews has its results that do not count yet
//   reviews              one of the latest 500 comparisons and stress runs from the site
//   suggestions          an input that an accepted submission failed; stressed has those that were
//                        tried, and test_previews what each would score with it
//
// Problems
//   problem_versions     a version, with what its checks found
//   problem_settings     a problem that was hidden, scheduled or given a deadline
//   problem_grants       a problem's owner, or a user or course that it is shared with
//   earlier_problems     a problem from before format 3, which is not hidden by default
//
// Courses
//   former_members       a person who was removed from a course
//   section_members      a person in a section; section_times has a section's own times
//   extensions           a student's own due time
//   adjustments          points by hand
//   comments             a comment on a submission
//   rubric_marks         a mark for a rubric's item; marking_visits has what each marker has open
//   regrades             a request or a reply, with its answer
//   invitations          an invitation to a team; former_partners has those who were parted
//   accommodations       a student with more time in exams
//   sittings             a student who has started an exam
//   exam_drafts          a draft that waits for a sitting's end; see also collected_drafts
//   downloads            an assignment's latest download; download_work has each piece of work
//
// Contests
//   contests             a contest, with a revision that every change raises
//   teams                a team; event_members has its people, and the jury
//   contest_submissions  a submission, with its latest result that was no JE
//   ghost_attempts       an imported submission
//   clarifications       a question or an announcement; clarification_reads has who has read it
//
// Learning platforms
//   platforms            one that launches the judge; platform_invites has addresses to register at
//   course_links         a linked course; link_members has its people, as last described
//   unmatched_people     a person in a roster who may own an account here
//   grade_columns        a gradebook's column; grade_outbox has the grades that it should hold
//   lms_ids              a further id or login by which a platform knows a user
//   signing_keys         a private key with which the judge signs
//
// Accounts and housekeeping
//   logins               the issuer and subject by which a platform or a provider knows a user
//   secrets              an API token, session or one-time link, as a BLAKE2b digest
//   form_answers         a form that was answered in the last 7 days, with the answer encrypted
//   audit_log            a change that staff or the operator made
//   used_ids             a table that has had rows deleted, with the highest id that it gave
namespace grader {

std::span<const Migration> migrations() {
  static constexpr std::array all{migrate_to_1, migrate_to_2, migrate_to_3, migrate_to_4};
  return all;
}

}  // namespace grader
