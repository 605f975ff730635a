#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace checkers {

/// Reads a decimal number of any length, such as `-1.5e3`, `.5` or `5.`, in bounded memory.
class NumberScanner {
 public:
  /// Takes the next part of the text.
  void feed(std::string_view part);
  /// Nothing if the text is not a number, or is too large for a double.
  std::optional<double> value() const;

 private:
  enum class State { start, whole, fraction, exponent_start, exponent_sign, exponent, invalid };

  State after(char character);
  void add_digit(char digit, bool in_fraction);

  State state_ = State::start;
  bool negative_ = false;
  bool has_digits_ = false;
  bool dropped_nonzero_ = false;
  bool negative_exponent_ = false;
  std::string digits_;      ///< The leading significant ones.
  std::int64_t scale_ = 0;  ///< The power of ten of the last of `digits_`, before the exponent.
  std::int64_t exponent_ = 0;
};

/// The value of `text` if all of it is one number, as a NumberScanner reads it.
std::optional<double> number_in(std::string_view text);

}  // namespace checkers
