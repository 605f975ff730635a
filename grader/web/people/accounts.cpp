#include "app/people/accounts.hpp"

#include <nlohmann/json.hpp>

#include "app/people/identities.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/people/class_list.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response users_page(const Call& call, Json view) {
  if (view.contains("result"))
    view["sheet"] = sheet_view({{view["result"]["user"], view["result"].value("password", "")}});
  const std::string_view place = call.request().query();
  std::vector<User> users = app::all_accounts(call.caller());
  view["count"] = counted(users.size(), "account");
  const std::string wanted = call.query["find"];
  if (!trimmed(wanted).empty()) users = app::accounts_like(call.caller(), wanted);
  view["find"] = wanted;
  view["is_search"] = !trimmed(wanted).empty();
  view["place"] = place;
  view["pager"] = Pager{"/admin/users", place, 100}.keep_page(users);
  for (const User& user : users) {
    view["users"].push_back({{"name", user.name},
                             {"id", user.id},
                             {"full_name", user.full_name == user.name ? "" : user.full_name},
                             {"encoded", url_encoded(user.name)},
                             {"admin", user.admin},
                             {"disabled", user.disabled},
                             {"no_password", !user.password && !user.has_login},
                             {"me", user.id == call.person()}});
  }
  return page(call, "admin_users", "Accounts", std::move(view));
}

Response add_whole_class(Call& call) {
  auto [view, status] = take_class_list(call, [&](const app::ListUpload& upload) {
    return app::import_accounts(call.caller(), upload);
  });
  Response response = users_page(call, std::move(view));
  response.status = status;
  return response;
}

}  // namespace

Routes admin_user_routes() {
  return {{"GET", "/admin/users", Audience::admin, get_page<users_page>},
          {"POST", "/admin/class", Audience::admin, add_whole_class, &ThreadPools::admin,
           BodySize::class_list},
          form_route("/admin/users", "addUser", users_page),
          form_route("/admin/users/{user_id}/password", "resetPassword", users_page),
          form_route("/admin/users/{user_id}/admin", "setAdmin", users_page),
          form_route("/admin/users/{user_id}/disable", "disableUser", users_page),
          form_route("/admin/users/{user_id}/enable", "enableUser", users_page)};
}

}  // namespace grader::web
