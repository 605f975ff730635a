#include "harness.hpp"

namespace checkers::testing {
namespace {

bool passes_with_prompts(const std::string& output, const std::string& answer,
                         const char* checker = "text") {
  return check(checker, {"", output, answer, {"ignore_prompts"}}).accepted;
}

TEST(Prompts, AreIgnoredOnlyWhenAsked) {
  for (const char* checker : {"text", "lines", "exact", "tokens"}) {
    EXPECT_TRUE(passes_with_prompts("Enter a number: 3\n", "3\n", checker)) << checker;
    EXPECT_FALSE(check(checker, {"", "Enter a number: 3\n", "3\n", {}}).accepted) << checker;
  }
}

TEST(Prompts, HaveManyForms) {
  for (const char* output :
       {"3\n", "Please type n: 3\n", "n=3", "> 3\n", "How many? 3\n", "a: b: 3\n", "Enter n:\n3\n",
        "Enter a number\n3\n", "Enter number 1: Enter number 2 (0-9): 3\n", "Введите число: 3\n",
        "Enter n: \r\n3\r\nAgain? "})
    EXPECT_TRUE(passes_with_prompts(output, "3\n")) << output;
}

TEST(Prompts, NeverMakeAListOfGuessesRight) {
  for (const char* checker : {"text", "tokens"}) {
    for (const char* output : {"1 2 3\n", "1\n2\n3\n", "Guess: 1 2 3\n", "Guess: 1\nGuess: 3\n",
                               "1: 2: 3\n", "Is it 1? Is it 2? 3\n", "Enter n: 13\n",
                               "Enter n: 3 4\n", "Enter 3: \n", "The sum is 3\n"})
      EXPECT_FALSE(passes_with_prompts(output, "3\n", checker)) << output;
  }
  EXPECT_FALSE(passes_with_prompts("NO YES\n", "YES\n"));
}

TEST(Prompts, OneOutputPassesAtMostOneOfTwoAnswersOfOneForm) {
  const std::vector<std::pair<std::string, std::string>> answers{
      {"YES\n", "NO\n"}, {"Even: 4\n", "Odd: 4\n"}, {"Prime:\n7\n", "Composite:\n7\n"}};
  const Lines pieces{
      "YES", "NO", "Even:", "Odd:", "Prime:", "Composite:", "4", "7", "Enter n:", "?", ":"};
  Dice dice(1);
  int passed = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string output;
    for (int left = 1 + dice.below(4); left > 0; --left)
      output += dice.one_of(pieces) + dice.one_of(" \n");
    for (const auto& [one, other] : answers) {
      const int count = passes_with_prompts(output, one) + passes_with_prompts(output, other);
      EXPECT_LE(count, 1) << output;
      passed += count;
    }
  }
  EXPECT_GT(passed, 100);
}

TEST(Prompts, AnAnswersLabelsAndIndentsStillCount) {
  EXPECT_TRUE(passes_with_prompts("Size? Total: 3\n", "Total: 3\n"));
  EXPECT_FALSE(passes_with_prompts("Size? Sum: 3\n", "Total: 3\n"));
  EXPECT_FALSE(passes_with_prompts("3\n", "Total: 3\n"));
  EXPECT_TRUE(passes_with_prompts("Height:  *\n***\n", " *\n***\n"));
  EXPECT_FALSE(passes_with_prompts("Height: *\n***\n", "  *\n***\n"));
}

TEST(Prompts, ThoseOfTheProgramThatWroteTheAnswerAreNotRequired) {
  EXPECT_TRUE(passes_with_prompts("n? 3\n", "Enter a number: 3\n"));
  EXPECT_TRUE(passes_with_prompts("3\n", "Enter a number: 3\n"));
  EXPECT_FALSE(passes_with_prompts("Enter a number: 4\n", "Enter a number: 3\n"));
}

TEST(Prompts, AMismatchIsPlacedInTheWholeOutput) {
  const Result result = check("tokens", {"", "a:\nb: 1 5\n", "1 2\n", {"ignore_prompts"}});
  ASSERT_TRUE(result.mismatch);
  EXPECT_EQ(result.mismatch.value_or(Mismatch{}).output, 8);
  EXPECT_EQ(result.mismatch.value_or(Mismatch{}).answer, 2);
}

}  // namespace
}  // namespace checkers::testing
