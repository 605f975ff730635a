#include "judge/check/difference.hpp"

#include <random>

#include <fcntl.h>
#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/unicode.hpp"
#include "judge/check/checking.hpp"

namespace grader::testing {
namespace {

std::optional<Difference> difference_of(const std::string& output, const std::string& answer,
                                        const std::string& checker = "text") {
  const TempFolder folder;
  write_file(folder / "out", output);
  write_file(folder / "ans", answer);
  const Fd printed = Fd::open(folder / "out", O_RDONLY);
  const auto at =
      check_in_process({.built_in = checker}, {folder / "ans", folder / "ans"}, printed).mismatch;
  if (!at) return std::nullopt;
  return difference_between(printed, Fd::open(folder / "ans", O_RDONLY), *at);
}

TEST(Differences, AreToldInABeginnersWords) {
  const std::vector<std::array<std::string, 3>> cases{
      {"1  2\n", "1 2\n", "only the spacing differs"},
      {"*\n***\n", " *\n***\n", "only the spacing differs"},
      {"1 2\n", "1\n2\n", "only the line breaks differ"},
      {"12\n", "1 2\n", "only the spacing differs"},
      {"Enter n: 3\n", "3\n", "right, but with a prompt before it"},
      {"n:3\n", "3\n", "right, but with a prompt before it"},
      {"The sum is 3\n", "3\n", "right, but with other text before it"},
      {"1\n2\n", "1\n2\n3\n", "one line too few"},
      {"1\n2", "1\n2\n3\n4\n", "2 lines too few"},
      {"1\n2\n3\n", "1\n2\n", "one line too many"},
      {"3 apples\n", "3\n", "right, but with more after it"},
      {"1 2\n", "1 2 3\n", "right so far, but it stops too early"},
      {"", "3\n", "no answer was printed"},
      {"yes\n", "Yes\n", "only capital and small letters differ"},
      {"Hello\n", "Hello!\n", "only the punctuation differs"},
      {"3.0\n", "3\n", "the right value, but written in another way"},
      {"2 1\n", "1 2\n", "the right values, but in another order"},
      // None of these is nearly right.
      {"13\n", "3\n", "line 1 is not as expected"},
      {"3\n", "31\n", "line 1 is not as expected"},
      {"1 2 3\n", "3\n", "line 1 is not as expected"},
      {"The sum is 13\n", "3\n", "line 1 is not as expected"},
      {"15\n", "1.5\n", "line 1 is not as expected"},
      {"10000000000000000\n", "10000000000000001\n", "line 1 is not as expected"},
      {"1\n5\n", "1\n2\n", "line 2 is not as expected"}};
  for (const auto& [output, answer, summary] : cases)
    EXPECT_EQ(difference_of(output, answer).value_or(Difference{}).summary, summary) << output;
}

TEST(Differences, AreMarkedWhereTheCheckerMindsThem) {
  const auto found = difference_of("YES   1\n7\n", "yes\n1\n8\n", "tokens").value_or(Difference{});
  EXPECT_EQ(found.printed, (Excerpt{1, "YES   1\n", "7", "\n"}));
  EXPECT_EQ(found.expected, (Excerpt{1, "yes\n1\n", "8", "\n"}));
}

TEST(Differences, AreFoundFarIntoALongLineOfALongOutput) {
  const std::string start = std::string(100'000, '\n') + std::string(100'000, 'a');
  const auto found = difference_of(start + "X tail\n", start + "Y tail\n").value_or(Difference{});
  EXPECT_EQ(found.summary, "line 100001 is not as expected");
  EXPECT_EQ(found.printed.marked, "X");
  EXPECT_EQ(found.expected.marked, "Y");
  EXPECT_EQ(found.printed.first_line, 100'001);
  EXPECT_LT(found.printed.before.size(), 200);
}

TEST(Differences, OfAnyBytesAreHarmlessAndMarkSomethingThatDiffers) {
  std::mt19937 random(1);
  const auto text = [&] {
    std::string bytes;
    for (auto left = random() % 8; left > 0; --left)
      bytes += "ab1 \n\r\t:\x1b\xc3\xa9"[random() % 11];
    return bytes;
  };
  for (int round = 0; round < 300; ++round) {
    const std::string common = text();
    const std::string output = common + text();
    const std::string answer = common + text();
    for (const char* checker : {"text", "exact", "lines", "tokens"}) {
      const auto found = difference_of(output, answer, checker);
      if (!found) continue;
      for (const std::string& part :
           {found->printed.before, found->printed.marked, found->printed.after})
        EXPECT_EQ(harmless(part), part);
      EXPECT_NE(found->printed.marked, found->expected.marked)
          << harmless(output) << '|' << harmless(answer);
    }
  }
}

}  // namespace
}  // namespace grader::testing
