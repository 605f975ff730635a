#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>

/// Reads standard input for a validator, and forgives nothing: no stray blank, CR, plus sign or
/// leading zero. The first fault ends the program with its place and the exit code 43.
class StrictInput {
 public:
  /// An integer of at most 18 digits.
  long long integer(const char* name, long long low, long long high) {
    const int start = column_;
    const bool negative = next_ == '-';
    if (negative) advance();
    const bool starts_with_zero = next_ == '0';
    long long value = 0;
    int digits = 0;
    for (; next_ >= '0' && next_ <= '9' && digits < 18; advance(), ++digits) {
      value = value * 10 + (next_ - '0');
    }
    if (negative) value = -value;
    const bool canonical = digits > 0 && !(starts_with_zero && (digits > 1 || negative));
    if (!canonical || value < low || value > high) {
      std::fprintf(stderr, "line %d, column %d: %s must be a plain integer from %lld to %lld\n",
                   line_, start, name, low, high);
      std::exit(invalid);
    }
    return value;
  }

  char one_of(const char* allowed) {
    const int found = next_;
    if (found <= 0 || std::strchr(allowed, found) == nullptr) fail("one of ", allowed);
    advance();
    return static_cast<char>(found);
  }

  void space() { expect(' ', "a space"); }
  void line_end() { expect('\n', "the end of the line"); }

  /// The exit code for a valid input, provided that nothing is left of it.
  [[nodiscard]] int finish() const {
    if (next_ != EOF) fail("the end of the input");
    return valid;
  }

 private:
  static constexpr int valid = 42;
  static constexpr int invalid = 43;

  void advance() {
    line_ += next_ == '\n' ? 1 : 0;
    column_ = next_ == '\n' ? 1 : column_ + 1;
    next_ = std::getchar();
  }

  void expect(char character, const char* name) {
    if (next_ != character) fail(name);
    advance();
  }

  [[noreturn]] void fail(const char* expected, const char* detail = "") const {
    std::fprintf(stderr, "line %d, column %d: expected %s%s, found ", line_, column_, expected,
                 detail);
    if (next_ == EOF || next_ == '\n') {
      std::fprintf(stderr, "the end of the %s\n", next_ == EOF ? "input" : "line");
    } else if (next_ >= ' ' && next_ <= '~') {
      std::fprintf(stderr, "\"%c\"\n", next_);
    } else {
      std::fprintf(stderr, "the byte 0x%02x\n", static_cast<unsigned>(next_));
    }
    std::exit(invalid);
  }

  int next_ = std::getchar();
  int line_ = 1;
  int column_ = 1;
};
