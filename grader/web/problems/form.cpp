// What the page of a problem's editors sends.
#include <nlohmann/json.hpp>

#include "actions/clashes.hpp"
#include "actions/versions.hpp"
#include "app/problems/sharing.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "app/problems/versions/checks.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "web/pages/forms.hpp"
#include "web/problems/editor_view.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

std::string typed_lines(const Form& form, const std::string& name) {
  return replaced(form[name], "\r\n", "\n");
}

std::vector<SourceFile> uploaded_files(const Form& form, const std::string& name,
                                       const std::string& folder = "") {
  std::vector<SourceFile> files;
  for (const Upload& upload : form.files(name))
    files.push_back({fs::path(folder) / upload.filename, std::string(upload.bytes)});
  return files;
}

std::optional<int> base_in(const Form& form) {
  if (!form.has("base")) return std::nullopt;
  return actions::version_number(form["base"]);
}

app::ProblemEdit read_problem_edit(const Call& call, const Form& form) {
  const bool is_new = call.parts.empty();
  app::ProblemEdit edit{.id = is_new ? std::string(trimmed(form["id"])) : call.parts[0]};
  if (!is_new) edit.base = base_in(form);
  for (const auto& [key, value] : form.values()) {
    if (key.find(':') != std::string::npos ||
        is_among(key, "title statement time_limit memory_limit comparison")) {
      edit.values[key] = typed_lines(form, key);
    }
  }
  if (form.has("comparison"))
    edit.values["ignore_prompts"] = form.has("ignore_prompts") ? "true" : "false";
  for (int row = 0; form.has(fmt::format("input{}", row)); ++row) {
    app::TypedTest test{typed_lines(form, fmt::format("input{}", row)),
                        typed_lines(form, fmt::format("output{}", row)),
                        form.has(fmt::format("sample{}", row))};
    if (!trimmed(test.input + test.output).empty()) edit.tests.push_back(std::move(test));
  }
  if (const auto zip = form.file("tests")) edit.tests_zip = zip->bytes;
  edit.pictures = uploaded_files(form, "pictures");
  edit.solutions = uploaded_files(form, "solution");
  if (form.has("solution_folder")) edit.solution_folder = form["solution_folder"];
  edit.files = uploaded_files(form, "files", std::string(trimmed(form["folder"])));
  std::ranges::move(uploaded_files(form, "test_files", "tests"), std::back_inserter(edit.files));
  for (SourceFile& checker : uploaded_files(form, "checker")) edit.checker = std::move(checker);
  edit.rewrites_answers = form.has("rewrites_answers");
  edit.has_unit_tests = is_new && call.query["kind"] == "unit-tests";
  return edit;
}

/// The form again, on the latest version, with what its sender had changed.
Response clash_page(const Call& call, const app::EditClash& clash, app::ProblemEdit edit) {
  edit.base = clash.latest;
  edit.values = clash.changes;
  const app::Checkout latest = app::check_out(call.caller(), edit.id, clash.latest);
  std::vector<actions::Clash::Change> changes;
  Json orphans;
  for (const auto& [key, theirs] : clash.theirs) {
    if (latest.value(key)) {
      changes.push_back({key_in_words(key), theirs, true});
    } else if (edit.values.contains(key)) {
      orphans.push_back({{"name", key_in_words(key)}, {"text", harmless(edit.values[key])}});
    }
  }
  const auto show = [&](const Call& same, Json view) {
    view["orphans"] = orphans;
    return editor_page(same, std::move(view), &edit);
  };
  return form_again(call, actions::Clash(changes, {}, "UTC"), show);
}

/// A script may send an unfinished problem again. A form that does is from another tab.
void require_not_begun(const Call& call, const std::string& id) {
  if (std::ranges::count(app::unfinished_problems(call.caller()), id) == 0) return;
  throw InputError(
      "a problem {} has been begun already, and waits to pass its checks; open it from the list "
      "of problems, or give this one another short name",
      id);
}

Response save_problem_form(Call& call) {
  const Form form = Form::of_body(call.request());
  app::ProblemEdit edit = read_problem_edit(call, form);
  try {
    if (call.parts.empty()) {
      edit.owner = app::holder_named(call.caller(), "", form["course"]);
      require_not_begun(call, edit.id);
    }
    const app::SavedVersion saved = call.parts.empty()
                                        ? app::save_new_problem(call.caller(), edit)
                                        : app::save_problem_edit(call.caller(), edit);
    const std::string query = call.parts.empty() ? "" : std::string(call.request().query());
    const std::string page = actions::editor_url(edit.id) + (query.empty() ? "" : "?" + query);
    return saved.is_new ? redirect(page) : redirect_with_notice(call, page, "Nothing had changed.");
  } catch (const app::EditClash& clash) {
    return clash_page(call, clash, edit);
  } catch (const app::Forbidden&) {
    throw;
  } catch (const InputError& error) {
    return form_again(call, error, [&](const Call& same, Json view) {
      view["course"] = form["course"];
      return editor_page(same, std::move(view), &edit);
    });
  }
}

Response preview_statement(Call& call) {
  const Form form = Form::of_body(call.request());
  const std::string text = typed_lines(form, "statement");
  if (std::ssize(text) > app::largest_statement)
    throw TooLarge("the statement is larger than the limit of {}",
                   format_bytes(app::largest_statement));
  const std::string html =
      statement_preview_html(call.parts.empty() ? "new" : call.parts[0], base_in(form), text);
  return page(call, "statement_preview", "Preview",
              {{"title", harmless_line(form["title"])}, {"statement", html}, {"has_maths", true}});
}

Response show_editor(const Call& call, Json view) {
  return editor_page(call, std::move(view));
}

Response upload_new_version(Call& call) try {
  const std::string& id = call.parts[0];
  const Form form = Form::of_body(call.request());
  const std::optional<Upload> upload = form.file("package");
  if (!upload) throw InputError("choose the new version's zip");
  app::history_of(call.caller(), id, 1);
  actions::require_seen_version(call.caller(), id, form_values(call, {"seen"}).find("seen"));
  app::queue_import(call.caller(), {upload->filename, upload->bytes, id, true});
  return redirect(actions::editor_url(id));
} catch (const app::Forbidden&) {
  throw;
} catch (const InputError& error) {
  return form_again(call, error, show_editor);
}

}  // namespace

Routes problem_form_routes() {
  constexpr auto slow = &ThreadPools::admin;
  constexpr auto quick = &ThreadPools::pages;
  constexpr auto large = BodySize::package;
  constexpr auto user = Audience::user;
  Routes routes = problem_history_routes();
  routes.insert(
      routes.end(),
      {{"GET", "/admin/new-problem", user, get_page<show_editor>},
       {"GET", "/admin/problems/{}/change", user, get_page<show_editor>},
       {"POST", "/admin/new-problem", user, save_problem_form, slow, large},
       {"POST", "/admin/new-problem/preview", user, preview_statement, quick, large,
        Repeat::handled},
       {"POST", "/admin/problems/{}/change", user, save_problem_form, slow, large},
       {"POST", "/admin/problems/{}/change/preview", user, preview_statement, quick, large,
        Repeat::handled},
       {"POST", "/admin/problems/{}/change/package", user, upload_new_version, slow, large},
       form_route("/admin/problems/{problem}/change/check", "checkProblem", show_editor)});
  return routes;
}

}  // namespace grader::web
