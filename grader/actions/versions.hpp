#pragma once

#include <optional>
#include <string>

#include "actions/action.hpp"

namespace grader::actions {

Actions version_actions();

/// The page on which a problem is edited.
inline std::string editor_url(const std::string& problem) {
  return "/admin/problems/" + problem + "/change";
}

/// Like problem_argument(), but it also admits whoever began a problem of which no version has
/// passed.
Argument<std::string> edited_problem_argument();

/// {"items": […]}, the latest first.
Json history_json(const Caller& caller, const std::string& problem, int limit = -1);

/// A version's files, and how they differ from those of `against` or of the version before.
Json version_files_json(const Caller& caller, const std::string& problem, int number,
                        std::optional<int> against);

/// Throws NotFound if `text` is no version's number.
int version_number(const std::string& text);

/// For a form that replaces all of a problem's files. Throws Overtaken unless `seen` is the latest
/// version's number, or nothing.
void require_seen_version(const Caller& caller, const std::string& problem,
                          const std::optional<std::string>& seen);

}  // namespace grader::actions
