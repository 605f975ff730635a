#include <array>

#include "actions/versions.hpp"
#include "app/problems/sharing.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "app/problems/uploads/zips.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "web/api/json_body.hpp"
#include "web/problems/editor_view.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

std::optional<SourceFile> source_file_at(const Json& body, const char* key) {
  if (!has_key(body, key)) return std::nullopt;
  if (!body[key].is_object())
    throw InputError(R"("{}" must have a "filename" and a "source")", key);
  refuse_unknown_keys(body[key], {"filename", "source"});
  SourceFile file{.name = string_at(body[key], "filename")};
  file.bytes = string_at(body[key], "source");
  return file;
}

app::ProblemEdit problem_edit_in(const Call& call) {
  const Json body = parse_body(call.request().body);
  refuse_unknown_keys(body, {"problem", "title", "statement", "time_limit", "memory_limit",
                             "comparison", "ignore_prompts", "checker", "solution", "tests",
                             "owner", "course", "base", "values", "files", "write_answers"});
  app::ProblemEdit form;
  form.id = string_if_any(body, "problem").value_or("");
  for (const char* key : {"title", "statement", "time_limit", "memory_limit", "comparison"}) {
    if (const auto text = string_if_any(body, key); text && !text->empty())
      form.values[key] = *text;
  }
  if (const auto ignores = boolean_at(body, "ignore_prompts"))
    form.values["ignore_prompts"] = actions::as_typed(*ignores);
  if (has_key(body, "base")) form.base = actions::version_number(body["base"].dump());
  const Json values = has_key(body, "values") ? body["values"] : Json::object();
  if (!values.is_object()) throw InputError(R"("values" must be an object)");
  for (const auto& [key, value] : values.items()) {
    const auto [part, name] = app::split_key(key);
    if (name.empty() ||
        !is_among(part, "input output sample points place group score remove file delete"))
      throw InputError(R"("values" takes keys such as "output:3", not "{}")", preview(key, 60));
    form.values[key] = actions::as_typed(value);
  }
  for (const Json& file : has_key(body, "files") ? body["files"] : Json::array()) {
    if (!file.is_object()) throw InputError(R"("files" must be a list of "name" and "source")");
    refuse_unknown_keys(file, {"name", "source", "source_base64"});
    SourceFile& added = form.files.emplace_back();
    added.name = string_at(file, "name");
    added.bytes = source_in(file);
  }
  form.rewrites_answers = boolean_at(body, "write_answers").value_or(false);
  form.checker = source_file_at(body, "checker");
  if (auto solution = source_file_at(body, "solution")) form.solutions = {std::move(*solution)};
  form.owner = app::holder_named(call.caller(), string_if_any(body, "owner").value_or(""),
                                 string_if_any(body, "course").value_or(""));
  if (!has_key(body, "tests")) return form;
  for (const Json& test : body["tests"]) {
    if (!test.is_object() || (has_key(test, "sample") && !test["sample"].is_boolean())) {
      throw InputError(R"("tests" must be a list of "input", "output" and perhaps "sample": true)");
    }
    refuse_unknown_keys(test, {"input", "output", "sample"});
    app::TypedTest& added = form.tests.emplace_back();
    added.input = string_at(test, "input");
    added.output = string_if_any(test, "output").value_or("");
    added.sample = has_key(test, "sample") && test["sample"].get<bool>();
  }
  return form;
}

Response post_new_problem(Call& call) {
  app::ProblemEdit edit = problem_edit_in(call);
  edit.base.reset();
  return accepted_response("imports", app::save_new_problem(call.caller(), edit).job);
}

Response post_problem_change(Call& call) try {
  app::ProblemEdit edit = problem_edit_in(call);
  edit.id = call.parts[0];
  return accepted_response("imports", app::save_problem_edit(call.caller(), edit).job);
} catch (const app::EditClash& clash) {
  throw HttpError(409, fmt::format("someone else has changed {} too; see version {}",
                                   key_in_words(clash.theirs.begin()->first), clash.latest));
}

Response post_import(Call& call) {
  const Form& query = call.query;
  if (query["id"].empty()) throw InputError("give the problem's id, as in ?id=two-sums");
  const bool replace = call.query_flag("replace");
  const auto owner = app::holder_named(call.caller(), query["owner"], query["course"]);
  return accepted_response(
      "imports",
      app::queue_import(call.caller(), {query["id"] + ".zip", call.request().body, query["id"],
                                        replace, query["time_limit"], query["memory_limit"], owner,
                                        query["compare"], call.query_flag("ignore_prompts"),
                                        query["source"], call.query_flag("force")}));
}

Response get_import(Call& call) {
  constexpr std::array states{"queued", "running", "done", "failed"};
  const JobId job = call.id_in_path(0);
  const Activity activity = app::import_status(call.caller(), job);
  return json_response({{"id", job},
                        {"status", states.at(static_cast<std::size_t>(activity.state))},
                        {"notes", activity.notes}});
}

Response get_export(Call& call) {
  const std::string format = call.query.has("format") ? call.query["format"] : "2025-09";
  std::string zip = app::exported_problem(call.caller(), call.parts[0], format);
  return download(call.parts[0] + ".zip", "application/zip", std::move(zip));
}

}  // namespace

Routes problem_change_routes() {
  constexpr auto slow = &ThreadPools::admin;
  return {
      {"POST", "/api/v1/new-problem", Audience::user, post_new_problem, slow, BodySize::package},
      {"POST", "/api/v1/problems/{}/change", Audience::user, post_problem_change, slow,
       BodySize::package},
      {"GET", "/api/v1/problems/{}/export", Audience::user, get_export, slow},
      {"POST", "/api/v1/imports", Audience::user, post_import, slow, BodySize::package},
      {"GET", "/api/v1/imports/{}", Audience::user, get_import}};
}

}  // namespace grader::web
