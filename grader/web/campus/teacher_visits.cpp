// What a teacher does within a launch: sets the course up, and chooses or makes an assignment.

#include "actions/subjects.hpp"
#include "app/campus/course_links.hpp"
#include "app/campus/keys.hpp"
#include "app/campus/platforms.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/problems/problems.hpp"
#include "base/text.hpp"
#include "report/style.hpp"
#include "web/auth/guards.hpp"
#include "web/campus/arrival.hpp"
#include "web/campus/launches.hpp"
#include "web/pages/forms.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

TeacherVisit visit_of(const Call& call, Launches& launches, const std::string& ticket) {
  if (auto visit = launches.visits.peek(ticket, call.request().arrived_at))
    return std::move(*visit);
  throw app::Forbidden("this page is out of date; open it again from your learning platform");
}

/// Makes the teacher the call's actor. False if they must first say which account is theirs.
bool act_as_teacher(Call& call, const app::Launch& launch) {
  std::optional<User> teacher = app::launching_user(call.caller(), launch);
  if (!teacher) return false;
  // Outside a frame the ticket is in an address, so it is no good without the session.
  if (!launch.asks_for_choice() && call.person() != teacher->id)
    throw app::Forbidden("this page is someone else's; open it again from your learning platform");
  call.actor.user = std::move(teacher);
  return true;
}

/// "CS 101 (Spring)" gives "cs-101-spring".
std::string name_from_label(const std::string& label) {
  std::string words = lowercase(label);
  for (char& c : words) {
    if (!is_plain_name(std::string(1, c))) c = ' ';
  }
  return join(words_of(words), "-").substr(0, 100);
}

Response course_setup_page(const Call& call, const TeacherVisit& visit, Json view) {
  const app::Launch& launch = visit.launch;
  view["may_open_window"] = visit.came_from_platform || !launch.asks_for_choice();
  if (!view.contains("typed"))
    view["typed"] = {{"course", name_from_label(launch.label)}, {"title", launch.facts.title}};
  view["context"] = launch.context;
  view["platform"] = app::launching_platform(call.caller(), launch.platform).name;
  for (const Membership& membership : app::visible_courses(call.caller())) {
    if (!app::capabilities(membership).change) continue;
    const Course& course = membership.course;
    view["has_courses"] = true;
    view["courses"].push_back({{"id", course.id}, {"name", course.name}, {"title", course.title}});
  }
  return page(call, "lti_course", "Set up this course", std::move(view));
}

Response choice_page(const Call& call, const Course& course, Json view) {
  app::course_for(call.caller(), course.id, &app::EventCapabilities::change);
  view["course"] = {{"title", course.title}, {"zone", course.calendar.zone}};
  for (const Assignment& assignment :
       app::visible_assignments(call.caller(), app::find_course(call.caller(), course.id))) {
    view["assignments"].push_back({{"name", assignment.name},
                                   {"title", assignment.title},
                                   {"points", format_points(assignment.max_points())}});
  }
  for (const auto& entry : app::problems_for(call.caller(), &app::ProblemCapabilities::assign)) {
    const Problem& problem = *entry.problem;
    view["problems"].push_back(
        {{"id", problem.id},
         {"title", problem.title},
         {"chosen", view.contains("typed") && view["typed"].contains("problem:" + problem.id)}});
  }
  return page(call, "lti_choose", "Choose an assignment", std::move(view));
}

Response show_course_setup(Call& call, Launches& launches) {
  const std::string ticket = call.query["ticket"];
  // Anyone can link to an address, and so could bring another's browser into their own visit.
  if (visit_of(call, launches, ticket).launch.asks_for_choice())
    throw NotFound("there is nothing at this address");
  return next_teacher_page(call, launches, ticket);
}

Response set_up_course(Call& call, Launches& launches) {
  const Form form = Form::of_body(call.request());
  const TeacherVisit visit = visit_of(call, launches, form["ticket"]);
  const app::Launch& launch = visit.launch;
  if (!act_as_teacher(call, launch) || form.has("continue"))
    return next_teacher_page(call, launches, form["ticket"]);
  app::LinkChoice choice{{}, form["course"], form["title"], form["time_zone"]};
  if (form.has("existing")) choice.existing = CourseId{whole_number(form["existing"]).value_or(0)};
  try {
    app::link_launched_course(call.caller(), launch, choice);
  } catch (const InputError& error) {
    const auto show = [&](const Call& again, Json view) {
      view["ticket"] = form["ticket"];
      return course_setup_page(again, visit, std::move(view));
    };
    return form_again(call, error, show, {form.values()});
  }
  return next_teacher_page(call, launches, form["ticket"]);
}

