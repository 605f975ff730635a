#pragma once

// What the routes under /lti share. A platform may show their pages in a frame, where no cookie can
// be relied on, so they carry tickets.

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "app/campus/lti_messages.hpp"
#include "campus/one_time.hpp"
#include "web/route.hpp"

namespace grader::web {

/// A teacher's launch, while they set the course up or choose an assignment.
struct TeacherVisit {
  app::Launch launch;
  /// The browser came from the platform's own page, so the launch is not someone else's.
  bool came_from_platform = false;
};

/// The launches that are under way.
struct Launches {
  struct Begun {
    PlatformId platform{};
    std::string nonce;
    std::string browser;  ///< The secret in the cookie of the browser that began it.
  };
  struct Verified {
    app::Launch launch;
    std::string browser;
  };

  campus::OneTime<Begun> begun;
  campus::OneTime<Verified> verified{std::chrono::minutes(2), 5000};
  campus::OneTime<TeacherVisit> visits{std::chrono::hours(2), 2000};
};

using LaunchHandler = Response (*)(Call&, Launches&);

/// Makes a route whose pages, and those of its refusals, may be shown in any site's frame.
Route launch_route(const std::shared_ptr<Launches>& launches, std::string_view method,
                   const char* path, Audience audience, LaunchHandler handler);

/// Where a launch leads its caller, who is a member of the course.
std::string landing_path(const Call& call, const Course& course, const app::Launch& launch);

/// Shows whatever a teacher's visit needs next: next: an account, a course, or the choice of an
/// assignment.
Response next_teacher_page(Call& call, Launches& launches, const std::string& ticket);

Routes teacher_visit_routes(const std::shared_ptr<Launches>& launches);

}  // namespace grader::web
