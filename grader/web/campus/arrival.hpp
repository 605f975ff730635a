#pragma once

// The last step of a launch, or of a log-in through a provider.

#include <functional>
#include <string>

#include "app/campus/logins.hpp"
#include "web/call.hpp"

namespace grader::web {

struct Arrival {
  app::Outsider outsider;
  app::Entrance entrance = app::Entrance::launch;
  std::string source;  ///< The platform's or the provider's name, for people.
  /// Is called once the person has an account, with them as the call's actor. It may enrol them,
  /// and gives the path to go to. It may run in a later request, so it must own what it uses.
  std::function<std::string(Call&)> then;
};

/// Logs in the person whom a verified token names, and redirects. If an existing account might be
/// theirs, a page asks them first. Call it in a window of its own, since it sets cookies.
Response arrive(Call& call, Arrival arrival);

/// Logs `reason` for the admin, and gives a page that shows `advice`.
Response refused_arrival(const Call& call, const std::string& reason, const std::string& advice,
                         int status = 403);

}  // namespace grader::web
