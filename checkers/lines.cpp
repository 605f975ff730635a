#include <cstdint>
#include <string>

#include "checkers/built_in.hpp"
#include "checkers/cursor.hpp"
#include "checkers/message.hpp"

namespace checkers {
namespace {

bool is_blank_in_line(int byte) {
  return byte != '\n' && is_space(byte);
}

bool is_in_word(Cursor& cursor) {
  return cursor.peek() != Cursor::end && !is_space(cursor.peek());
}

/// What a message calls the word that began with `start`, or what stands in place of one.
std::string word_in_message(const std::string& start, Cursor& cursor) {
  const std::string word = start + cursor.take_word();
  if (!word.empty()) return in_quotes(word);
  return cursor.peek() == Cursor::end ? "the end of the output" : "the end of the line";
}

}  // namespace

Result check_lines(const Task& task) {
  Cursor answer(*task.answer);
  Cursor output(task.output);
  for (std::int64_t line = 1; answer.peek() != Cursor::end || output.peek() != Cursor::end;) {
    answer.skip_while(is_blank_in_line);
    output.skip_while(is_blank_in_line);
    if (answer.at_line_end() && output.at_line_end()) {
      if (answer.peek() == '\n') answer.skip();
      if (output.peek() == '\n') output.skip();
      ++line;
      continue;
    }
    const Mismatch at{output.offset(), answer.offset()};
    std::string start;
    for (; is_in_word(answer) && answer.peek() == output.peek(); answer.skip(), output.skip()) {
      if (start.size() <= shown_bytes) start += static_cast<char>(answer.peek());
    }
    if (is_in_word(answer) || is_in_word(output)) {
      return rejection_at(at, text("line ", line, ": expected ", word_in_message(start, answer),
                                   ", but found ", word_in_message(start, output)));
    }
  }
  return {true, "", {}};
}

}  // namespace checkers
