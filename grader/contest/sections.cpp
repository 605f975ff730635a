#include "contest/sections.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {

std::vector<std::string> section_names(std::span<const Member> members) {
  std::set<std::string> names;
  for (const Member& member : members) names.insert(member.sections.begin(), member.sections.end());
  return {names.begin(), names.end()};
}

bool has_sections(std::span<const Member> members) {
  const Member* first = nullptr;
  for (const Member& member : members) {
    if (member.role != CourseRole::student) continue;
    if (first == nullptr) first = &member;
    if (member.sections != first->sections) return true;
  }
  return false;
}

std::string section_named(const std::vector<std::string>& names, std::string_view typed) {
  if (std::ranges::count(names, typed) > 0) return std::string(typed);
  for (const std::string& name : names) {
    if (lowercase(name) == lowercase(trimmed(typed))) return name;
  }
  throw NotFound("the course has no section \"{}\"; {}", harmless_line(preview(typed, 100)),
                 names.empty() ? "they come from the class list's column Section or Groups"
                               : "it has " + preview(join(names, ", "), 300));
}

bool is_in_section(const Member& member, const std::string& section) {
  return std::ranges::count(member.sections, section) > 0;
}

}  // namespace grader
