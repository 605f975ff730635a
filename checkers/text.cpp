#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "checkers/built_in.hpp"
#include "checkers/cursor.hpp"
#include "checkers/message.hpp"

namespace checkers {
namespace {

/// How far two texts agree.
struct CommonText {
  std::int64_t line = 1;
  std::string tail;  ///< The end of what agrees in that line.

  void add(std::string_view bytes) {
    line += std::count(bytes.begin(), bytes.end(), '\n');
    if (const std::size_t last = bytes.rfind('\n'); last != std::string_view::npos) {
      tail.clear();
      bytes.remove_prefix(last + 1);
    }
    tail += bytes.substr(bytes.size() - std::min(bytes.size(), shown_bytes));
    tail.erase(0, tail.size() - std::min(tail.size(), shown_bytes));
  }

  /// Short enough to leave the difference in view, and cut between characters.
  std::string context() const {
    if (tail.size() <= shown_bytes / 2) return tail;
    std::size_t start = tail.size() - shown_bytes / 2;
    while (start < tail.size() && (tail[start] & 0xC0) == 0x80) ++start;
    return "..." + tail.substr(start);
  }
};

void skip_common_text(Cursor& answer, Cursor& output, CommonText& common) {
  while (answer.peek() != Cursor::end && answer.peek() == output.peek()) {
    const std::string_view one = answer.ahead();
    const std::string_view other = output.ahead();
    const auto size = static_cast<std::size_t>(
        std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin());
    common.add(one.substr(0, size));
    answer.skip(size);
    output.skip(size);
  }
}

/// The start of what is left of a line.
struct RestOfLine {
  std::string start;
  bool is_blank = true;
  bool is_last = false;  ///< No line break follows.

  /// A blank rest is read with its line break.
  explicit RestOfLine(Cursor& cursor) {
    for (; !cursor.at_line_end() && (is_blank || start.size() <= shown_bytes); cursor.skip()) {
      is_blank = is_blank && is_space(cursor.peek());
      if (start.size() <= shown_bytes) start += static_cast<char>(cursor.peek());
    }
    is_last = cursor.peek() == Cursor::end;
    if (cursor.peek() == '\n') cursor.skip();
  }

  std::string shown_after(const std::string& context) const {
    if (!(context + start).empty()) return in_quotes(context + start);
    return is_last ? "the end of the output" : "an empty line";
  }
};

Result compare_text(const Task& task, bool exactly) {
  Cursor answer(*task.answer);
  Cursor output(task.output);
  for (CommonText common;; common.add("\n")) {
    skip_common_text(answer, output, common);
    if (answer.peek() == Cursor::end && output.peek() == Cursor::end) return {true, "", {}};
    const Mismatch at{output.offset(), answer.offset()};
    const RestOfLine expected(answer);
    const RestOfLine found(output);
    if (!exactly && expected.is_blank && found.is_blank) continue;
    const std::string context = common.context();
    if (!context.empty() && expected.start.empty() && found.start.empty()) {
      return rejection_at(at, text("line ", common.line, ": expected ",
                                   expected.is_last ? "no" : "a", " line break at its end"));
    }
    return rejection_at(at, text("line ", common.line, ": expected ", expected.shown_after(context),
                                 ", but found ", found.shown_after(context)));
  }
}

}  // namespace

Result check_exact(const Task& task) {
  return compare_text(task, true);
}

Result check_text(const Task& task) {
  return compare_text(task, false);
}

}  // namespace checkers
