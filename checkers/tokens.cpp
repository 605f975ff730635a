#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <optional>

#include "checkers/built_in.hpp"
#include "checkers/cursor.hpp"
#include "checkers/message.hpp"
#include "checkers/number_scanner.hpp"

namespace checkers {
namespace {

struct TokenRules {
  bool case_sensitive = false;
  bool space_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;

  bool compares_numbers() const { return absolute_tolerance || relative_tolerance; }
};

void set_tolerance(std::optional<double>& tolerance, const std::string& flag,
                   std::string_view value) {
  if (tolerance) throw BadTask(text(flag, " sets a tolerance that is already set"));
  tolerance = number_in(value);
  if (!tolerance || *tolerance < 0) {
    throw BadTask(text(flag, " must be followed by a number that is not negative, such as 1e-6"));
  }
}

TokenRules rules_of(const std::vector<std::string>& flags) {
  TokenRules rules;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
    const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
    if (flag == "case_sensitive") {
      rules.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      rules.space_sensitive = true;
    } else if (absolute || relative) {
      const std::string value = ++index < flags.size() ? flags[index] : "";
      if (absolute) set_tolerance(rules.absolute_tolerance, flag, value);
      if (relative) set_tolerance(rules.relative_tolerance, flag, value);
    } else {
      throw BadTask(text("unknown flag ", in_quotes(flag),
                         "; the flags are case_sensitive, space_change_sensitive, ignore_prompts, "
                         "float_tolerance, float_absolute_tolerance and float_relative_tolerance"));
    }
  }
  return rules;
}

/// The answer or the output, a token at a time. Of a token it keeps the start and the value.
class TokenSource {
 public:
  TokenSource(Stream& stream, bool scans_numbers)
      : cursor_(stream), scans_numbers_(scans_numbers) {}

  int peek() { return cursor_.peek(); }
  std::int64_t offset() const { return cursor_.offset(); }
  std::int64_t line() const { return line_; }
  const std::string& start() const { return start_; }
  std::optional<double> number() const { return scanner_.value(); }

  void skip_one_space() {
    if (peek() == '\n') ++line_;
    cursor_.skip();
  }

  void begin_token() {
    while (is_space(peek())) skip_one_space();
    start_.clear();
    if (scans_numbers_) scanner_ = {};
  }

  /// The token's next bytes, valid until the next call. Empty once it has ended.
  std::string_view take_part() {
    const std::string_view ahead = cursor_.ahead();
    std::size_t size = 0;
    while (size < ahead.size() && !is_space(ahead[size])) ++size;
    const std::string_view part = ahead.substr(0, size);
    if (size == 0) return part;
    cursor_.skip(size);
    start_ += part.substr(0, shown_bytes + 1 - start_.size());
    if (scans_numbers_) scanner_.feed(part);
    return part;
  }

  void finish_token() {
    while (!take_part().empty()) {
    }
  }

 private:
  Cursor cursor_;
  bool scans_numbers_;
  std::int64_t line_ = 1;
  std::string start_;
  NumberScanner scanner_;
};

char folded(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character + 32) : character;
}

std::string describe_byte(int byte) {
  if (byte == Cursor::end) return "the end of the output";
  return in_quotes(std::string(1, static_cast<char>(byte)));
}

class TokenComparison {
 public:
  TokenComparison(const TokenRules& rules, Stream& answer, Stream& output)
      : rules_(rules),
        answer_(answer, rules.compares_numbers()),
        output_(output, rules.compares_numbers()) {}

  Result run() {
    for (number_ = 1;; ++number_) {
      if (rules_.space_sensitive && !skip_equal_spaces()) {
        return rejection_at(
            {output_.offset(), answer_.offset()},
            text("line ", output_.line(), ": the white space differs: expected ",
                 describe_byte(answer_.peek()), ", found ", describe_byte(output_.peek())));
      }
      answer_.begin_token();
      output_.begin_token();
      starts_ = {output_.offset(), answer_.offset()};
      if (answer_.peek() == Cursor::end && output_.peek() == Cursor::end) break;
      const std::optional<std::size_t> difference = first_difference();
      if (!difference) continue;
      answer_.finish_token();
      output_.finish_token();
      if (std::optional<Result> failure = judge_unequal(*difference)) return *failure;
    }
    return {true, count_of(number_ - 1, "right value"), {}};
  }

 private:
  bool skip_equal_spaces() {
    while (is_space(answer_.peek()) || is_space(output_.peek())) {
      if (answer_.peek() != output_.peek()) return false;
      answer_.skip_one_space();
      output_.skip_one_space();
    }
    return true;
  }

  /// Reads both tokens up to the offset at which they differ as text, if they do.
  std::optional<std::size_t> first_difference() {
    std::string_view expected;
    std::string_view found;
    for (std::size_t offset = 0;;) {
      if (expected.empty()) expected = answer_.take_part();
      if (found.empty()) found = output_.take_part();
      if (expected.empty() && found.empty()) return std::nullopt;
      const std::size_t common = std::min(expected.size(), found.size());
      if (common == 0) return offset;
      for (std::size_t index = 0; index < common; ++index) {
        if (expected[index] == found[index]) continue;
        if (rules_.case_sensitive || folded(expected[index]) != folded(found[index])) {
          return offset + index;
        }
      }
      offset += common;
      expected.remove_prefix(common);
      found.remove_prefix(common);
    }
  }

  std::optional<Result> judge_unequal(std::size_t offset) const {
    const std::optional<double> expected = answer_.number();
    if (!expected || output_.start().empty()) {
      const bool out_of_sight = offset >= shown_bytes;
      return wrong_token(out_of_sight ? text(" (they differ at character ", offset + 1, ")") : "");
    }
    const std::optional<double> found = output_.number();
    if (!found) return wrong_token(", which is not a number");
    const double error = std::abs(*found - *expected);
    if (rules_.absolute_tolerance && error <= *rules_.absolute_tolerance) return std::nullopt;
    if (rules_.relative_tolerance && error <= *rules_.relative_tolerance * std::abs(*expected)) {
      return std::nullopt;
    }
    std::array<char, 32> shown{};
    std::snprintf(shown.data(), shown.size(), "%.3g", error);
    return wrong_token(text(", which is off by ", shown.data()));
  }

  Result wrong_token(const std::string& remark) const {
    const auto described = [](const std::string& token) {
      return token.empty() ? describe_byte(Cursor::end) : in_quotes(token);
    };
    const auto shown = [](const std::string& token) {
      return token.empty() ? "nothing" : printable(token);
    };
    Marks marks;
    marks.wrong_case = WrongCase{number_, text("line ", output_.line()), shown(answer_.start()),
                                 shown(output_.start())};
    return rejection_at(starts_,
                        text("line ", output_.line(), ": expected ", described(answer_.start()),
                             ", found ", described(output_.start()), remark),
                        marks);
  }

  TokenRules rules_;
  TokenSource answer_;
  TokenSource output_;
  std::int64_t number_ = 0;
  Mismatch starts_;  ///< Of the tokens being compared.
};

}  // namespace

Result check_tokens(const Task& task) {
  if (task.answer == nullptr) throw BadTask("the token checker needs an answer to compare with");
  return TokenComparison(rules_of(task.flags), *task.answer, task.output).run();
}

void check_token_flags(const std::vector<std::string>& flags) {
  rules_of(flags);
}

}  // namespace checkers
