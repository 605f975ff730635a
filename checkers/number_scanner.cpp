#include "checkers/number_scanner.hpp"

#include <algorithm>
#include <charconv>

#include "checkers/message.hpp"

namespace checkers {
namespace {

/// A point halfway between two doubles has at most 768 significant digits.
constexpr std::size_t kept_digits = 800;
/// Larger than any run of zeros in a file can make up for.
constexpr std::int64_t largest_exponent = 1'000'000'000'000'000;

}  // namespace

void NumberScanner::feed(std::string_view part) {
  for (const char character : part) {
    if (state_ == State::invalid) return;
    state_ = after(character);
  }
}

NumberScanner::State NumberScanner::after(char character) {
  const bool in_mantissa = state_ <= State::fraction;
  if (character >= '0' && character <= '9') {
    if (in_mantissa) {
      add_digit(character, state_ == State::fraction);
      return std::max(state_, State::whole);
    }
    exponent_ = std::min(exponent_ * 10 + (character - '0'), largest_exponent);
    return State::exponent;
  }
  if (character == '+' || character == '-') {
    if (state_ != State::start && state_ != State::exponent_start) return State::invalid;
    (in_mantissa ? negative_ : negative_exponent_) = character == '-';
    return in_mantissa ? State::whole : State::exponent_sign;
  }
  if (character == '.' && state_ <= State::whole) return State::fraction;
  if ((character == 'e' || character == 'E') && in_mantissa) return State::exponent_start;
  return State::invalid;
}

void NumberScanner::add_digit(char digit, bool in_fraction) {
  has_digits_ = true;
  if (in_fraction) --scale_;
  if (digits_.size() == kept_digits) {
    ++scale_;
    dropped_nonzero_ = dropped_nonzero_ || digit != '0';
  } else if (digit != '0' || !digits_.empty()) {
    digits_ += digit;
  }
}

std::optional<double> NumberScanner::value() const {
  const bool complete = state_ <= State::fraction || state_ == State::exponent;
  if (!complete || !has_digits_) return std::nullopt;
  if (digits_.empty()) return 0.0;

  const std::int64_t power = scale_ + (negative_exponent_ ? -exponent_ : exponent_);
  const std::string number = text(digits_, dropped_nonzero_ ? ".1e" : "e", power);
  double magnitude = 0;
  const auto parsed = std::from_chars(number.data(), number.data() + number.size(), magnitude);
  const bool at_least_one = power + static_cast<std::int64_t>(digits_.size()) > 0;
  if (parsed.ec != std::errc() && at_least_one) return std::nullopt;
  return negative_ ? -magnitude : magnitude;
}

std::optional<double> number_in(std::string_view text) {
  NumberScanner scanner;
  scanner.feed(text);
  return scanner.value();
}

}  // namespace checkers
