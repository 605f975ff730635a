#include "web/courses/sections.hpp"

#include <algorithm>

#include "app/courses/courses.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "contest/sections.hpp"

namespace grader::web {

SectionFilter::SectionFilter(const Call& call, CourseId course,
                             const std::vector<std::string>& others) {
  if (course == no_course) return;
  const std::vector<Member> members = app::members_of(call.caller(), course);
  std::vector<std::string> names = section_names(members);
  for (const std::string& name : others) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  std::vector<std::string> own;
  const auto me = std::ranges::find(members, call.person(), &Member::id);
  if (me != members.end() && me->role == CourseRole::assistant && has_sections(members))
    own = me->sections;
  // No section's name starts with a space.
  const std::string all_own = " own";
  const std::string asked = call.query.has("section") ? call.query["section"] : all_own;
  if (asked == all_own) {
    chosen_ = own;
  } else if (!asked.empty()) {
    chosen_ = {section_named(names, asked)};
  }
  for (const Member& member : members) {
    const auto has_them = [&](const std::string& name) { return is_in_section(member, name); };
    if (std::ranges::any_of(chosen_, has_them)) people_.insert(member.id);
  }
  if (!has_sections(members) && chosen_.empty()) return;

  const std::string current = chosen_.size() > 1 ? all_own : only();
  const auto offer = [&](const std::string& value, const std::string& label) {
    view_["choices"].push_back(
        {{"value", value}, {"label", label}, {"selected", value == current}});
  };
  offer("", "All");
  if (own.size() > 1) offer(all_own, "Yours: " + join(own, ", "));
  for (const std::string& name : names) offer(name, name);
  view_["query"] = "section=" + url_encoded(current);
  view_["kept"] = Json::array();
  for (const auto& [name, value] : call.query.values()) {
    if (name != "section" && name != "after")
      view_["kept"].push_back({{"name", name}, {"value", value}});
  }
}

std::optional<std::vector<PersonId>> SectionFilter::people() const {
  if (chosen_.empty()) return std::nullopt;
  return std::vector(people_.begin(), people_.end());
}

}  // namespace grader::web
