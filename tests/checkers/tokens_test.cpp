#include <cmath>
#include <cstdlib>
#include <optional>

#include <regex.h>

#include "base/text.hpp"
#include "checkers/number_scanner.hpp"
#include "harness.hpp"

namespace checkers::testing {
namespace {

Result compare(const std::string& answer, const std::string& output,
               const std::string& flags = "") {
  return check("tokens", {"", output, answer, grader::words_of(flags)});
}

std::optional<double> naive_number(const std::string& token) {
  static regex_t grammar;
  static const int error = regcomp(
      &grammar, "^[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?$", REG_EXTENDED | REG_NOSUB);
  if (error != 0 || regexec(&grammar, token.c_str(), 0, nullptr, 0) != 0) return std::nullopt;
  const double value = std::strtod(token.c_str(), nullptr);
  return std::isinf(value) ? std::nullopt : std::optional(value);
}

struct NaiveRules {
  bool exact_case = false;
  bool exact_space = false;
  bool absolute = false;  ///< Of 0.5.
  bool relative = false;  ///< Of 0.1.

  std::string flags() const {
    return std::string(exact_case ? "case_sensitive " : "") +
           (exact_space ? "space_change_sensitive " : "") +
           (absolute ? "float_absolute_tolerance 0.5 " : "") +
           (relative ? "float_relative_tolerance 1e-1" : "");
  }

  bool same_token(const std::string& expected, const std::string& found) const {
    const std::optional<double> value = naive_number(expected);
    if (value && (absolute || relative)) {
      const double error = std::abs(naive_number(found).value_or(NAN) - *value);
      return (absolute && error <= 0.5) || (relative && error <= 0.1 * std::abs(*value));
    }
    return exact_case ? expected == found : grader::lowercase(expected) == grader::lowercase(found);
  }

  /// The text with each token as one "T".
  static std::string spacing(const std::string& text) {
    std::string shape;
    for (const char character : text) {
      const char kind = std::isspace(character) != 0 ? character : 'T';
      if (kind != 'T' || !shape.ends_with('T')) shape += kind;
    }
    return shape;
  }

  bool accepts(const std::string& answer, const std::string& output) const {
    if (exact_space && spacing(answer) != spacing(output)) return false;
    return std::ranges::equal(grader::words_of(answer), grader::words_of(output),
                              [&](const auto& a, const auto& b) { return same_token(a, b); });
  }
};

std::string random_tokens(Dice& dice) {
  std::string text = dice.one_of({"", "", " "});
  for (int count = 1 + dice.below(4); count > 0; --count) {
    text +=
        dice.one_of({"Yes", "no", "12", "-3.25", ".5", "7.", "1e3", "0", "100.125", "nan", "e"});
    text += dice.one_of({" ", " ", "\n", "\r\n", "\t "});
  }
  return text;
}

TEST(Tokens, AgreesWithANaiveCheckerUnderEveryFlag) {
  Dice dice(7);
  int accepted = 0;
  for (int round = 0; round < 8000; ++round) {
    const NaiveRules rules{dice.one_in(2), dice.one_in(4), dice.one_in(2), dice.one_in(2)};
    const std::string answer = random_tokens(dice);
    const std::string output = with_one_edit(answer, "0159.eE+-yYN \n", dice);
    const Result result = compare(answer, output, rules.flags());
    ASSERT_EQ(result.accepted, rules.accepts(answer, output))
        << answer << "|" << output << "|" << rules.flags() << "|" << result.message;
    accepted += result.accepted ? 1 : 0;
  }
  EXPECT_GT(accepted, 1000);
  EXPECT_LT(accepted, 7000);
}

TEST(Tokens, AnyBytesMatchThemselvesAndNotWithOneMoreToken) {
  Dice dice(8);
  for (int round = 0; round < 1000; ++round) {
    std::string bytes(dice.below(60), ' ');
    for (char& byte : bytes) byte = static_cast<char>(dice.below(256));
    const std::string flags =
        NaiveRules{dice.one_in(2), dice.one_in(2), dice.one_in(2), dice.one_in(2)}.flags();
    ASSERT_TRUE(compare(bytes, bytes, flags).accepted);
    ASSERT_FALSE(compare(bytes, bytes + " 0", flags).accepted);
    ASSERT_FALSE(compare(bytes + " 0", bytes, flags).accepted);
  }
}

TEST(Tokens, NumbersAreReadAsStrtodReadsThem) {
  Dice dice(9);
  for (int round = 0; round < 20000; ++round) {
    std::string token;
    for (int count = 1 + dice.below(7); count > 0; --count) {
      token.append(dice.one_in(40) ? 900 : 1, dice.one_of("00123459.e-+"));
    }
    NumberScanner scanner;
    scanner.feed(token);
    ASSERT_EQ(scanner.value(), naive_number(token)) << token;
  }
}

TEST(Tokens, WhatIsNotANumberIsNeverWithinATolerance) {
  for (const char* output : {"nan", "-nan", "inf", "1e999", "0x1.8p0", "1,5", "1.5f", "."}) {
    EXPECT_FALSE(compare("1.5", output, "float_tolerance 1e300").accepted) << output;
  }
}

TEST(Tokens, WithoutAToleranceNumbersAreText) {
  EXPECT_FALSE(compare("1", "1.0").accepted);
  EXPECT_TRUE(compare("1", "1.0", "float_tolerance 0").accepted);
  EXPECT_TRUE(compare("1", "1." + std::string(100'000, '0'), "float_tolerance 0").accepted);
}

TEST(Tokens, SaysWhereAndWhat) {
  const Result result = compare("1 2\n3\n", "1\n2\n4\n");
  EXPECT_EQ(result.message, R"(line 3: expected "3", found "4")");
  EXPECT_EQ(result.marks.wrong_case, (WrongCase{3, "line 3", "3", "4"}));
  EXPECT_EQ(compare("a b", "a").message, R"(line 1: expected "b", found the end of the output)");
  EXPECT_EQ(compare("1.5", "1.75", "float_tolerance 0.01").message,
            R"(line 1: expected "1.5", found "1.75", which is off by 0.25)");
  EXPECT_EQ(compare("a\n", "a \n", "space_change_sensitive").message,
            R"(line 1: the white space differs: expected "\n", found " ")");
  const std::string stem(99, 'a');
  EXPECT_TRUE(compare(stem + "b", stem + "c").message.ends_with("differ at character 100)"));
}

TEST(Tokens, ShowsAnyScriptAsTextAndSpellsOutWhatIsInvisible) {
  EXPECT_EQ(compare("你好", "привет").message, R"(line 1: expected "你好", found "привет")");
  EXPECT_TRUE(compare("a", "a\u00a0").message.ends_with(R"(found "a\xc2\xa0")"));
  EXPECT_TRUE(compare("a", "\xe4\xbd").message.ends_with(R"(found "\xe4\xbd")"));
  EXPECT_TRUE(compare("a", "好好好好好好好好好好好好好好好").message.ends_with(R"(好...")"));
}

TEST(Tokens, RefusesBadFlags) {
  for (const char* flags : {"ignore_case", "float_tolerance", "float_tolerance x",
                            "float_tolerance -1", "float_tolerance 1 float_relative_tolerance 1"}) {
    EXPECT_THROW(find_checker("tokens")->check_flags(grader::words_of(flags)), BadTask) << flags;
  }
  EXPECT_THROW(find_checker("pooks")->check_flags({"case_sensitive"}), BadTask);
}

}  // namespace
}  // namespace checkers::testing
