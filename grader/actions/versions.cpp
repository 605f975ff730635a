#include "actions/versions.hpp"

#include <limits>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "app/problems/versions/history.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace grader::actions {
namespace {

Argument<int> version_argument(Field field) {
  const std::string key = field.key;
  field.type = Type::integer;
  field.required = true;
  return {{std::move(field)}, [key](const Caller&, const Values& values) {
            return version_number(values.required(key));
          }};
}

Result history_result(const Caller& caller, const std::string& problem) {
  Result result{history_json(caller, problem)};
  Table table{{{"Version", Align::right}, {"State"}, {"When"}, {"Who"}, {"What"}}};
  for (const Json& version : result.value["items"]) {
    const Timestamp made_at = parse_time(version.value("made_at", "")).value_or(Timestamp());
    table.rows.push_back({version["version"].dump(), version.value("state", ""),
                          format_local(made_at, caller.config().time_zone),
                          version.value("user", ""), version.value("summary", "")});
  }
  result.tables = {table};
  return result;
}

Result comparison_result(const Caller& caller, const std::string& problem, int from, int to) {
  Result result{version_files_json(caller, problem, to, from)};
  const std::size_t count = result.value["changes"].size();
  result.news = counted(count, "file") + (count == 1 ? " differs." : " differ.");
  for (const Json& change : result.value["changes"])
    result.hint += fmt::format("{} {}\n", change.value("change", ""), change.value("path", ""));
  return result;
}

Result saved_result(const std::string& problem, const app::SavedVersion& saved, std::string news) {
  return {{{"problem", problem}, {"version", saved.number}, {"id", saved.job}},
          std::move(news),
          editor_url(problem)};
}

}  // namespace

int version_number(const std::string& text) {
  const std::int64_t number = whole_number(text).value_or(0);
  if (number < 1 || number > std::numeric_limits<int>::max())
    throw NotFound("there is no version \"{}\"", preview(text, 40));
  return static_cast<int>(number);
}

void require_seen_version(const Caller& caller, const std::string& problem,
                          const std::optional<std::string>& seen) {
  if (!seen) return;
  const ProblemVersion latest = app::history_of(caller, problem, 1).versions.front();
  require_seen(seen, std::to_string(latest.number),
               fmt::format("there is now a version {}, which you would have replaced ({})",
                           latest.number, preview(latest.summary, 300)));
}

Argument<std::string> edited_problem_argument() {
  Argument<std::string> argument = problem_argument();
  argument.read = [](const Caller& caller, const Values& values) {
    app::require_editor(caller, values["{problem}"]);
    return values["{problem}"];
  };
  return argument;
}

Json history_json(const Caller& caller, const std::string& problem, int limit) {
  const app::History history = app::history_of(caller, problem, limit);
  Json items = Json::array();
  for (const ProblemVersion& version : history.versions) {
    items.push_back({{"version", version.number},
                     {"user", version.author_name},
                     {"made_at", format_timestamp(version.made_at)},
                     {"summary", version.summary},
                     {"state", app::state_in_words(version, history.in_use)},
                     {"faults", version.checks.all_faults()},
                     {"source", version.source.empty() ? Json() : Json(version.source)}});
  }
  return {{"items", std::move(items)}};
}

Json version_files_json(const Caller& caller, const std::string& problem, int number,
                        std::optional<int> against) {
  app::history_of(caller, problem, 1);
  const app::FileList files = app::files_of_version(caller, problem, number);
  const int other = against.value_or(number - 1);
  const app::FileList before =
      other > 0 ? app::files_of_version(caller, problem, other) : app::FileList();
  Json json{{"version", number}, {"files", Json::array()}, {"changes", Json::array()}};
  for (const auto& [path, file] : files)
    json["files"].push_back({{"path", harmless_line(path)}, {"size", file.size}});
  for (const app::FileChange& change : app::file_changes(before, files))
    json["changes"].push_back({{"path", harmless_line(change.path)}, {"change", change.verb()}});
  return json;
}

Actions version_actions() {
  const auto edited = edited_problem_argument();
  return {
      declare({"showHistory", "problem history", "", "List a problem's versions"}, history_result,
              edited),
      declare(
          {"compareVersions", "problem diff", "", "List the files in which two versions differ"},
          comparison_result, edited, version_argument({"from", "FROM", "A version's number"}),
          version_argument({"to", "TO", "Another"})),
      declare(
          {"revertProblem", "problem revert", "/problems/{problem}/revert",
           "Make an earlier version the next one", "SavedVersion"},
          [](const Caller& caller, const std::string& id, int number,
             const std::optional<std::string>& seen) {
            require_seen_version(caller, id, seen);
            const app::SavedVersion saved = app::restore_version(caller, id, number);
            Result result =
                saved_result(id, saved,
                             fmt::format("Version {} of {} has the files of version {}.",
                                         saved.number, id, number));
            result.hint =
                fmt::format("Earlier results stand until: grader rejudge --problem {} --stale", id);
            return result;
          },
          edited, version_argument({"version", "VERSION", "See `grader problem history`"}),
          seen_state()),
      declare(
          {"checkProblem", "", "/problems/{problem}/check",
           "Run the checks of the latest version again", "SavedVersion"},
          [](const Caller& caller, const std::string& id) {
            return saved_result(id, app::check_again(caller, id), "");
          },
          edited),
  };
}

}  // namespace grader::actions
