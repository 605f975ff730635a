// A launch takes three requests. /lti/login sends the browser to the platform, which posts a token
// to /lti/launch. No cookie comes with a post from another site, so that leads on to /lti/enter,
// which checks that this is the browser that began.

#include "web/campus/launches.hpp"

#include <algorithm>

#include "actions/subjects.hpp"
#include "app/campus/course_links.hpp"
#include "app/campus/keys.hpp"
#include "app/campus/platform_client.hpp"
#include "app/campus/platforms.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "base/log.hpp"
#include "base/url.hpp"
#include "campus/peer.hpp"
#include "web/auth/guards.hpp"
#include "web/campus/arrival.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

constexpr const char* launch_advice =
    "Go back to your course, reload its page and open the link again. If this comes back, tell "
    "your "
    "teacher: the judge's log has the cause.";

/// Each launch has its own, so that two tabs do not disturb each other.
std::string launch_cookie(const std::string& browser) {
  return "grader_launch_" + browser.substr(0, 8);
}

Response begin_launch(Call& call, Launches& launches) {
  const Request& request = call.request();
  const Form form = request.method == "POST" ? Form::of_body(request) : call.query;
  const Platform platform = app::launching_platform(call.caller(), form["iss"], form["client_id"]);
  if (form["login_hint"].empty()) throw campus::Refused("{} gave no login_hint", platform.name);
  // The site needs cookies, which a frame may not have. So start over in a window, before the
  // platform has used up its hint. A choice of assignment must stay in its frame.
  if (request.header("sec-fetch-dest").ends_with("frame") &&
      !form["target_link_uri"].ends_with("/lti/choose")) {
    const campus::Parameters same(form.values().begin(), form.values().end());
    return page(call, "lti_window", "Open Grader",
                {{"url", campus::with_query("/lti/login", same)}});
  }
  const Launches::Begun begun{platform.id, random_hex(16), random_hex(20)};
  campus::Parameters parameters{{"scope", "openid"},
                                {"response_type", "id_token"},
                                {"response_mode", "form_post"},
                                {"prompt", "none"},
                                {"client_id", platform.client_id},
                                {"redirect_uri", origin_of(call) + "/lti/launch"},
                                {"login_hint", form["login_hint"]},
                                {"state", launches.begun.put(begun, request.arrived_at)},
                                {"nonce", begun.nonce}};
  if (form.has("lti_message_hint"))
    parameters.emplace_back("lti_message_hint", form["lti_message_hint"]);
  Response response = redirect(campus::with_query(platform.auth_url, parameters));
  response.headers["Set-Cookie"] = cookie_header(call.config(), launch_cookie(begun.browser),
                                                 begun.browser, std::chrono::minutes(15));
  return response;
}

bool came_from(const Request& request, const Platform& platform) try {
  return std::ranges::count(app::registered_urls(platform),
                            campus::checked_origin(std::string(request.header("origin"))),
                            campus::checked_origin) > 0;
} catch (const campus::Refused&) {
  return false;
}

Response verify_launch(Call& call, Launches& launches) {
  const Timestamp now = call.request().arrived_at;
  const Form form = Form::of_body(call.request());
  const std::optional<Launches::Begun> begun = launches.begun.take(form["state"], now);
  if (!begun) throw campus::Refused("its state is unknown, used already, or too old");
  const Platform platform = app::launching_platform(call.caller(), begun->platform);
  app::Launch launch;
  try {
    if (form.has("error"))
      throw campus::Refused("it answered {}", campus::quoted_text(form["error"]));
    launch = app::read_launch(
        platform,
        call.shared.key_sets.verified(form["id_token"], platform.keys_url,
                                      {platform.issuer, platform.client_id, begun->nonce}, now),
        now);
  } catch (const campus::Refused& refusal) {
    throw campus::Refused("a launch by {}: {}", platform.name, refusal.what());
  }
  if (launch.asks_for_choice()) {
    if (launch.person.role != CourseRole::teacher)
      throw app::Forbidden("only the course's teachers can choose an assignment");
    return next_teacher_page(
        call, launches, launches.visits.put({launch, came_from(call.request(), platform)}, now));
  }
  if (!launch.person.role) {
    throw app::Forbidden(
        "the judge is for the course's students and staff, and you are there in another role");
  }
  return redirect("/lti/enter?ticket=" + launches.verified.put({launch, begun->browser}, now));
}

