#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "web/call.hpp"

namespace grader::web {

/// Narrows a staff page's list to the section in the query's `section`. An empty value means
/// everyone. If the query has no such key, an assistant gets their own sections. Throws NotFound
/// for an unknown section.
class SectionFilter {
 public:
  /// With no_course, it takes everyone. `others` are sections that can be chosen though nobody is
  /// in them.
  SectionFilter(const Call& call, CourseId course, const std::vector<std::string>& others = {});

  bool takes(PersonId person) const { return chosen_.empty() || people_.contains(person); }
  bool takes(const Member& member) const { return takes(member.id); }
  /// Nothing if it takes everyone.
  std::optional<std::vector<PersonId>> people() const;
  /// The section, if just one is chosen.
  std::string only() const { return chosen_.size() == 1 ? chosen_.front() : ""; }

  /// For section_filter.mustache, as `sections`. Null if the course has none to choose from.
  const Json& view() const { return view_; }

 private:
  std::vector<std::string> chosen_;
  std::set<PersonId> people_;
  Json view_;
};

}  // namespace grader::web
