#include "checkers/cursor.hpp"

#include <charconv>

#include "checkers/message.hpp"

namespace checkers {

std::string Cursor::take_word() {
  std::string word;
  for (; peek() != end && !is_space(peek()) && word.size() <= shown_bytes; skip()) {
    word += static_cast<char>(peek());
  }
  return word;
}

bool Cursor::only_blank_lines_left() {
  skip_while([](int byte) { return is_padding(byte) || byte == '\n'; });
  return peek() == end;
}

InputWords::InputWords(Stream& input) : cursor_(input) {
  // An input typed for `grader check` may start with an editor's byte order mark.
  if (cursor_.peek() != 0xEF) return;
  for (const int byte : {0xEF, 0xBB, 0xBF}) {
    if (cursor_.peek() != byte) throw BadTask("the input is not ASCII text");
    cursor_.skip();
  }
}

std::string InputWords::word() {
  cursor_.skip_while(is_space);
  return cursor_.take_word();
}

std::int64_t InputWords::integer(std::string_view name, std::int64_t low, std::int64_t high) {
  const std::string digits = word();
  if (digits.empty()) throw BadTask(text("the input ends where ", name, " should be"));
  std::int64_t value = 0;
  const char* const last = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), last, value);
  if (error != std::errc() || stop != last || digits.size() > shown_bytes || value < low ||
      value > high) {
    throw BadTask(text("the input has ", in_quotes(digits), " for ", name,
                       ", which must be an integer from ", low, " to ", high));
  }
  return value;
}

void InputWords::expect_end() {
  const std::string extra = word();
  if (!extra.empty()) throw BadTask(text("the input has ", in_quotes(extra), " after its end"));
}

}  // namespace checkers
