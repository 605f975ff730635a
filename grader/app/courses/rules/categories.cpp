#include "app/courses/rules/categories.hpp"

#include <algorithm>
#include <vector>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/previews.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/assignments.hpp"

namespace grader::app {

Course set_category(const Caller& caller, CourseId id, const std::string& name,
                    std::optional<double> weight, std::optional<int> drop) {
  constexpr std::size_t most = 50;
  Course course = course_for(caller, id, &EventCapabilities::change);
  const std::string typed = harmless_line(typed_text(name, "a category's name", 60));
  if (is_none(typed)) throw InputError("a category needs a name, such as homework");
  previewed(caller, {.events = assignments_in(caller, course), .keeps_submissions = true}, [&] {
    course = course_for(caller, id, &EventCapabilities::change);
    std::vector<Category>& all = course.rules.categories;
    if (course.rules.find_category(typed) == nullptr) {
      if (!weight) throw InputError("the new category {} needs a weight", typed);
      if (all.size() == most) throw TooLarge("a course may have at most {} categories", most);
      all.push_back({typed});
    }
    Category& category = *std::ranges::find(all, category_named(course, typed), &Category::name);
    category.weight = weight.value_or(category.weight);
    category.drop = drop.value_or(category.drop);
    save_course(caller.database(), course);
    audit(caller, "course.category",
          fmt::format("gave {} in {} the weight {}, dropping {}", category.name, course.name,
                      category.weight, category.drop));
  });
  return course;
}

Course remove_category(const Caller& caller, CourseId id, const std::string& name) {
  Course course = course_for(caller, id, &EventCapabilities::change);
  previewed(caller, {.events = assignments_in(caller, course), .keeps_submissions = true}, [&] {
    course = course_for(caller, id, &EventCapabilities::change);
    const std::string own = category_named(course, name);
    std::erase_if(course.rules.categories, [&](const Category& one) { return one.name == own; });
    save_course(caller.database(), course);
    for (Assignment& assignment : list_assignments(caller.database(), course)) {
      if (assignment.event.policy.category != own) continue;
      assignment.event.policy.category.clear();
      save_assignment(caller.database(), assignment);
    }
    audit(caller, "course.category", fmt::format("removed {} from {}", own, course.name));
  });
  return course;
}

std::string category_named(const Course& course, const std::string& name) {
  if (const Category* found = course.rules.find_category(trimmed(name))) return found->name;
  std::vector<std::string> names(course.rules.categories.size());
  std::ranges::transform(course.rules.categories, names.begin(), &Category::name);
  throw InputError("{} has no category \"{}\"; {}", course.name, harmless_line(preview(name, 60)),
                   names.empty() ? "give the course that category, with its weight, first"
                                 : "it has " + join(names, ", "));
}

}  // namespace grader::app
