#include "app/campus/logins.hpp"

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/campus/keys.hpp"
#include "app/people/accounts.hpp"
#include "report/people.hpp"

namespace grader::actions {
namespace {

Result entry_link_result(const Caller& caller, PersonId who) {
  const auto [user, secret] = app::new_entry_secret(caller, who);
  const ServerConfig& server = caller.config().server;
  std::string site = server.public_url.empty() ? "http://" + server.listen : server.public_url;
  if (site.ends_with('/')) site.pop_back();
  const std::string url = fmt::format("{}/login/once?secret={}", site, secret);
  Result result{user_json(user),
                fmt::format("This link logs {} in once, within 15 minutes:", user.name)};
  result.value["url"] = url;
  result.hint = url;
  return result;
}

}  // namespace

Actions login_actions() {
  const auto account = person({"{user}", "NAME", "The user, in any script; case does not matter"});
  return {
      declare({"newEntryLink", "user login", "", "Print a link that logs a user in once"},
              entry_link_result, account),
      declare(
          {"unlinkUser", "user unlink", "/users/{user}/unlink",
           "Part an account from its campus and LMS log-ins", "User"},
          [](const Caller& caller, PersonId who) {
            const User user = app::unlink_logins(caller, who);
            return Result{user_json(user),
                          user.name + " is logged out, and has no campus or LMS log-in.",
                          "/admin/users"};
          },
          account),
      declare(
          {"rotateKeys", "platform rotate", "/keys/rotate",
           "Make a new key with which the judge signs for platforms", "Key"},
          [](const Caller& caller, bool revoked) {
            const std::string id = app::rotate_keys(caller, revoked);
            return Result{{{"kid", id}},
                          fmt::format("The key {} signs from now on. Earlier ones {}.", id,
                                      revoked ? "are revoked" : "stay published for a day"),
                          "/admin/platforms"};
          },
          flag({"revoke", "--revoke", "Stop publishing the earlier keys at once"})),
  };
}

}  // namespace grader::actions
