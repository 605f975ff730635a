#include "web/problems/task_view.hpp"

#include <algorithm>

#include "app/problems/problems.hpp"
#include "app/submissions/retrying.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "catalog/stored_tests.hpp"
#include "web/pages/views.hpp"
#include "web/problems/statement.hpp"
#include "web/responses.hpp"

namespace grader::web {

Json task_view(const Config& config, const Problem& problem) {
  Json view{{"output_only", !problem.task.declared().runs_program}};
  if (!problem.hand_in.empty()) view["hand_in"] = join(problem.hand_in, ", ");
  if (!problem.task.files.input.empty()) view["input_file"] = problem.task.files.input;
  if (!problem.task.files.output.empty()) view["output_file"] = problem.task.files.output;
  if (const auto& made = problem.task.made)
    view["make"] = {{"program", made->empty() ? Json(false) : Json(*made)}};
  view["check_memory"] = problem.task.check_memory;
  if (!problem.task.declared().runs_program) {
    for (const Test& test : stored_tests_of(problem).tests) {
      view["inputs"].push_back(
          {{"test", test.name},
           {"link", problem_url(problem.id) + "/inputs/" + url_encoded(test.name)}});
    }
  }
  for (const std::string& name : problem.attachments) {
    view["attachments"]["files"].push_back(
        {{"name", harmless_line(name)},
         {"link", statement_file_url(problem, "attachments/" + name)}});
  }
  for (const Language& language : config.languages) {
    const auto starter = problem.starters.find(language.id);
    if (starter == problem.starters.end()) continue;
    for (const SourceFile& file : starter->second) {
      view["starters"].push_back(
          {{"language", language.name}, {"code", preview(text_or_bytes(file.bytes), 64 * kib)}});
    }
  }
  return view;
}

Response test_input(Call& call) {
  const auto problem = app::visible_problem(call.caller(), call.parts[0]).problem;
  const TestSet set = stored_tests_of(*problem);
  const auto test = std::ranges::find(set.tests, call.parts[1], &Test::name);
  if (problem->task.declared().runs_program || test == set.tests.end()) {
    throw NotFound("there is no such input to download");
  }
  return download("input_" + test->name + ".txt", "text/plain; charset=utf-8",
                  app::downloadable_input(set, *test));
}

}  // namespace grader::web
