#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/route.hpp"

namespace grader::web {

/// Every route of the site.
Routes all_routes();

struct RouteMatch {
  const Route& route;
  std::vector<std::string> parts;  ///< For Call::parts.
};

/// Finds the route that takes the request. If there is none, it returns one that refuses the
/// request, or that leads from the address of a form's action back to the form.
RouteMatch find_route(const Routes& routes, const Request& request);

}  // namespace grader::web
