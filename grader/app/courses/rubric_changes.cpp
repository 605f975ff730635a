#include "app/courses/rubric_changes.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/courses.hpp"

namespace grader::app {

std::string typed_item_name(std::string_view text) {
  std::string name = join(words_of(typed_text(text, "the name of a rubric's item", 100)), " ");
  if (name.empty()) throw InputError("a rubric's item needs a name, as in Style=5");
  return name;
}

std::string item_key(std::string_view name) {
  return lowercase(join(words_of(name), "_"));
}

void check_rubric(const Event& event) {
  std::set<std::string> keys;
  for (const RubricItem& item : event.policy.rubric) {
    if (!keys.insert(item_key(item.name)).second)
      throw InputError("the rubric has the item \"{}\" twice", item.name);
  }
  for (const EventProblem& problem : event.problems) {
    if (keys.contains(item_key(problem.id)))
      throw InputError("{} is one of the problems, so no item can have that name", problem.id);
  }
}

void check_marks(const Caller& caller, const Assignment& assignment) {
  const std::vector<RubricItem>& rubric = assignment.event.policy.rubric;
  for (const auto& [whose, points] : assignment.event.marks) {
    const auto item = std::ranges::find(rubric, whose.second, &RubricItem::name);
    if (item == rubric.end() || points <= item->points) continue;
    if (const auto student = load_member(caller.database(), assignment.course.id, whose.first)) {
      throw InputError("{} has {} points for {}, which is more than {}; lower those first",
                       student->user, points, item->name, item->points);
    }
  }
}

std::string rubric_question(const Event& before, const Event& after) {
  if (before.marks.empty()) return "";
  std::vector<std::string> changes;
  for (const RubricItem& old : before.policy.rubric) {
    const auto kept = std::ranges::find(after.policy.rubric, old.name, &RubricItem::name);
    if (kept == after.policy.rubric.end()) {
      changes.push_back(
          fmt::format("\"{}\" is taken out, and its marks no longer count.", old.name));
    } else if (kept->points != old.points) {
      changes.push_back(fmt::format("\"{}\" is worth {} in place of {}, and its marks stay.",
                                    old.name, kept->points, old.points));
    }
  }
  for (const RubricItem& item : after.policy.rubric) {
    if (std::ranges::count(before.policy.rubric, item.name, &RubricItem::name) == 0)
      changes.push_back(fmt::format("\"{}\" is new, and must be marked for everyone.", item.name));
  }
  if (changes.empty()) return "";
  return fmt::format("This rubric has marks. {} Change it?", join(changes, " "));
}

}  // namespace grader::app
