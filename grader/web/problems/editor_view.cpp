#include "web/problems/editor_view.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "actions/subjects.hpp"
#include "actions/versions.hpp"
#include "app/courses/courses.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "app/problems/versions/check_jobs.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "report/view.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/problems/statement.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

constexpr int tests_on_a_page = 25;
constexpr int files_on_a_page = 40;

/// The form's values: those of a checkout, under what was typed.
class EditorForm {
 public:
  EditorForm(const Call& call, const app::Checkout& checkout, const app::ProblemEdit& typed)
      : call_(call), checkout_(checkout), problem_(checkout.problem()), typed_(typed) {}

  Json view() const {
    Json view{{"id", harmless_line(typed_.id)}, {"rewrites_answers", typed_.rewrites_answers}};
    if (typed_.base) view["base"] = *typed_.base;
    for (const char* key : {"title", "statement", "time_limit", "memory_limit"})
      view[key] = value(key).value_or("");
    view["preview"] = statement_preview_html(typed_.id, typed_.base, view["statement"]);
    view["compares"][value("comparison").value_or("")] = true;
    view["ignores_prompts"] = value("ignore_prompts") == "true";
    const bool is_blank = !typed_.base && !typed_.has_unit_tests;
    view["has_settings"] = problem_ != nullptr || is_blank;
    view["has_tests"] = is_blank || (problem_ != nullptr && has_stored_tests(*problem_));
    view["has_output"] = is_blank || (problem_ != nullptr && problem_->task.declared().has_output);
    if (problem_ != nullptr) {
      view["has_unit_tests"] = problem_->task.declared().has_test_code;
      view["is_generated"] = problem_->generator.has_value();
      view["has_own_checker"] = checkout_.value("comparison") == "";
      view["other_statement"] =
          problem_->statement.extension() == ".md" ? "" : problem_->statement.filename().string();
      add_tests(view);
    } else if (!is_blank) {
      view["mistake"] = checkout_.mistake();
    }
    add_new_rows(view);
    if (!is_blank) add_files(view);
    view["has_files"] = !is_blank;
    view["lost_files"] = typed_.checker || !typed_.tests_zip.empty() || !typed_.files.empty() ||
                         !typed_.pictures.empty() || !typed_.solutions.empty();
    return view;
  }

 private:
  std::optional<std::string> value(const std::string& key) const {
    const auto typed = typed_.values.find(key);
    if (typed == typed_.values.end()) return checkout_.value(key);
    return harmless(typed->second);
  }

  std::string file_url(const fs::path& file) const {
    return version_file_url(typed_.id, typed_.base.value_or(0),
                            file.lexically_relative(checkout_.folder()));
  }

  /// A text box, or else a link to the file.
  Json box(const std::string& key, const fs::path& file) const {
    const auto text = value(key);
    if (text) return {{"key", key}, {"is_text", true}, {"text", *text}};
    if (!fs::is_regular_file(file)) return {};
    return {{"is_text", false},
            {"link", file_url(file)},
            {"size", format_bytes(static_cast<Bytes>(fs::file_size(file)))}};
  }

  void add_tests(Json& view) const {
    const TestSet& set = checkout_.tests();
    const std::vector<Subtask>& groups = problem_->subtasks;
    std::vector<Test> tests = set.tests;
    view["test_count"] = counted(tests.size(), "test");
    view["pager"] =
        Pager{call_.request().path(), call_.request().query(), tests_on_a_page, "after", "Tests"}
            .keep_page(tests);
    view["has_groups"] = groups.size() > 1;
    for (const Subtask& group : groups) {
      view["groups"].push_back(
          {{"name", group.name},
           {"score", value("score:" + group.name).value_or("")},
           {"scoring", scoring_names.at(static_cast<std::size_t>(group.scoring))}});
    }
    for (const Test& test : tests) {
      const auto own = [&](const char* part) {
        return value(fmt::format("{}:{}", part, test.name)).value_or("");
      };
      view["tests"].push_back({{"name", test.name},
                               {"input", box("input:" + test.name, set.input_of(test))},
                               {"output", box("output:" + test.name, set.answer_of(test))},
                               {"is_shown", own("sample") == "true"},
                               {"points", own("points")},
                               {"place", own("place")},
                               {"group", own("group")},
                               {"is_removed", !own("remove").empty()}});
    }
  }

  void add_new_rows(Json& view) const {
    const std::size_t rows = std::max<std::size_t>(typed_.base ? 1 : 5, typed_.tests.size());
    for (std::size_t row = 0; row < rows; ++row) {
      const app::TypedTest test = row < typed_.tests.size()
                                      ? typed_.tests[row]
                                      : app::TypedTest{.sample = !typed_.base && row == 0};
      view["new_tests"].push_back({{"row", std::to_string(row)},
                                   {"input", harmless(test.input)},
                                   {"output", harmless(test.output)},
                                   {"sample", test.sample}});
    }
  }

  void add_files(Json& view) const {
    std::set<fs::path> elsewhere{checkout_.folder() / "statement.md"};
    for (const Test& test : checkout_.tests().tests)
      elsewhere.insert({checkout_.tests().input_of(test), checkout_.tests().answer_of(test)});
    std::vector<std::string> paths;
    for (const auto& [path, file] : checkout_.files()) {
      if (!elsewhere.contains(checkout_.folder() / path) &&
          !path.ends_with(app::unanswered_ending) && harmless_line(path) == path) {
        paths.push_back(path);
      }
    }
    view["file_pager"] = Pager{call_.request().path(), call_.request().query(), files_on_a_page,
                               "files_after", "Files"}
                             .keep_page(paths);
    const bool has_test_code = problem_ != nullptr && problem_->task.declared().has_test_code;
    for (const std::string& path : paths) {
      const std::string key = "file:" + path;
      const bool is_test = has_test_code && path.starts_with("tests/");
      const char* list = is_test                          ? "test_files"
                         : path.starts_with("solutions/") ? "solutions"
                                                          : "files";
      const bool is_typed = value(key) != checkout_.value(key);
      view[list].push_back({{"path", path},
                            {"box", box(key, checkout_.folder() / path)},
                            {"is_open", is_test || is_typed || problem_ == nullptr},
                            {"may_remove", path != "problem.yaml"},
                            {"is_removed", typed_.values.contains("delete:" + path)}});
    }
  }

