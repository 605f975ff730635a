#pragma once

#include <string>
#include <string_view>

#include "web/problems/clean_html.hpp"

namespace grader::web {

/// Untrusted Markdown, with tables and $maths$, as clean_html(). Markdown that would take time or
/// room out of all proportion to its size is shown as it was written, under a note.
CleanHtml clean_markdown(std::string_view markdown, const std::string& image_url);

}  // namespace grader::web
