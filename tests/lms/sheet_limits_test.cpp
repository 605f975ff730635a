#include <gmock/gmock.h>

#include "lms/grade_sheet.hpp"
#include "lms/submission_sheet.hpp"
#include "lms/team_list.hpp"
#include "support/refusal.hpp"

namespace grader::lms {
namespace {

std::string times_over(std::string_view piece, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += piece;
  return text;
}

std::vector<std::string> refusals_of_readers(const std::string& sheet) {
  const ClassWork download{.senders = {{.name = "Ada", .id = "1"}}, .platform = "Canvas"};
  return {testing::refusal_of([&] { read_class_list(sheet, "a.csv"); }),
          testing::refusal_of([&] { fill_grade_sheet(sheet, "a.csv", {}); }),
          testing::refusal_of([&] { SubmissionSheet(sheet, "a.csv", download).note(); }),
          testing::refusal_of([&] { read_team_list(sheet); })};
}

TEST(SheetLimits, EveryReaderRefusesTooManyColumnsOrRows) {
  const std::string headings = "Student,ID,Section,Team";
  EXPECT_THAT(refusals_of_readers(headings + times_over(",x", 1997) + "\nAda,1\n"),
              ::testing::Each(::testing::EndsWith("2001 columns, and the limit is 2000")));
  EXPECT_THAT(refusals_of_readers(headings + times_over("\na", 20'001)),
              ::testing::Each(::testing::EndsWith("20001 rows, and the limit is 20000")));
}

TEST(SheetLimits, EmptyColumnsAndTheLinesOfOneCellDoNotCount) {
  const std::string padding(16'383, ',');
  EXPECT_EQ(read_class_list("name" + padding + "\nAda" + padding, "a.csv").people.size(), 1);
  const std::string essay = times_over("a,\n", 21'000);
  EXPECT_EQ(read_class_list("name;essay\nAda;\"" + essay + "\"\n", "a.csv").people.size(), 1);
}

}  // namespace
}  // namespace grader::lms
