#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "contest/course.hpp"

namespace grader {

/// Returns the names of the members' sections, sorted and each once.
std::vector<std::string> section_names(std::span<const Member> members);

/// Whether sections tell any two students apart. If not, lists do not mention them.
bool has_sections(std::span<const Member> members);

/// Finds `typed` among `names`, ignoring upper and lower case. Throws NotFound.
std::string section_named(const std::vector<std::string>& names, std::string_view typed);

bool is_in_section(const Member& member, const std::string& section);

}  // namespace grader
