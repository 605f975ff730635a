#include "app/typed.hpp"

#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"

namespace grader::app {
namespace {

[[noreturn]] void refuse_typed(std::string_view what, std::string_view wanted,
                               std::string_view text) {
  throw InputError("{} must be {}, not \"{}\"", what, wanted, harmless_line(preview(text, 60)));
}

}  // namespace

bool is_none(std::string_view text) {
  return trimmed(text).empty() || lowercase(trimmed(text)) == "none";
}

Timestamp typed_time(const Caller& caller, std::string_view text, std::string_view what,
                     const std::string& zone) {
  if (trimmed(text) == "now") return caller.arrived_at;
  if (const auto time = parse_time(trimmed(text), zone.empty() ? caller.config().time_zone : zone))
    return *time;
  refuse_typed(what, "a day with its time, such as 2026-03-01T23:59", text);
}

std::optional<Timestamp> typed_due(const Caller& caller, std::string_view text,
                                   std::string_view what, std::optional<Timestamp> before,
                                   const std::string& zone) {
  if (is_none(text)) return std::nullopt;
  if (before && trimmed(text) == format_due(*before)) return before;
  const auto due = parse_due(trimmed(text), zone.empty() ? caller.config().time_zone : zone);
  return due ? *due : typed_time(caller, text, what, zone);
}

Duration typed_span(std::string_view text, std::string_view what) {
  if (const auto span = parse_span(trimmed(text))) return *span;
  refuse_typed(what, "a span such as 90m, 5h or 2d", text);
}

double typed_number(std::string_view text, std::string_view what, double least, double most) {
  const std::string_view digits = trimmed(text);
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error == std::errc() && end == digits.end() && number >= least && number <= most)
    return number;
  refuse_typed(what, fmt::format("a number from {} to {}", least, most), text);
}

int typed_count(std::string_view text, std::string_view what, int least, int most) {
  const auto count = whole_number(trimmed(text));
  if (count && *count >= least && *count <= most) return static_cast<int>(*count);
  refuse_typed(what, fmt::format("a whole number from {} to {}", least, most), text);
}

std::string typed_name(std::string_view text, std::string_view what) {
  if (is_plain_name(trimmed(text))) return std::string(trimmed(text));
  refuse_typed(what, "made of letters, digits, _, - and ., with no spaces", text);
}

std::string typed_text(std::string_view text, std::string_view what, std::size_t longest) {
  if (text.size() > longest) throw TooLarge("{} may have at most {} bytes", what, longest);
  return harmless(trimmed(text));
}

CourseRole typed_role(std::string_view text) {
  for (const auto role : {CourseRole::student, CourseRole::assistant, CourseRole::teacher}) {
    if (lowercase(trimmed(text)) == name_of(role)) return role;
  }
  refuse_typed("the role", "student, assistant or teacher", text);
}

}  // namespace grader::app
