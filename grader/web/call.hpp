#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "store/accounts.hpp"
#include "web/http/form.hpp"
#include "web/http/message.hpp"
#include "web/shared.hpp"

namespace grader::web {

using Json = nlohmann::json;

/// One request on its way to a handler.
struct Call {
  Shared& shared;
  std::shared_ptr<Exchange> exchange;
  std::vector<std::string> parts;  ///< What stands in the path for each {} of the route, decoded.
  Form query;
  std::optional<User> user;  ///< Always set once a route for users or admins is reached.
  Quota::Ticket ticket;
  const Lane::OpenDatabase* open_database = nullptr;

  const Request& request() const { return exchange->request(); }
  Service& service() const { return shared.service; }
  const Config& config() const { return shared.service.config; }
  Database& database() const { return (*open_database)(); }
  bool is_admin() const { return user && user->admin; }
  std::string user_name() const { return user ? user->name : ""; }
};

enum class Access { open, visitor, user, admin };
enum class BodySize { form, source, class_list, package };

struct Route {
  std::string_view method;
  std::string_view pattern;       ///< "/problems/{}"
  Access access = Access::admin;  ///< An open route is a visitor's with no session or rate limit.
  Response (*handler)(Call&) = nullptr;
  Lane Lanes::*lane = &Lanes::pages;
  BodySize body = BodySize::form;
};

using Routes = std::vector<Route>;

Routes account_routes();
Routes admin_problem_routes();
Routes admin_queue_routes();
Routes admin_user_routes();
Routes api_routes();
Routes event_routes();
Routes problem_routes();
Routes scoreboard_routes();
Routes submission_routes();
Routes support_routes();

/// A Response of this type starts a stream, which the handler has taken over.
inline constexpr std::string_view event_stream_type = "text/event-stream";

Response json_response(const Json& json, int status = 200);
Response redirect(const std::string& path);
Response download(const std::string& filename, std::string type, std::string bytes);

/// A template inside the site's frame.
Response page(const Call& call, const std::string& name, const std::string& title, Json view,
              int status = 200);

struct Refusal {
  int status = 500;
  std::string message;
};

/// What to tell the user about `error`. A fault of our own is logged, and told only to an admin.
Refusal refusal_for(const Call& call, const std::exception& error);

/// JSON for a script, and a page for a browser.
Response refusal_response(const Call& call, const Refusal& refusal);

/// A message as the command line words it, with a capital and a full stop.
std::string as_sentence(std::string message);

}  // namespace grader::web