  const Call& call_;
  const app::Checkout& checkout_;
  const Problem* problem_;
  const app::ProblemEdit& typed_;
};

Json taught_courses(const Call& call, const std::string& chosen) {
  Json courses = Json::array();
  for (const Membership& one : app::visible_courses(call.caller())) {
    if (!app::capabilities(one).change) continue;
    courses.push_back({{"name", one.course.name}, {"chosen", one.course.name == chosen}});
  }
  return courses;
}

Json checks_view(const Call& call, const std::string& id, const app::History& history) {
  const ProblemVersion& latest = history.versions.front();
  const VersionChecks& checks = latest.checks;
  bool is_pending = history.has_job;
  Json view{{"number", latest.number},
            {"state", app::state_in_words(latest, history.in_use)},
            {"class", version_class(latest)},
            {"who", latest.author_name},
            {"when", time_view(latest.made_at)},
            {"summary", latest.summary},
            {"has_failed", latest.state == ProblemVersion::State::failed},
            {"faults", checks.all_faults()},
            {"notes", checks.notes},
            {"unit_tests", checks.unit_tests},
            {"has_results", !checks.solutions.empty()},
            {"is_unproved", checks.are_complete && checks.solutions.empty()}};
  if (history.in_use > 0) view["in_use"] = history.in_use;
  for (const SolutionCheck& solution : checks.solutions) {
    view["results"].push_back({{"name", solution.name},
                               {"result", solution.result},
                               {"is_bad", !solution.fault.empty()}});
  }
  for (const Activity& activity : app::own_activities(call.caller())) {
    if (activity.problem != id) continue;
    is_pending = is_pending || activity.state < Activity::State::done;
    const bool is_news =
        activity.queued_at >= latest.made_at || activity.state == Activity::State::done;
    if (is_news && !app::is_check(activity)) view["upload"] = activity_view(activity);
    break;
  }
  view["is_pending"] = is_pending;
  view["is_cut_short"] = !is_pending && latest.state == ProblemVersion::State::checking;
  if (is_pending || history.in_use == 0) return view;
  for (const auto& [to, count] : app::stale_work(call.caller(), id)) {
    view["stale"].push_back({{"count", counted(count, "result")},
                             {"to", to ? to->name : ""},
                             {"may_rejudge", to || call.is_admin()}});
  }
  return view;
}

}  // namespace

std::string version_file_url(const std::string& problem, int version, const std::string& path) {
  return fmt::format("/api/v1/problems/{}/versions/{}/files/{}", url_encoded(problem), version,
                     url_encoded(path));
}

std::string statement_preview_html(const std::string& problem, std::optional<int> version,
                                   const std::string& markdown) {
  const Problem named{.id = problem};
  std::string html = markdown_html(named, harmless(markdown)).html;
  if (!version) return html;
  return replaced(html, "src=\"" + statement_file_url(named, ""),
                  "src=\"" + version_file_url(problem, *version, ""));
}

std::string key_in_words(const std::string& key) {
  const auto [part, name] = app::split_key(key);
  if (name.empty()) return "the " + replaced(part, "_", " ");
  if (part == "file") return name;
  return fmt::format("the {} of {} {}", part, part == "score" ? "group" : "test", name);
}

const char* version_class(const ProblemVersion& version) {
  constexpr std::array classes{"pending", "ac", "wa", "skipped"};
  return classes.at(static_cast<std::size_t>(version.state));
}

Response editor_page(const Call& call, Json view, const app::ProblemEdit* typed) {
  app::ProblemEdit edit = typed != nullptr ? *typed : app::ProblemEdit();
  view["has_maths"] = true;
  view["target"] = call.request().target;
  if (call.parts.empty()) {
    edit.has_unit_tests = call.query["kind"] == "unit-tests";
    edit.values.merge(app::ProblemValues{
        {"title", ""}, {"time_limit", "2 s"}, {"memory_limit", "256 MiB"}, {"comparison", "text"}});
    view.update(
        EditorForm(call, app::check_out_new(call.caller(), edit.has_unit_tests), edit).view());
    const std::string course = view.value("course", call.query["course"]);
    view["courses"] = taught_courses(call, course);
    if (typed == nullptr && !call.is_admin() && view["courses"].size() == 1)
      view["courses"][0]["chosen"] = true;
    view["course"] = course;
    view["is_new"] = true;
    return page(call, "problem_form", "A new problem", std::move(view));
  }
  edit.id = call.parts[0];
  const app::History history = app::history_of(call.caller(), edit.id, 1);
  if (!edit.base) edit.base = history.versions.front().number;
  view.update(EditorForm(call, app::check_out(call.caller(), edit.id, *edit.base), edit).view());
  view["url"] = problem_url(edit.id);
  view["target"] = fmt::format("{}?{}", actions::editor_url(edit.id), call.request().query());
  view["checks"] = checks_view(call, edit.id, history);
  if (const Json courses = taught_courses(call, ""); courses.size() <= 5) view["courses"] = courses;
  return page(call, "problem_form", "Change " + edit.id, std::move(view));
}

}  // namespace grader::web
