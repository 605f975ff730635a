#include <vector>

#include "app/people/accounts.hpp"
#include "cli/command.hpp"
#include "cli/full/class_list.hpp"
#include "cli/full/subcommands.hpp"
#include "report/people.hpp"

namespace grader {

Command user_command() {
  const auto list = [](Context& context) {
    std::vector<TableRow> rows;
    for (const User& user : app::all_accounts(context.caller())) {
      if (context.json()) print_json(user_json(user));
      const char* state = user.disabled                     ? "disabled"
                          : user.password || user.has_login ? "active"
                                                            : "no password";
      rows.push_back(
          {user.name, user.admin ? "admin" : "user", state, format_timestamp(user.created_at)});
    }
    print_table(context, {{"User"}, {"Role"}, {"State"}, {"Since"}}, rows,
                "No users yet; `grader user add NAME` makes one.");
    return ExitCode::done;
  };
  return {.name = "user",
          .summary = "Make and manage accounts",
          .examples = R"(
grader user add ada
grader user import class.csv > passwords.csv
grader user passwd ada
grader user add tess --admin
grader user list
grader user token ada
grader user admin tess
grader user rename ada --full-name "Ada King"
grader user merge ada2 ada
grader user disable ada
grader user enable ada
grader user delete ada
grader user login ada
grader user unlink ada)",
          .subcommands =
              with_actions("user", {import_list_subcommand(),
                                    {.name = "list", .summary = "List the users", .run = list}})};
}

}  // namespace grader
