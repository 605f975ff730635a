#include <nlohmann/json.hpp>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/sections.hpp"
#include "app/events.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/uploads/zips.hpp"
#include "app/submissions/scores.hpp"
#include "app/submissions/submissions.hpp"
#include "app/submissions/submitting.hpp"
#include "app/typed.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "catalog/solution_rules.hpp"
#include "model/json.hpp"
#include "report/audit_json.hpp"
#include "report/json_values.hpp"
#include "report/problem_text.hpp"
#include "report/standings.hpp"
#include "web/api/json_body.hpp"
#include "web/api/openapi.hpp"
#include "web/repeats.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

constexpr std::size_t longest_name = 255;

std::string name_at(const Json& object, const char* key) {
  std::string name = string_at(object, key);
  if (name.empty() || name.size() > longest_name) {
    throw InputError("\"{}\" must have 1 to {} bytes", key, longest_name);
  }
  return name;
}

std::vector<SourceFile> files_of(const Json& body) {
  if (!has_key(body, "files")) return {{name_at(body, "filename"), source_in(body)}};
  if (!body["files"].is_array() || has_key(body, "source") || has_key(body, "source_base64")) {
    throw InputError(R"("files" must be a list, and stands in place of "source")");
  }
  std::vector<SourceFile> files;
  for (const Json& file : body["files"]) files.push_back({name_at(file, "name"), source_in(file)});
  return files;
}

Response post_submission(Call& call) {
  const Json body = parse_body(call.request().body);
  refuse_unknown_keys(body, {"problem", "filename", "source", "source_base64", "files", "language",
                             "all", "to", "at", "user"});
  const bool all_tests = boolean_at(body, "all").value_or(false);
  const auto problem = app::find_problem(call.caller(), string_at(body, "problem"));
  const std::string language = string_if_any(body, "language").value_or("");
  Program program = make_solution(call.config(), *problem, name_at(body, "filename"),
                                  app::unzipped(call.caller(), files_of(body)), language);
  app::Handin handin{problem->id, {{std::move(program)}}, all_tests};
  handin.key = idempotency_key(call.request());
  if (has_key(body, "to")) handin.to = app::find_event(call.caller(), string_at(body, "to"));
  if (has_key(body, "user"))
    handin.solutions[0].author =
        app::author_named(call.caller(), handin.to, string_at(body, "user"));
  if (has_key(body, "at")) {
    handin.solutions[0].at = app::typed_time(call.caller(), string_at(body, "at"), "\"at\"",
                                             app::zone_of(call.caller(), handin.to));
  }
  return accepted_response("submissions", app::submit(call.caller(), std::move(handin)).front());
}

Response get_report(Call& call) {
  return json_response(app::report_of(call.caller(), call.submission_id()));
}

Response get_source(Call& call) {
  Program program = app::source_of(call.caller(), call.submission_id());
  if (program.files.size() != 1) return json_response(program);
  SourceFile& file = program.files[0];
  const char* type = is_utf8(file.bytes) ? "text/plain; charset=utf-8" : "application/octet-stream";
  return download(file.name, type, std::move(file.bytes));
}

Response get_submissions(Call& call) {
  const auto to = app::event_if_named(call.caller(), call.query["to"]);
  SubmissionFilter filter = call.narrowed({.limit = page_limit(call)});
  filter.authors = app::people_in(call.caller(), to, call.query["section"]);
  const app::SubmissionPage found = app::find_submissions(call.caller(), filter, to);
  Json items;
  for (const Report& report : found.reports) items.push_back(summary_json(report));
  return items_response(std::move(items), found.next ? Json(*found.next) : Json());
}

Json problem_item(const app::VisibleProblem& entry) {
  Json item = problem_json(*entry.problem, false);
  item["hidden"] = entry.hidden;
  item["opens_at"] = nullable_time(entry.window.opens);
  item["assignments"] = item["contests"] = Json::array();
  for (const EventRef& event : entry.events) {
    item[event.is_contest() ? "contests" : "assignments"].push_back(event.name);
  }
  item["deadline"] = nullable_due(entry.window.due);
  return item;
}

Response get_problems(Call& call) {
  Json items;
  for (const app::VisibleProblem& entry : app::visible_problems(call.caller()))
    items.push_back(problem_item(entry));
  return items_response(std::move(items));
}

Response get_scoreboard(Call& call) {
  const RowRange shown{call.query_number("after").value_or(0), page_limit(call)};
  const Standings standings = app::scoreboard(call.caller(), {.with_cells = shown}).standings;
  return page_response(call, standings.rows,
                       [&](const Standing& row) { return standing_json(standings, row); });
}

Response get_audit_log(Call& call) {
  const app::AuditPage found = app::audit_log(
      call.caller(), {.after = call.query_number("after"), .limit = page_limit(call)});
  Json items;
  for (const AuditEntry& entry : found.entries) items.push_back(audit_json(entry));
  return items_response(std::move(items), found.next ? Json(*found.next) : Json());
}

Response get_languages(Call& call) {
  Json items;
  for (const Language& language : call.config().languages) {
    items.push_back({{"id", language.id},
                     {"name", language.name},
                     {"extensions", language.extensions},
                     {"available", app::can_grade(call.caller(), language)}});
  }
  return items_response(std::move(items));
}

Response get_description(Call& /*call*/) {
  return {.type = "application/yaml", .body = api_description()};
}

}  // namespace

Routes api_routes() {
  return {{"POST", "/api/v1/submissions", Audience::user, post_submission,
           &ThreadPools::submissions, BodySize::source},
          {"GET", "/api/v1/submissions", Audience::user, get_submissions},
          {"GET", "/api/v1/submissions/{}", Audience::user, get_report},
          {"GET", "/api/v1/submissions/{}/source", Audience::user, get_source},
          {"GET", "/api/v1/problems", Audience::user, get_problems},
          {"GET", "/api/v1/scoreboard", Audience::user, get_scoreboard},
          {"GET", "/api/v1/audit", Audience::admin, get_audit_log},
          {"GET", "/api/v1/languages", Audience::user, get_languages},
          {"GET", "/api/v1/openapi.yaml", Audience::open, get_description}};
}

}  // namespace grader::web
