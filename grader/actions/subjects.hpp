#pragma once

#include <string>
#include <vector>

#include "actions/action.hpp"
#include "app/courses/placing.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/rejudging.hpp"
#include "contest/course.hpp"
#include "contest/record.hpp"

namespace grader::actions {

// The actions on each subject, and what pages and listing commands share with them.

Actions account_actions();
Actions assignment_actions();
Actions contest_actions();
Actions course_actions();
Actions jury_actions();
Actions login_actions();
Actions problem_actions();
Actions review_actions();
Actions rule_actions();
Actions submission_actions();
Actions team_actions();

// What the form of an action shows.
Values account_values(const User& user);
Values answer_values(const Clarification& clarification);
Values assignment_values(const Assignment& assignment);
Values category_values(const Course& course, const std::string& name);
Values course_values(const Course& course);
Values section_values(const Assignment& assignment, const std::string& section);
Values team_values(const Team& team);
Values extension_values(const Assignment& assignment, PersonId student);
Values points_values(const Assignment& assignment, PersonId student, const std::string& problem);
Values schedule_values(const app::VisibleProblem& entry);

/// A contest's length and its teams' extensions, in words.
std::string time_given(const ContestRecord& record);

Json assignment_json(const Assignment& assignment);
/// Says what handing in now would earn `user`, or the caller if `user` is empty.
Json cost_json(const Caller& caller, const std::string& path, const std::string& user,
               const std::string& problem);
Json sharing_json(const Caller& caller, const std::string& problem);
Json jury_json(const Contest& contest, const std::vector<TeamMember>& jurors);
Json download_state_json(const app::DownloadState& state);
Json work_with_files_json(const lms::StoredWork& work);
Values placing_values(const lms::StoredWork& work);

/// The student's user name with their LMS id, which tells namesakes apart.
std::string with_id(const Member& student);

Table assignments_table(const std::vector<Assignment>& assignments);
Table contests_table(const Caller& caller, const std::vector<Contest>& contests);
Table teams_table(const Caller& caller, const Contest& contest, const std::vector<Team>& teams);
std::string clarification_text(const ContestRecord& record, const Clarification& clarification);

/// Starts a rejudge. A person is sent to its preview, or to `page` if it needs none. A script's
/// rejudge counts at once.
Result rejudge(const Caller& caller, const app::RejudgeChoice& choice, const std::string& page);
std::string rejudge_url(const Rejudge& rejudge);

/// Where the caller sees how a problem's import or new tests are going.
std::string activity_url(const Caller& caller, const std::string& problem);

inline std::string course_url(const Course& course) {
  return "/courses/" + course.name;
}

inline std::string assignment_url(const Assignment& assignment) {
  return course_url(assignment.course) + "/assignments/" + assignment.name;
}

inline std::string student_url(const Assignment& assignment, PersonId student) {
  return fmt::format("{}/students/{}", assignment_url(assignment), student);
}

inline std::string contest_url(const Contest& contest) {
  return "/contests/" + contest.name;
}

}  // namespace grader::actions