Response enter_by_launch(Call& call, Launches& launches) {
  auto verified = launches.verified.take(call.query["ticket"], call.request().arrived_at);
  if (!verified) throw campus::Refused("its ticket is unknown, used already, or too old");
  const std::string cookie = cookie_name(call.config(), launch_cookie(verified->browser));
  if (cookie_of(call.request(), cookie) != verified->browser) {
    return refused_arrival(
        call, "the state of a launch is not this browser's: its cookie did not come back",
        "Your browser did not keep this site's cookie. Allow cookies for this site, go back to "
        "your "
        "course, and open the link again in a new window.");
  }
  app::Launch& launch = verified->launch;
  const std::optional<Course> linked = app::launched_course(call.caller(), launch);
  if (!linked && launch.person.role != CourseRole::teacher) {
    log_info("a student came from the course {} of {}, which is not linked",
             campus::quoted_text(launch.context),
             app::launching_platform(call.caller(), launch.platform).name);
    throw app::Forbidden("your teacher has not set this course up here yet; try again later");
  }
  if (linked) launch.person.outsider.course = linked->id;
  return arrive(call, {launch.person.outsider, app::Entrance::launch,
                       app::launching_platform(call.caller(), launch.platform).name,
                       [launch, &launches](Call& entered) {
                         if (const auto course = app::take_launch(entered.caller(), launch))
                           return landing_path(entered, *course, launch);
                         return "/lti/course?ticket=" +
                                launches.visits.put({launch}, entered.request().arrived_at);
                       }});
}

Response explain_missing_assignment(Call& call) {
  const Membership membership = app::find_course(call.caller(), call.parts[0]);
  return redirect_with_notice(
      call, actions::course_url(membership.course),
      app::capabilities(membership).see_work
          ? "That link names an assignment which this course does not have. Make one of that short "
            "name, or choose another in your learning platform."
          : "That assignment is not open yet. Here is the rest of your course.");
}

Response show_keys(Call& call, Launches& /*launches*/) {
  return json_response(app::published_keys(call.backend->database()));
}

Response register_by_invite(Call& call, Launches& /*launches*/) {
  try {
    const Platform platform = app::accept_registration(
        call.caller(), {call.query["invite"], call.query["openid_configuration"],
                        call.query["registration_token"], origin_of(call)});
    return page(call, "lti_registered", "Grader is registered", {{"platform", platform.name}});
  } catch (const campus::Refused& refusal) {
    log_warning("refused a platform's registration: {}", refusal.what());
    throw InputError("{}", refusal.what());
  } catch (const campus::Unreachable& failure) {
    log_warning("could not register with a platform: {}", failure.what());
    throw InputError("{}; this address can be tried again", failure.what());
  }
}

Response answer_in_frame(Call& call, Launches& launches, LaunchHandler handler) {
  try {
    return handler(call, launches);
  } catch (const campus::Refused& refusal) {
    return refused_arrival(call, refusal.what(), launch_advice);
  } catch (const campus::Unreachable& failure) {
    return refused_arrival(
        call, failure.what(),
        "The judge cannot reach your learning platform. Open the link again in a few minutes.",
        503);
  } catch (const std::exception& error) {
    return refusal_response(call, refusal_for(call, error));
  }
}

}  // namespace

Route launch_route(const std::shared_ptr<Launches>& launches, std::string_view method,
                   const char* path, Audience audience, LaunchHandler handler) {
  const auto answer = [launches, handler](Call& call) {
    Response response = answer_in_frame(call, *launches, handler);
    // With no frame-ancestors or form-action: one platform's pages may be on many hosts.
    response.headers["Content-Security-Policy"] =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'";
    return response;
  };
  // A token holds the activity's whole description.
  return {method, path, audience, answer, &ThreadPools::campus, BodySize::group};
}

std::string landing_path(const Call& call, const Course& course, const app::Launch& launch) {
  if (launch.assignment.empty()) return actions::course_url(course);
  try {
    return actions::assignment_url(
        app::find_assignment(call.caller(), course.name + '/' + launch.assignment));
  } catch (const NotFound&) {
    return "/lti/missing/" + course.name;
  } catch (const app::Forbidden&) {
    // They are logged in all the same, and the page says what keeps them out, such as an exam.
    return fmt::format("{}/assignments/{}", actions::course_url(course),
                       url_encoded(launch.assignment));
  }
}

Routes launch_routes() {
  const auto launches = std::make_shared<Launches>();
  Routes routes = teacher_visit_routes(launches);
  routes.insert(
      routes.end(),
      {launch_route(launches, "GET", "/lti/login", Audience::open, begin_launch),
       launch_route(launches, "POST", "/lti/login", Audience::open, begin_launch),
       launch_route(launches, "POST", "/lti/launch", Audience::open, verify_launch),
       launch_route(launches, "GET", "/lti/enter", Audience::open, enter_by_launch),
       launch_route(launches, "GET", "/lti/keys", Audience::open, show_keys),
       {"GET", "/lti/missing/{}", Audience::user, explain_missing_assignment},
       launch_route(launches, "GET", "/lti/register", Audience::open, register_by_invite)});
  // It has one thread, so an invite is used once.
  routes.back().pool = &ThreadPools::admin;
  return routes;
}

}  // namespace grader::web
