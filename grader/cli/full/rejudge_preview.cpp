#include "cli/full/rejudge_preview.hpp"

#include <nlohmann/json.hpp>

#include "app/contests/rejudging.hpp"
#include "cli/output.hpp"
#include "cli/waiting.hpp"
#include "report/contest_json.hpp"
#include "report/contest_tables.hpp"

namespace grader {

void print_rejudge_preview(Context& context, const EventRef& contest) {
  const app::Caller caller = context.caller();
  wait_for_all(context, app::previewed_submissions(caller, contest.id), "Previewing");
  const RejudgeEffect effect = app::rejudge_preview(caller, contest.id);
  if (context.json()) return print_json(rejudge_json(effect));
  if (effect.submissions == 0) {
    return print_note(
        fmt::format("Nothing waits; `grader rejudge --to {}` makes a preview.", contest.name));
  }
  print(rejudge_text(effect, context.style().colour) + rejudge_summary(effect) + '\n');
  print(fmt::format("Nothing of this counts until `grader contest rejudge {} --apply`.\n",
                    contest.name));
}

}  // namespace grader
