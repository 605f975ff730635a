#include "actions/subjects.hpp"
#include "app/campus/logins.hpp"
#include "app/people/identities.hpp"
#include "web/pages/forms.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response identity_page(const Call& call, Json view) {
  const app::AccountWork work = app::work_of_account(call.caller(), PersonId{call.id_in_path(0)});
  view["account"] = {{"id", work.user.id}, {"user", work.user.name}, {"work", work.shown()}};
  view["names"] = form_view(view, call.request().path().ends_with("/rename"),
                            actions::account_values(work.user));
  view["me"] = work.user.id == call.person();
  for (const Login& login : app::logins_for(call.caller(), work.user.id)) {
    view["logins"].push_back({{"issuer", login.issuer}, {"subject", harmless_line(login.subject)}});
  }
  view["is_linked"] = view.contains("logins");
  return page(call, "admin_identity", work.user.name, std::move(view));
}

}  // namespace

Routes admin_identity_routes() {
  return {{"GET", "/admin/users/{}", Audience::admin, get_page<identity_page>},
          form_route("/admin/users/{user_id}/rename", "renameUser", identity_page),
          form_route("/admin/users/{user_id}/unlink", "unlinkUser", identity_page),
          form_route("/admin/users/{user_id}/merge", "mergeUser", identity_page),
          form_route("/admin/users/{user_id}/delete", "deleteUser", identity_page)};
}

}  // namespace grader::web
