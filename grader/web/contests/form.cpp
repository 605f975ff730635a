// The forms that make, import and change a contest.

#include <algorithm>
#include <chrono>
#include <utility>

#include "actions/settings.hpp"
#include "actions/subjects.hpp"
#include "app/capabilities.hpp"
#include "app/contests/clics/importing.hpp"
#include "app/courses/teachers.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "web/contests/views.hpp"
#include "web/pages/forms.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

/// Nothing for the form of a new one.
std::optional<Participation> edited_contest(const Call& call) {
  if (!call.parts.empty()) return judged_contest(call);
  app::require_teacher(call.caller());
  return std::nullopt;
}

Response show_contest_form(const Call& call, Json view) {
  using std::chrono::hours;
  const std::optional<Participation> part = edited_contest(call);
  const Contest usual{.start = std::chrono::ceil<hours>(call.request().arrived_at),
                      .length = hours(5),
                      .freeze = hours(1)};
  const auto& settings = actions::contest_settings();
  const Json typed = view["typed"] =
      form_view(view, true, actions::values_of(settings, part ? part->contest : usual));
  view["settings"] = settings_view(call, actions::fields_in(settings), typed);
  view["may_remove"] = part && app::capabilities(call.caller(), *part).remove;
  std::vector<std::string> chosen = words_of(typed.value("problems", ""));
  for (std::string& word : chosen) word.erase(0, word.find('=') + 1);
  view["has_listed"] = !chosen.empty();
  for (const auto& entry : app::problems_for(call.caller(), &app::ProblemCapabilities::assign)) {
    const auto& problem = entry.problem;
    if (std::ranges::count(chosen, problem->id) > 0) continue;
    view["choices"].push_back({{"id", problem->id}, {"title", problem->title}});
  }
  if (part) return contest_page(call, *part, "contest_form", "Settings", std::move(view));
  view["is_new"] = true;
  return page(call, "contest_form", "New contest", std::move(view));
}

void read_added_problems(const Call& /*call*/, const Form& form, Values& values) {
  std::string& problems = values.by_key["problems"];
  for (const std::string& id : ticked_in(form, "problem"))
    problems = line_ended(problems).append(id);
}

Response upload_contest(Call& call) {
  const Form form = Form::of_body(call.request());
  try {
    const std::optional<Upload> upload = form.file("package");
    if (!upload) throw InputError("choose a contest package or an event feed");
    const app::ImportedContest made = app::import_uploaded_contest(
        call.caller(), upload->bytes, std::string(trimmed(form["contest"])));
    return redirect_with_notice(call, actions::contest_url(made.contest),
                                made.summary() + '\n' + join(made.notes, "\n"));
  } catch (const InputError& error) {
    const Refusal refusal = refusal_for(call, error);
    Response again = show_contest_form(
        call, {{"import_error", as_sentence(refusal.message)}, {"import_name", form["contest"]}});
    again.status = refusal.status;
    return again;
  }
}

}  // namespace

Routes contest_form_routes() {
  return {{"GET", "/new-contest", Audience::user, get_page<show_contest_form>},
          {"POST", "/new-contest/import", Audience::admin, upload_contest, &ThreadPools::admin,
           BodySize::package},
          {"GET", "/contests/{}/settings", Audience::user, get_page<show_contest_form>},
          form_route("/new-contest", "addContest", show_contest_form, read_added_problems),
          form_route("/contests/{contest}/settings", "changeContest", show_contest_form,
                     read_added_problems),
          form_route("/contests/{contest}/settings/remove", "removeContest", show_contest_form)};
}

}  // namespace grader::web
