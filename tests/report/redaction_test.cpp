#include "app/submissions/redaction.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "examples.hpp"
#include "model/json.hpp"

namespace grader::testing {
namespace {

using app::redacted;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Redaction, FullFeedbackHidesNothing) {
  EXPECT_EQ(redacted(failed_report(), Feedback::full), failed_report());
}

TEST(Redaction, SamplesFeedbackKeepsEachVerdictAndTheSamplesData) {
  const std::string line = json_line(redacted(failed_report(), Feedback::samples));
  EXPECT_THAT(line, Not(HasSubstr("secret")));
  const auto tests = nlohmann::json::parse(line)["tests"];
  EXPECT_EQ(tests[0]["message"], "sample message");
  EXPECT_EQ(tests[1]["verdict"], "WA");
  EXPECT_EQ(tests[1]["cpu_ms"], 120);
}

TEST(Redaction, VerdictFeedbackKeepsTheVerdictAndScoreAlone) {
  const auto json = nlohmann::json(redacted(failed_report(), Feedback::verdict));
  EXPECT_EQ(json["verdict"], "WA");
  EXPECT_EQ(json["score"], 10);
  EXPECT_TRUE(json["tests"].empty() && json["groups"].empty() && json["counterexample"].is_null());
}

TEST(Redaction, TheCauseOfAJudgeErrorIsHiddenButNotThatOfACompileError) {
  const auto shown = [](Verdict verdict) {
    return json_line(
        redacted(report_of({.verdict = verdict, .message = "secret"}), Feedback::samples));
  };
  EXPECT_THAT(shown(Verdict::judge_error), Not(HasSubstr("secret")));
  EXPECT_THAT(shown(Verdict::compile_error), HasSubstr("secret"));
}

TEST(Redaction, EachReaderGetsAFaultOnceFromWhatTheyMaySee) {
  Report report = failed_report();
  report.diagnosis = {{"index", "hidden", "a.c", 9, "", Cause::Basis::hidden},
                      {"index", "sample", "a.c", 9, "", Cause::Basis::sample},
                      {"format", "source", "a.c", 4, "", Cause::Basis::source}};
  const auto shown = [&](Feedback feedback) {
    std::string messages;
    for (const Cause& cause : redacted(report, feedback).diagnosis) messages += cause.message + " ";
    return messages;
  };
  EXPECT_EQ(shown(Feedback::full), "hidden source ");
  EXPECT_EQ(shown(Feedback::samples), "sample source ");
  EXPECT_EQ(shown(Feedback::verdict), "source ");
}

TEST(Redaction, AHiddenTestGivesItsLineAndKindButNoValueOrRepair) {
  Report report = failed_report();
  report.diagnosis = {
      {"index", "index secret", "a.c", 9, "a[i]", Cause::Basis::hidden, "test secret"},
      {"repairable", "a small change", "a.c", 4, "", Cause::Basis::hidden, "test secret",
       "a wrong number", "secret"}};
  const std::vector<Cause> shown = redacted(report, Feedback::samples).diagnosis;
  ASSERT_EQ(shown.size(), 2);
  EXPECT_EQ(shown[0].line, 9);
  EXPECT_EQ(shown[0].message, "the program indexes outside an array");
  EXPECT_THAT(json_line(shown), Not(HasSubstr("secret")));
  EXPECT_TRUE(redacted(report, Feedback::verdict).diagnosis.empty());
}

TEST(Redaction, WithTheVerdictAloneTheOrderOfWarningsTellsNothingOfARun) {
  Report report = failed_report();
  report.diagnosis = {{"index", "hidden", "a.c", 9, "", Cause::Basis::hidden},
                      {"format", "source", "a.c", 4, "", Cause::Basis::source},
                      {"format", "source", "a.c", 9, "", Cause::Basis::source}};
  const std::vector<Cause> shown = redacted(report, Feedback::verdict).diagnosis;
  ASSERT_EQ(shown.size(), 2);
  EXPECT_EQ(shown[0].line, 4);
}

TEST(Redaction, ProgressTellsNoMoreThanTheReport) {
  const Progress step{Progress::Stage::testing, 2, 3, failed_grading().tests[1]};
  EXPECT_THAT(json_line(redacted(step, Feedback::full)), HasSubstr("secret"));
  EXPECT_THAT(json_line(redacted(step, Feedback::samples)), Not(HasSubstr("secret")));
  EXPECT_EQ(json_line(redacted(step, Feedback::verdict)), json_line(Progress{step.stage}));
}

}  // namespace
}  // namespace grader::testing
