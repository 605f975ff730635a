#include "base/text.hpp"

#include <gmock/gmock.h>

#include "examples.hpp"
#include "report/facts.hpp"
#include "report/problem_text.hpp"
#include "report/render.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(ReportText, GivesTheVerdictGroupsUsageAndFirstFailure) {
  const std::string text = report_text(failed_report(), {});
  EXPECT_THAT(text, HasSubstr("Wrong answer (WA)  10 / 100"));
  EXPECT_THAT(text, HasSubstr("any     0 / 90  ✗·  0 passed, 1 failed, 1 skipped"));
  EXPECT_THAT(text, HasSubstr("120 ms  of 2.0 s, on secret-name"));
  EXPECT_THAT(text, HasSubstr("3.0 MiB  of 1 GiB, on sample-1"));
  EXPECT_THAT(text, HasSubstr("First failure: WA on secret-name\n  secret message"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(ReportText, ThePictureReadsWithoutColour) {
  EXPECT_EQ(marks_text(board_evidence().marks, "", {}),
            "       9 10\n"
            "  1998 K * . x\n"
            "  1999 * ? ! K\n"
            "  2000 . . . .\n"
            "  K knight    ? uncovered    (rows 1998–2000, columns 9–12 of 2000 × 2000)\n"
            "  ##################|##    33 knights: 3 over the limit of 30\n"
            "  Case 3 (N = 3): expected 2, found 3\n");
}

TEST(ReportText, AWrongCaseThatTheMessageNamesIsNotRepeated) {
  const checkers::Marks marks{.wrong_case = board_evidence().marks.wrong_case};
  EXPECT_EQ(marks_text(marks, "case 3 (N = 3): expected 2, found 3", {}), "");
}

TEST(ReportText, AWrongTokenIsNamedOnceAndKeepsItsRemark) {
  const checkers::Marks marks{.wrong_case = checkers::WrongCase{3, "line 2", "Yes", "yes"}};
  const std::string message = R"(line 2: expected "Yes", found "yes")";
  EXPECT_EQ(marks_text(marks, message, {}), "");
  EXPECT_THAT(marks_text(marks, "", {}), HasSubstr("Line 2: expected Yes"));
  EXPECT_EQ(message_above(message, Evidence{.marks = marks}), "");
  EXPECT_NE(message_above(message + " (mind the case)", Evidence{.marks = marks}), "");
}

TEST(ReportText, AnAcceptedReportShowsItsBoardAndMargin) {
  Grading grading = failed_grading();
  grading.verdict = Verdict::accepted;
  grading.tests.resize(1);
  grading.tests[0].evidence = {.marks = {board_evidence().marks.board, {{"knights", 16, 17}}}};
  const std::string text = report_text(report_of(grading), {});
  EXPECT_THAT(text, HasSubstr("1998 K * . x"));
  EXPECT_THAT(text, HasSubstr("16 knights: 1 under the limit of 17"));
}

TEST(ReportText, FitsOneScreenHoweverMuchTheProgramWrote) {
  std::string flood;
  for (int line = 0; line < 100; ++line) flood += std::string(150, 'x') + " 漢字\n";
  Grading failed = failed_grading();
  failed.tests[1].message = flood;
  failed.tests[1].evidence = {flood, flood, flood, board_evidence().marks};
  failed.tests.resize(500, failed.tests[2]);
  const Grading broken{.verdict = Verdict::compile_error, .compile_log = flood};
  for (const Grading& grading : {failed, broken}) {
    const std::string text = report_text(report_of(grading), {.colour = true, .width = 80});
    EXPECT_LE(split(text, '\n').size(), 42) << text;
    for (const std::string_view line : split(text, '\n'))
      EXPECT_LE(display_width(line), 80) << line;
  }
}

TEST(ReportText, CodeThatDoesNotCompileHasNoGroupsToShow) {
  Report report = failed_report();
  EXPECT_THAT(report_text(report, {}), HasSubstr("0 / 90"));
  report.grading->verdict = Verdict::compile_error;
  report.grading->tests.clear();
  EXPECT_THAT(report_text(report, {}), Not(HasSubstr("0 / 90")));
}

TEST(ReportText, SaysWhenAResultIsStaleLateOrRejudged) {
  Report report = failed_report();
  report.stale = report.late = true;
  report.history = {{Verdict::accepted, 100, report.submitted_at}};
  const std::string text = report_text(report, {});
  EXPECT_THAT(text, HasSubstr("Stale:"));
  EXPECT_THAT(text, HasSubstr("Late:"));
  EXPECT_THAT(text, HasSubstr("Rejudged once: the result before was AC with 100, on 2026-03-01"));
}

TEST(ReportText, ACounterexampleIsNotDrawnTwice) {
  Report report = failed_report();
  EXPECT_THAT(explanations_text(report, {}), HasSubstr("secret smallest\n  Input    Output\n  11"));
  report.counterexample = {.message = "secret message", .evidence = board_evidence()};
  EXPECT_EQ(explanations_text(report, {}), "\nSmallest failing input: secret input (as above)\n");
  report.counterexample.reset();
  EXPECT_EQ(explanations_text(report, {}), "");
}

TEST(ProblemText, SpellsOutOnlyWholeCommands) {
  Problem problem;
  problem.samples.emplace_back().note = R"($1 \le a \pmod m \rightarrow b\cdot2$ costs \$5)";
  EXPECT_THAT(problem_text(problem, {}), HasSubstr(R"(1 ≤ a \pmod m \rightarrow b·2 costs $5)"));
}

TEST(Style, ANearlyFullScoreDoesNotReadAsFull) {
  EXPECT_EQ(format_score(100), "100");
  EXPECT_EQ(format_score(99.999), "99.99");
  EXPECT_EQ(format_score(12.5), "12.5");
  EXPECT_EQ(format_score(0), "0");
}

TEST(Table, AlignsWideLettersAndColouredCells) {
  const std::string red = painted("7", Colour::red, true);
  EXPECT_EQ(
      table_text({{"Name"}, {"Score", Align::right}}, {{"李明华", red}, {"Zoë", "100"}}, false),
      "Name    Score\n李明华      " + red + "\nZoë       100\n");
}

TEST(ReportText, AJudgeErrorIsBlamedOnTheJudgeAndNotOnChangedTests) {
  const std::string text =
      report_text({.status = Status::done, .stale = true, .grading = Grading{}}, {});
  EXPECT_THAT(text, ::testing::HasSubstr("the judge's fault"));
  EXPECT_THAT(text, ::testing::Not(::testing::HasSubstr("Stale")));
}

}  // namespace
}  // namespace grader::testing
