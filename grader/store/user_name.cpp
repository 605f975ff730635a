#include "store/user_name.hpp"

#include <utf8proc.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_name = 100;

/// Every kind of space, such as a spreadsheet's no-break one, as a single plain space.
std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    const bool is_space =
        utf8proc_category(static_cast<utf8proc_int32_t>(code)) == UTF8PROC_CATEGORY_ZS;
    plain += is_space ? " " : text.substr(0, size);
    text.remove_prefix(size);
  }
  return join(words_of(plain), " ");
}

std::string folded(std::string_view name) {
  return with_plain_spaces(composed(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
}

std::size_t characters_in(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += (byte & 0xC0) != 0x80 ? 1 : 0;
  return count;
}

}  // namespace

std::string checked_user_name(std::string_view typed) {
  typed = trimmed(typed);
  const auto refusal = [&](std::string_view fault) {
    return InputError("the user name \"{}\" {}", harmless_line(preview(typed, 60)), fault);
  };
  const auto too_long = [&] {
    return refusal(fmt::format("is longer than {} characters", longest_name));
  };
  if (typed.size() > longest_name * 16) throw too_long();
  if (!is_utf8(typed)) throw refusal("is not UTF-8 text");
  if (harmless_line(typed) != typed) throw refusal("holds a control character or a line break");
  std::string name = with_plain_spaces(composed(typed, UTF8PROC_STABLE));
  if (folded(name).empty()) throw InputError("a user name cannot be empty");
  if (characters_in(name) > longest_name) throw too_long();
  return name;
}

std::string user_name_key(std::string_view typed) {
  try {
    return folded(checked_user_name(typed));
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace grader
