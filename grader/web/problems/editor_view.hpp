#pragma once

#include <optional>
#include <string>

#include "app/problems/versions/editing.hpp"
#include "web/call.hpp"
#include "web/route.hpp"

namespace grader::web {

/// Shows the editor for the problem in the address, or for a new one. A `typed` edit is shown on
/// top of the version that it was made to.
Response editor_page(const Call& call, Json view, const app::ProblemEdit* typed = nullptr);

/// Markdown as safe HTML, with the pictures of that version.
std::string statement_preview_html(const std::string& problem, std::optional<int> version,
                                   const std::string& markdown);

std::string version_file_url(const std::string& problem, int version, const std::string& path);

/// "input:7" gives "the input of test 7".
std::string key_in_words(const std::string& key);

/// The class that colours a version's state.
const char* version_class(const ProblemVersion& version);

Routes problem_history_routes();

}  // namespace grader::web
