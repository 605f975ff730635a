#include "web/courses/download.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/subjects.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/downloads/class_handin.hpp"
#include "app/courses/placing.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "report/people.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/views.hpp"
#include "web/people/class_list.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json progress_view(const std::vector<Report>& reports) {
  Json view{{"total", reports.size()},
            {"done", std::ranges::count(reports, Status::done, &Report::status)}};
  for (const Report& report : reports) {
    Json row = submission_row_view(report);
    row["filename"] = report.filename;
    view["rows"].push_back(std::move(row));
  }
  return view;
}

/// What the forms that place work offer.
void add_choices(const Call& call, const Assignment& assignment, Json& view) {
  view["assignment"] = {{"title", assignment.title}, {"url", actions::assignment_url(assignment)}};
  view["several_problems"] = assignment.event.problems.size() > 1;
  for (const EventProblem& problem : assignment.event.problems)
    view["problems"].push_back(problem.id);
  for (const Member& member : app::members_of(call.caller(), assignment.course.id)) {
    if (member.role != CourseRole::student) continue;
    view["students"].push_back(
        {{"value", member.user},
         {"label", trimmed(join({member.name(), member.external_id, member.email}, " "))}});
  }
}

/// Adds the version, which shows whether a form comes from a page that is out of date.
Json work_view(const lms::StoredWork& work, Json json) {
  json["version"] = actions::with_version(actions::placing_values(work))[actions::version_key];
  json["is_dropped"] = work.state == lms::StoredWork::State::dropped;
  json["may_undo"] = work.person || work.state == lms::StoredWork::State::dropped;
  return json;
}

Response show_download(const Call& call, Json view) {
  const app::DownloadState state = app::download_state(
      call.caller(), assignment_in_path(call, &app::EventCapabilities::see_work).id);
  const Assignment& assignment = state.assignment;
  add_choices(call, assignment, view);
  view["encodings"] = encodings_view("");
  for (const Language& language : call.config().languages) {
    if (!assignment.event.policy.takes(language.id)) continue;
    view["languages"].push_back({{"value", language.id}, {"label", language.name}});
  }
  for (const lms::StoredWork& work : state.unplaced)
    view["waiting"].push_back(work_view(work, stored_work_json(work)));
  for (const lms::StoredWork& work : state.others) view["others"].push_back(stored_work_json(work));
  view["any_unplaced"] = !state.unplaced.empty();
  view["any_others"] = !state.others.empty();
  if (state.latest) {
    Json& latest = view["latest"] = download_json(*state.latest, {});
    if (!latest["skipped"].empty())
      latest["skipped_count"] = counted(latest["skipped"].size(), "file");
  }
  if (!state.reports.empty()) {
    view["progress"] = progress_view(state.reports);
    view["unsettled"] = view["progress"]["done"] != state.reports.size();
  }
  return page(call, "download", "Grade a download", std::move(view));
}

Response show_work(const Call& call, Json view) {
  const lms::StoredWork work = work_in_path(call);
  const Assignment assignment = assignment_in_path(call, &app::EventCapabilities::see_work);
  add_choices(call, assignment, view);
  view["work"] = work_view(work, actions::work_with_files_json(work));
  view["zone"] = assignment.course.calendar.zone;
  view["form"] = form_view(view, view.contains("typed"), actions::placing_values(work));
  if (!view["form"].contains("group"))
    view["form"]["group"] = join(app::mates_in(call.caller(), assignment.id, work.id), "\n");
  for (const EventProblem& problem : assignment.event.problems) {
    view["problem_choices"].push_back(
        {{"value", problem.id}, {"chosen", view["form"]["problem"] == problem.id}});
  }
  return page(call, "download_work", fmt::format("Work {}", work.id), std::move(view));
}

Response upload_download(Call& call) try {
  const Assignment assignment = assignment_in_path(call, &app::EventCapabilities::mark);
  const Form form = Form::of_body(call.request());
  submit_uploads(call, assignment.id, form,
                 {.folder = {.language = form["language"], .encoding = form["encoding"]},
                  .problem = form["problem"]});
  return redirect(actions::assignment_url(assignment) + "/download");
} catch (const InputError& error) {
  return form_again(call, error, show_download);
}

}  // namespace

void submit_uploads(const Call& call, EventId event, const Form& form, app::ClassHandin handin) {
  const std::optional<Upload> zip = form.file("download");
  if (!zip) throw InputError("choose the zip that the platform gave you, as \"download\"");
  handin.settings.file = harmless_line(preview(zip->filename, 100));
  if (const std::optional<Upload> sheet = form.file("sheet")) {
    handin.settings.sheet = std::string(sheet->bytes);
    handin.settings.sheet_file = harmless_line(preview(sheet->filename, 100));
  }
  app::submit_upload_to(call.caller(), event, std::move(handin), zip->bytes);
}

lms::StoredWork work_in_path(const Call& call) {
  const EventId event = assignment_in_path(call, &app::EventCapabilities::see_work).id;
  return app::find_work(
      call.caller(), event,
      actions::number_in_path("", "").read(call.caller(), {{{"{id}", call.parts.at(2)}}}));
}

Routes download_routes() {
  return {{"GET", "/courses/{}/assignments/{}/download", Audience::user, get_page<show_download>},
          {"POST", "/courses/{}/assignments/{}/download", Audience::user, upload_download,
           &ThreadPools::admin, BodySize::download},
          {"GET", "/courses/{}/assignments/{}/work/{}", Audience::user, get_page<show_work>},
          form_route("/courses/{course}/assignments/{assignment}/unplaced/{id}", "placeWork",
                     show_work)};
}

}  // namespace grader::web
