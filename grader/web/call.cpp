#include "web/call.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::web {

std::optional<std::int64_t> Call::query_number(const std::string& name) const {
  const std::string text = query[name];
  const std::optional<std::int64_t> number = whole_number(text);
  if (!number && !text.empty()) {
    throw InputError("\"{}\" must be a whole number, not \"{}\"", name, preview(text, 100));
  }
  return number;
}

}  // namespace grader::web
