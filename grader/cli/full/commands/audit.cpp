#include "app/audit.hpp"

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "report/audit_json.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

ExitCode print_audit_log(Context& context) {
  std::vector<TableRow> rows;
  AuditFilter filter;
  do {
    const app::AuditPage page = app::audit_log(context.caller(), filter);
    for (const AuditEntry& entry : page.entries) {
      if (context.json()) {
        print_json(audit_json(entry));
      } else {
        rows.push_back({format_timestamp(entry.made_at), entry.actor.value_or("(command line)"),
                        entry.action, entry.description});
      }
    }
    filter.after = page.next;
  } while (filter.after);
  print_table(context, {{"When"}, {"Who"}, {"Action"}, {"What"}}, rows, "The audit log is empty.");
  return ExitCode::done;
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "List what staff have changed, oldest first",
          .examples = "grader audit",
          .run = print_audit_log};
}

}  // namespace grader
