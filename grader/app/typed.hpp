#pragma once

// Values as people type them, at the command line, in a form or in JSON. Each throws InputError,
// which names `what`.

#include <optional>
#include <string>
#include <string_view>

#include "app/caller.hpp"
#include "base/units.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Whether the text is "" or "none", which clear a value.
bool is_none(std::string_view text);

/// Reads ISO 8601, or "now". A time with no offset is in `zone` or, if that is empty, in the
/// config's.
Timestamp typed_time(const Caller& caller, std::string_view text, std::string_view what,
                     const std::string& zone = "");

/// Like typed_time(), but a time with no seconds lasts through its minute, and is_none() gives
/// nothing. If the text is `before` as format_due() wrote it, that time is kept exactly.
std::optional<Timestamp> typed_due(const Caller& caller, std::string_view text,
                                   std::string_view what, std::optional<Timestamp> before,
                                   const std::string& zone = "");

/// "90m", "5h" or "2d".
Duration typed_span(std::string_view text, std::string_view what);

double typed_number(std::string_view text, std::string_view what, double least, double most);

int typed_count(std::string_view text, std::string_view what, int least, int most);

/// A name for an address, such as "cs101".
std::string typed_name(std::string_view text, std::string_view what);

/// Any text of up to `longest` bytes, made harmless.
std::string typed_text(std::string_view text, std::string_view what, std::size_t longest);

CourseRole typed_role(std::string_view text);

}  // namespace grader::app
