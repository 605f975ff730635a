#pragma once

#include <string_view>
#include <vector>

#include "web/call.hpp"

namespace grader::web {

enum class Audience { open, visitor, user, admin };
enum class BodySize { form, group, source, files, run, class_list, download, package };

/// What happens when a form that has been answered is sent again.
enum class Repeat {
  same_answer,  ///< The handler is not called.
  handled,      ///< It does no harm, or the handler passes Call::repeat_key on to prevent that.
};

struct Route {
  std::string_view method;
  std::string pattern;                ///< "/problems/{}"
  Audience access = Audience::admin;  ///< An open route's caller is never identified.
  std::function<Response(Call&)> handler;
  ThreadPool ThreadPools::*pool = &ThreadPools::pages;
  BodySize body = BodySize::form;
  Repeat repeat = Repeat::same_answer;
};

using Routes = std::vector<Route>;

// Each is defined beside its handlers, and listed in all_routes().
Routes account_routes();
Routes action_routes();
Routes admin_activity_routes();
Routes admin_audit_routes();
Routes admin_identity_routes();
Routes admin_problem_routes();
Routes admin_queue_routes();
Routes admin_suggestion_routes();
Routes admin_user_routes();
Routes api_routes();
Routes arrival_routes();
Routes assignment_form_routes();
Routes assignment_team_routes();
Routes clics_routes();
Routes contest_api_routes();
Routes contest_event_routes();
Routes contest_form_routes();
Routes contest_jury_routes();
Routes contest_routes();
Routes contest_standings_routes();
Routes course_api_routes();
Routes course_routes();
Routes download_routes();
Routes draft_routes();
Routes enroll_routes();
Routes event_routes();
Routes exam_routes();
Routes failure_routes();
Routes fill_routes();
Routes gradebook_routes();
Routes judge0_routes();
Routes launch_routes();
Routes marking_routes();
Routes monitoring_routes();
Routes oidc_routes();
Routes people_api_routes();
Routes platform_routes();
Routes problem_change_routes();
Routes problem_form_routes();
Routes problem_list_routes();
Routes problem_routes();
Routes regrade_routes();
Routes rejudge_routes();
Routes review_api_routes();
Routes run_routes();
Routes scoreboard_routes();
Routes similar_routes();
Routes static_file_routes();
Routes stress_routes();
Routes mutant_routes();
Routes submission_routes();

}  // namespace grader::web
