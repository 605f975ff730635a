// The first page: one's contests and assignments, and the problems that are open for practice.

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "app/contests/contests.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/scores.hpp"
#include "web/contests/views.hpp"
#include "web/courses/marking.hpp"
#include "web/courses/views.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

std::set<std::string> problems_of_coursework(const Json& courses) {
  std::set<std::string> ids;
  for (const Json& course : courses) {
    for (const Json& assignment : course["coursework"]) {
      for (const Json& piece : assignment.value("pieces", Json::array()))
        ids.insert(piece["id"].get<std::string>());
    }
  }
  return ids;
}

Response show_problem_list(Call& call) {
  const Json courses = own_courses_view(call);
  const std::set<std::string> assigned = problems_of_coursework(courses);
  auto visible = app::visible_problems(call.caller());
  std::erase_if(visible, [&](const app::VisibleProblem& entry) {
    return !entry.may.practise || assigned.contains(entry.problem->id);
  });
  auto scores = app::own_scores(call.caller(), visible);
  const auto is_solved = [](const std::optional<BestScore>& score) {
    return score && score->penalty == 0 && is_same_score(score->score, 100);
  };
  Json view{{"courses", courses},
            {"is_student", !courses.empty()},
            {"has_practice", courses.empty() || !visible.empty()},
            {"solved", std::ranges::count_if(scores, is_solved)},
            {"count", visible.size()}};
  view["teaching"] = teaching_view(call);
  view["folds_practice"] = !view["teaching"].is_null() && !call.is_admin();
  view["is_paging"] = call.query.has("after");
  view["has_scoreboard"] = app::has_scoreboard(call.caller());
  for (const Participation& part : app::current_contests(call.caller())) {
    view["has_contests"] = true;
    view["contests"].push_back(contest_summary_view(call, part));
  }
  const Pager pager{"/", call.request().query(), 50};
  pager.keep_page(scores);
  view["pager"] = pager.keep_page(visible);
  for (std::size_t i = 0; i < visible.size(); ++i) {
    Json problem = problem_view(call, visible[i]);
    problem["best"] = best_score_view(scores[i]);
    view["problems"].push_back(std::move(problem));
  }
  const char* title = view["teaching"].is_null() ? "Problems" : "Your courses";
  return page(call, "problems", title, std::move(view));
}

}  // namespace

Routes problem_list_routes() {
  return {{"GET", "/", Audience::user, show_problem_list}};
}

}  // namespace grader::web
