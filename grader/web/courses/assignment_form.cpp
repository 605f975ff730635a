// The form that makes an assignment, or changes one.

#include <algorithm>

#include "actions/settings.hpp"
#include "actions/subjects.hpp"
#include "app/problems/problems.hpp"
#include "base/text.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

bool is_new_assignment(const Call& call) {
  return call.parts.size() == 1;
}

Assignment edited_assignment(const Call& call) {
  constexpr auto right = &app::EventCapabilities::change;
  return is_new_assignment(call) ? Assignment{.course = course_in_path(call, right)}
                                 : assignment_in_path(call, right);
}

/// The chosen ones first, in their order.
Json problem_choices(const Call& call, const std::string& chosen) {
  Json choices = Json::array();
  const auto describe = [](Json& choice, const Problem& problem) {
    choice.update({{"id", problem.id},
                   {"title", problem.title},
                   {"usual", fmt::format("{}", problem.points)}});
  };
  std::set<std::string> ids;
  for (const std::string& word : words_of(chosen)) {
    const std::string id = word.substr(0, word.find('='));
    ids.insert(id);
    Json& choice = choices.emplace_back(Json{{"id", id}, {"title", id}, {"chosen", true}});
    choice["points"] = word.substr(std::min(word.size(), id.size() + 1));
    if (const auto problem = app::problem_if_visible(call.caller(), id)) describe(choice, *problem);
  }
  for (const auto& entry : app::problems_for(call.caller(), &app::ProblemCapabilities::assign)) {
    if (!ids.contains(entry.problem->id)) describe(choices.emplace_back(), *entry.problem);
  }
  return choices;
}

/// The settings that few courses use stay folded away until one of them is set.
void add_controls(const Call& call, const Course& course, const Json& typed, Json& view) {
  const actions::Values unset = actions::assignment_values({.course = course});
  std::vector<actions::Field> usual;
  std::vector<actions::Field> more;
  bool in_use = false;
  for (actions::Field& field : actions::fields_in(actions::assignment_settings())) {
    if (field.key == "category") {
      if (course.rules.categories.empty()) continue;
      field.choices = [&](const Config&) {
        actions::Field::Choices choices{{"", "Choose one"}};
        for (const Category& one : course.rules.categories)
          choices.emplace_back(one.name, one.name);
        return choices;
      };
    }
    const bool is_usual =
        is_among(field.key, "problems title opens due late_penalty category feedback tries");
    in_use = in_use || (!is_usual && typed.value(field.key, "") != unset[field.key]);
    (is_usual ? usual : more).push_back(std::move(field));
  }
  view["settings"] = settings_view(call, usual, typed);
  view["more"] = {{"settings", settings_view(call, more, typed)}, {"in_use", in_use}};
}

Response show_assignment_form(const Call& call, Json view) {
  const Assignment assignment = edited_assignment(call);
  Values present = actions::assignment_values(assignment);
  if (is_new_assignment(call) && is_plain_name(call.query["problem"]))
    present.by_key["problems"] = present.by_key["name"] = call.query["problem"];
  const Json typed = view["typed"] = form_view(view, true, present);
  view["is_new"] = is_new_assignment(call);
  view["problems"] = problem_choices(call, typed["problems"]);
  add_controls(call, assignment.course, typed, view);
  return course_page(call, "assignment_form",
                     is_new_assignment(call) ? "New assignment" : "Settings of " + assignment.title,
                     std::move(view));
}

void read_ticked_problems(const Call& /*call*/, const Form& form, Values& values) {
  std::string& words = values.by_key["problems"];
  for (const std::string& id : ticked_in(form, "problem")) {
    const std::string points = join(words_of(form["points:" + id]), "");
    words += fmt::format("{}{}{}\n", id, points.empty() ? "" : "=", points);
  }
}

}  // namespace

Routes assignment_form_routes() {
  return {{"GET", "/courses/{}/assignments", Audience::user, get_page<show_assignment_form>},
          {"GET", "/courses/{}/assignments/{}/settings", Audience::user,
           get_page<show_assignment_form>},
          form_route("/courses/{course}/assignments", "addAssignment", show_assignment_form,
                     read_ticked_problems),
          form_route("/courses/{course}/assignments/{assignment}/settings", "changeAssignment",
                     show_assignment_form, read_ticked_problems)};
}

}  // namespace grader::web
