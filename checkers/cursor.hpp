#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "checkers/checker.hpp"

namespace checkers {

inline bool is_space(int byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/// Whether the byte is ignored at the end of a line.
inline bool is_padding(int byte) {
  return byte == ' ' || byte == '\t' || byte == '\r';
}

/// A position in a Stream that hides where its pieces end.
class Cursor {
 public:
  static constexpr int end = -1;

  explicit Cursor(Stream& stream) : stream_(stream) {}

  /// The bytes from here that lie together in memory. Empty only at the end.
  std::string_view ahead() {
    if (piece_.empty() && !ended_) {
      piece_ = stream_.next();
      ended_ = piece_.empty();
      fetched_ += piece_.size();
    }
    return piece_;
  }

  /// The next byte, or `end`.
  int peek() { return ahead().empty() ? end : static_cast<unsigned char>(piece_.front()); }

  /// `count` is at most the size of ahead().
  void skip(std::size_t count = 1) { piece_.remove_prefix(count); }

  template <typename Predicate>
  void skip_while(Predicate matches) {
    while (peek() != end && matches(peek())) skip();
  }

  /// How many bytes lie before this position.
  std::int64_t offset() const { return static_cast<std::int64_t>(fetched_ - piece_.size()); }

  bool at_line_end() { return peek() == '\n' || peek() == end; }

  /// The bytes up to the next white space, but at most one more than a message shows.
  std::string take_word();

  /// Skips blank lines and the padding after them. True if nothing else is left.
  bool only_blank_lines_left();

 private:
  Stream& stream_;
  std::string_view piece_;
  std::size_t fetched_ = 0;
  bool ended_ = false;
};

/// A test's input, as words. Whatever is out of form throws BadTask.
class InputWords {
 public:
  explicit InputWords(Stream& input);

  /// Empty at the end.
  std::string word();
  std::int64_t integer(std::string_view name, std::int64_t low, std::int64_t high);
  void expect_end();

 private:
  Cursor cursor_;
};

}  // namespace checkers