/// In a window of its own, where the browser has its cookies.
Response identify_teacher(Call& call, Launches& launches) {
  const Form form = Form::of_body(call.request());
  const TeacherVisit visit = visit_of(call, launches, form["ticket"]);
  const bool is_own_launch = visit.launch.asks_for_choice() ? visit.came_from_platform
                                                            : act_as_teacher(call, visit.launch);
  if (!is_own_launch) throw campus::Refused("it did not come from the platform's page");
  app::Outsider teacher = visit.launch.person.outsider;
  teacher.claims_account = form.has("claim");
  return arrive(call, {std::move(teacher), app::Entrance::launch,
                       app::launching_platform(call.caller(), visit.launch.platform).name,
                       [](Call&) { return std::string("/lti/identified"); }});
}

Response show_identified(Call& call) {
  return page(call, "lti_account", "That is done", {{"is_done", true}});
}

std::optional<Assignment> chosen_assignment(const Call& call, const Course& course,
                                            const Form& form) {
  if (form.has("whole_course")) return std::nullopt;
  if (form.has("make")) {
    actions::perform(actions::action_named("addAssignment"), call.caller(),
                     {{{"{course}", course.name},
                       {"name", form["name"]},
                       {"title", form["title"]},
                       {"due", form["due"]},
                       {"problems", join(ticked_in(form, "problem"), "\n")}}});
  }
  return app::find_assignment(call.caller(),
                              fmt::format("{}/{}", course.name, trimmed(form["name"])),
                              &app::EventCapabilities::change);
}

Response return_choice(Call& call, Launches& launches) {
  const Form form = Form::of_body(call.request());
  const app::Launch launch = visit_of(call, launches, form["ticket"]).launch;
  const std::optional<Course> course = app::launched_course(call.caller(), launch);
  if (!launch.asks_for_choice() || !course || !act_as_teacher(call, launch))
    return next_teacher_page(call, launches, form["ticket"]);
  try {
    const Json claims = app::choice_claims(app::launching_platform(call.caller(), launch.platform),
                                           launch, chosen_assignment(call, *course, form),
                                           origin_of(call), call.request().arrived_at);
    return page(call, "lti_return", "Back to your course",
                {{"url", launch.return_url},
                 {"token", app::signed_by_judge(call.backend->database(), claims)}});
  } catch (const InputError& error) {
    const auto show = [&](const Call& again, Json view) {
      view["ticket"] = form["ticket"];
      return choice_page(again, *course, std::move(view));
    };
    return form_again(call, error, show, {form.values()});
  }
}

}  // namespace

Response next_teacher_page(Call& call, Launches& launches, const std::string& ticket) {
  const auto [launch, came_from_platform] = visit_of(call, launches, ticket);
  Json view{{"ticket", ticket}};
  if (!act_as_teacher(call, launch)) {
    view["may_open_window"] = came_from_platform;
    return page(call, "lti_account", "Do you have an account here?", std::move(view));
  }
  const std::optional<Course> course = app::take_launch(call.caller(), launch);
  if (!course) return course_setup_page(call, {launch, came_from_platform}, std::move(view));
  return launch.asks_for_choice() ? choice_page(call, *course, std::move(view))
                                  : redirect(landing_path(call, *course, launch));
}

Routes teacher_visit_routes(const std::shared_ptr<Launches>& launches) {
  return {launch_route(launches, "GET", "/lti/course", Audience::visitor, show_course_setup),
          launch_route(launches, "POST", "/lti/course", Audience::visitor, set_up_course),
          launch_route(launches, "POST", "/lti/choose", Audience::visitor, return_choice),
          launch_route(launches, "POST", "/lti/identify", Audience::visitor, identify_teacher),
          {"GET", "/lti/identified", Audience::user, show_identified}};
}

}  // namespace grader::web
