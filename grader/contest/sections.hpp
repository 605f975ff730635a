#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "contest/course.hpp"

namespace grader {

/// Sorted, and each once.
std::vector<std::string> section_names(std::span<const Member> members);

/// Whether sections tell any two students apart. If not, lists do not mention them.
bool has_sections(std::span<const Member> members);

/// The one of `names` that is `typed`, in any case. Throws NotFound.
std::string section_named(const std::vector<std::string>& names, std::string_view typed);

bool is_in_section(const Member& member, const std::string& section);

}  // namespace grader
