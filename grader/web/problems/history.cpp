// A problem's versions: their list, and the differences between two.
#include <nlohmann/json.hpp>

#include "actions/versions.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "report/view.hpp"
#include "web/api/json_body.hpp"
#include "web/http/media_type.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/problems/editor_view.hpp"
#include "web/responses.hpp"
#include "web/submissions/changes.hpp"

namespace grader::web {
namespace {

/// No file at all if the version lacks it. Nothing if it is too long, or not text.
std::optional<Program> text_in_version(const Config& config, const app::FileList& files,
                                       const std::string& path) {
  const auto file = files.find(path);
  if (file == files.end()) return Program();
  if (file->second.size > 64 * kib) return std::nullopt;
  const auto text = decode_text(read_file(app::stored_path(config, file->second)));
  if (!text) return std::nullopt;
  return Program{.files = {{path, *text}}};
}

Json version_comparison_view(const Call& call, int from, int to) {
  const std::string& id = call.parts[0];
  const app::FileList before =
      from > 0 ? app::files_of_version(call.caller(), id, from) : app::FileList();
  const app::FileList after = app::files_of_version(call.caller(), id, to);
  std::vector<app::FileChange> changes = app::file_changes(before, after);
  Json view{{"to", to}};
  if (from > 0) view["from"] = from;
  view["pager"] =
      Pager{call.request().path(), call.request().query(), 20, "files_after", "Files"}.keep_page(
          changes);
  for (const app::FileChange& change : changes) {
    const std::string& path = change.path;
    Json& file = view["files"].emplace_back(Json{{"path", path}, {"verb", change.verb()}});
    if (before.contains(path)) file["before"] = version_file_url(id, from, path);
    if (after.contains(path)) file["after"] = version_file_url(id, to, path);
    if (change.kind == app::FileChange::Kind::moved) continue;
    const auto old_text = text_in_version(call.config(), before, path);
    const auto new_text = text_in_version(call.config(), after, path);
    if (old_text && new_text) file["lines"] = changes_html(*old_text, *new_text);
  }
  return view;
}

Response show_problem_history(const Call& call, Json view) {
  const std::string& id = call.parts[0];
  app::History history = app::history_of(call.caller(), id);
  const int latest = history.versions.front().number;
  const int to = call.query["to"].empty() ? latest : actions::version_number(call.query["to"]);
  const int from =
      call.query["from"].empty() ? to - 1 : actions::version_number(call.query["from"]);
  view.update({{"url", problem_url(id)},
               {"latest", latest},
               {"has_code", true},
               {"comparison", version_comparison_view(call, from, to)}});
  view["pager"] =
      Pager{call.request().path(), call.request().query(), 20, "after", "Versions"}.keep_page(
          history.versions);
  for (const ProblemVersion& version : history.versions) {
    view["versions"].push_back({{"number", version.number},
                                {"state", app::state_in_words(version, history.in_use)},
                                {"class", version_class(version)},
                                {"who", version.author_name},
                                {"when", time_view(version.made_at)},
                                {"summary", version.summary},
                                {"may_restore", version.number != latest}});
  }
  return page(call, "problem_history", "The history of " + id, std::move(view));
}

Response get_versions(Call& call) {
  const Json items = actions::history_json(call.caller(), call.parts[0])["items"];
  return page_response(call, items.get<std::vector<Json>>(), [](const Json& item) { return item; });
}

Response get_version(Call& call) {
  app::require_editor(call.caller(), call.parts[0]);
  std::optional<int> against;
  if (call.query.has("against")) against = actions::version_number(call.query["against"]);
  return json_response(actions::version_files_json(
      call.caller(), call.parts[0], actions::version_number(call.parts[1]), against));
}

Response get_version_file(Call& call) {
  const std::string& path = call.parts[2];
  app::history_of(call.caller(), call.parts[0], 1);
  const app::FileList files =
      app::files_of_version(call.caller(), call.parts[0], actions::version_number(call.parts[1]));
  const auto file = files.find(path);
  if (file == files.end()) throw NotFound("that version has no file \"{}\"", preview(path, 200));
  if (file->second.size > 256 * mib)
    throw TooLarge("it is larger than 256 MiB; export the problem");
  const std::string type = media_type_of(path);
  // As a download, an SVG is still shown in a preview, and never runs as this site.
  return download(fs::path(path).filename(),
                  type.starts_with("image/") ? type : "application/octet-stream",
                  read_file(app::stored_path(call.config(), file->second)));
}

}  // namespace

Routes problem_history_routes() {
  return {
      {"GET", "/admin/problems/{}/history", Audience::user, get_page<show_problem_history>},
      form_route("/admin/problems/{problem}/history/revert", "revertProblem", show_problem_history),
      {"GET", "/api/v1/problems/{}/versions", Audience::user, get_versions},
      {"GET", "/api/v1/problems/{}/versions/{}", Audience::user, get_version},
      {"GET", "/api/v1/problems/{}/versions/{}/files/{}", Audience::user, get_version_file}};
}

}  // namespace grader::web
