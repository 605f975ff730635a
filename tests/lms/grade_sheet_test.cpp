#include "lms/grade_sheet.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "support/refusal.hpp"

namespace grader::lms {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr PersonId adas_id{1};
constexpr PersonId bos_id{2};

AssignmentGrades loops(double adas_points = 7.5, double bos_points = 0) {
  return {"w1",
          "Loops",
          10,
          {{.key = adas_id, .user = "ada", .full_name = "Ada King", .lms_id = "11"},
           {.key = bos_id, .user = "bo", .full_name = "Bo Li", .email = "bo@x.org"}},
          {{adas_id, {adas_points}}, {bos_id, {bos_points}}}};
}

FilledSheet filled(const std::string& sheet, const FillOptions& options = {}) {
  return fill_grade_sheet(sheet, "sheet.csv", {loops()}, options);
}

/// Expects the cells marked @1 and @2 to get the grades, and no other byte to change.
void expect_filled(const std::string& sheet, const std::string& ada, const std::string& bo,
                   const FillOptions& options = {}) {
  const FilledSheet result = filled(replaced(replaced(sheet, "@1", ""), "@2", ""), options);
  EXPECT_EQ(result.bytes, replaced(replaced(sheet, "@1", ada), "@2", bo));
  EXPECT_THAT(result.unmatched, ElementsAre());
}

const std::string canvas_sheet =
    "Student,ID,SIS Login ID,Section,Other (8),Loops (9),Final Score\n"
    "    Points Possible,,,,5.00,10.00,(read only)\n"
    "\"King, Ada\",11,,A,3,@1,60\n"
    "\"Li, B.\",12,bo,A,,@2,";

TEST(GradeSheet, FillsMoodlesWorksheetInAnyLanguage) {
  expect_filled(
      "\xEF\xBB\xBFIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\"\r\n"
      "\"Participant 11\",\"Ada King\",,\"One,\r\ntwo \"\"lines\"\"\",@1,10.00\r\n\r\n"
      "\"Participant 99\", Bo Li ,BO@x.org,,@2,10.00\r\n",
      "7.50", "0.00");
  expect_filled(
      "ID,Vollst\xE4ndiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,\xC4nderbar,Abgabe,Am\n"
      "Teilnehmer/in11,Ada King,ada@x.org,Abgegeben,@1,\"10,00\",Ja,-,-\n"
      "Teilnehmer/in99,Bo Li,bo@x.org,Abgegeben,@2,\"10,00\",Ja,-,-\n",
      "\"7,50\"", "\"0,00\"");
}

TEST(GradeSheet, FillsCanvassGradebookOfALargeClass) {
  std::string headings;
  std::string most;
  std::string points;
  // Canvas adds six columns of totals for each group of assignments.
  for (int column = 0; column < 70; ++column) {
    headings += fmt::format(",Other {0} ({0}00)", column + 1);
    most += ",100.00";
    points += ",87.50";
  }
  std::string sheet = fmt::format(
      "Student,ID,SIS Login ID,Section,Loops (9){0}\n    Points Possible,,,,10.00{1}\n"
      "\"King, Ada\",11,,A,@1{2}\n\"Li, B.\",12,bo,A,{2}\n",
      headings, most, points);
  for (int id = 100; id < 3100; ++id)
    sheet += fmt::format("Student {0},{0},s{0},A,{1}\n", id, points);
  ASSERT_GT(std::ssize(sheet), mib);
  EXPECT_THAT(filled(replaced(sheet, "@1", "")).bytes.substr(0, 4000),
              HasSubstr("11,,A,7.50,87.50"));
}

TEST(GradeSheet, FillsCanvassGradebookWhateverItsDelimiter) {
  expect_filled(canvas_sheet, "7.50", "0.00");
  expect_filled(
      "sep=;\r" + replaced(replaced(replaced(canvas_sheet, ",", ";"), "; ", ", "), "\n", "\r"),
      "7.50", "0.00");
}

TEST(GradeSheet, FindsColumnsThatASpreadsheetHasMovedOrReformatted) {
  expect_filled("Loops (9),Section,ID,Student\n@1,A,11.0,Ada\n@2,A,12.0,Bo Li\n", "7.50", "0.00");
  expect_filled(
      "Maximum Grade,Grade,Identifier,Email,Full name\n10,@1,Participant 11,,Ada "
      "King\n10,@2,Participant 9,bo@x.org\n",
      "7.50", "0.00");
}

TEST(GradeSheet, KeepsUtf16) {
  const auto wide = [](const std::string& ada, const std::string& bo) {
    std::string bytes = "\xFF\xFE";
    for (const char c : replaced(replaced(canvas_sheet, "@1", ada), "@2", bo)) {
      // U+2C2C is two commas to whoever reads bytes.
      bytes += c == '3' ? std::string(",,") : std::string{c, '\0'};
    }
    return bytes;
  };
  EXPECT_EQ(filled(wide("", "")).bytes, wide("7.50", "0.00"));
}

TEST(GradeSheet, KeepsEveryEncodingThatItCanWriteBack) {
  const std::string text = replaced(canvas_sheet, "Other", "Übung");
  for (const std::string encoding : {"UTF-16BE", "UTF-32LE", "UTF-32BE", "UTF-8", "macintosh"}) {
    const auto saved = [&](const std::string& ada, const std::string& bo) {
      const std::string mark = encoding.starts_with("UTF") ? "\uFEFF" : "";
      return from_utf8(mark + replaced(replaced(text, "@1", ada), "@2", bo), encoding).value();
    };
    FillOptions options;
    if (encoding == "macintosh") options.encoding = encoding;
    EXPECT_EQ(filled(saved("", ""), options).bytes, saved("7.50", "0.00")) << encoding;
  }
  FillOptions wrong;
  wrong.encoding = "UTF-8";
  EXPECT_THAT([&] { filled(from_utf8(replaced(text, "@", ""), "macintosh").value(), wrong); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("not all of it is in UTF-8")));
}

TEST(GradeSheet, NamesWhatDoesNotMatchAndLeavesIt) {
  const std::string sheet =
      "Student,ID,Section,Loops (9)\n\"King, Ada\",77,A,4\n\"Li, Bo\",12,A,EX\n";
  const FilledSheet result = filled(sheet);
  EXPECT_EQ(result.bytes, sheet);
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("Row 2, Ada King (77), was left"),
                                            "The student ada has no row."));
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("no maximum"), HasSubstr("by the name alone"),
                                        HasSubstr("excused")));
}

std::string without_marks(const std::string& sheet) {
  return replaced(replaced(sheet, "@1", ""), "@2", "");
}

TEST(GradeSheet, ScalesToTheColumnsMaximumHoweverItIsWritten) {
  const auto out_of = [](const std::string& maximum) {
    return replaced(canvas_sheet, "10.00", maximum);
  };
  expect_filled(out_of("100"), "75.00", "0.00");
  expect_filled(out_of("\"1,000.00\""), "750.00", "0.00");
  expect_filled(out_of("\"1.000,00\""), "\"750,00\"", "\"0,00\"");
  expect_filled(out_of("\"1\u202f000,00\""), "\"750,00\"", "\"0,00\"");
  EXPECT_THAT(filled(without_marks(out_of("100"))).notes,
              Contains(HasSubstr("out of 10 here and out of 100 in the sheet")));
  EXPECT_THAT(testing::refusal_of([&] { filled(out_of("\"1,000\"")); }), HasSubstr("thousands"));
  EXPECT_THAT(testing::refusal_of([&] { filled(out_of("ten")); }), HasSubstr("is no number"));
  expect_filled(out_of(""), "7.50", "0.00");
  EXPECT_THAT(testing::refusal_of([&] { filled(out_of(""), {.must_scale = true}); }),
              HasSubstr("states no maximum"));
}

TEST(GradeSheet, AWorksheetsRowsMustAgreeOnTheMaximum) {
  const std::string sheet =
      "Identifier,Full name,Email,Grade,Maximum Grade\n"
      "Participant 11,Ada King,,@1,@3\nParticipant 12,Bo Li,bo@x.org,@2,100\n";
  expect_filled(replaced(sheet, "@3", ""), "75.00", "0.00");
  EXPECT_THAT(testing::refusal_of([&] { filled(replaced(sheet, "@3", "10")); }),
              HasSubstr("row 3 has another maximum"));
}

TEST(GradeSheet, PointsShortOfFullAreNotWrittenAsFull) {
  EXPECT_EQ(fill_grade_sheet(without_marks(canvas_sheet), "sheet.csv", {loops(9.999, 10)}).bytes,
            replaced(replaced(canvas_sheet, "@1", "9.99"), "@2", "10.00"));
}

TEST(GradeSheet, AZeroNeverReplacesAGrade) {
  const FilledSheet result = filled(replaced(replaced(canvas_sheet, "@1", "9"), "@2", "8"));
  EXPECT_EQ(result.bytes, replaced(replaced(canvas_sheet, "@1", "7.50"), "@2", "8"));
  EXPECT_THAT(result.notes, Contains("ada had 9 for w1, and now has 7.50."));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("for bo: a zero would replace")));
}

TEST(GradeSheet, TextInACellStaysAndIsNamed) {
  const std::string sheet = replaced(replaced(canvas_sheet, "@1", "see@me"), "@2", "N/A @");
  const FilledSheet result = filled(sheet);
  EXPECT_EQ(result.bytes, sheet);
  EXPECT_EQ(result.students, 0);
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("holds \"N/A @\""), HasSubstr("\"see@me\"")));
}

TEST(GradeSheet, WhatMoodleWouldIgnoreIsListed) {
  const std::string sheet =
      "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
      "Participant 11,Ada King,,10,Yes\nParticipant 12,Bo Li,,10,No\n";
  const FilledSheet result = fill_grade_sheet(sheet, "sheet.csv", {loops(11, 5)});
  EXPECT_EQ(result.bytes, sheet);
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("locked"), HasSubstr("to the maximum")));
}

TEST(GradeSheet, FillsCanvassSplitNames) {
  expect_filled(
      "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,w1 (9)\n"
      "    Points "
      "Possible,,,,,,10.00\nKing,Ada,11,S1,,A,@1\nLi,Bo,12,S2,bo,A,@2\nStudent,Test,13,,f0,A,\n",
      "7.50", "0.00");
}

TEST(GradeSheet, TakesOnlyAColumnThatIsSurelyTheAssignments) {
  const auto is_taken = [](const std::string& title, const std::string& heading) {
    AssignmentGrades assignment = loops();
    assignment.title = title;
    try {
      const std::string sheet = fmt::format("Student,ID,Section,{} (9)\nAda King,11,A,\n", heading);
      return fill_grade_sheet(sheet, "sheet.csv", {assignment}).students == 1;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("choose one of: " + heading));
      return false;
    }
  };
  EXPECT_TRUE(is_taken("Lab 1.2", "lab 1.2"));
  EXPECT_TRUE(is_taken("Loops", "W 1"));
  EXPECT_FALSE(is_taken("Lab 1.2", "Lab 12"));
  EXPECT_FALSE(is_taken("C lab", "C++ lab"));
  EXPECT_FALSE(is_taken("Loops", "Midterm exam"));
}

TEST(GradeSheet, AColumnThatTwoAssignmentsClaimGoesToNeither) {
  std::vector assignments{loops(), loops(), loops()};
  assignments[1].name = "w2";
  assignments[2].name = assignments[2].title = "other";
  const FilledSheet result =
      fill_grade_sheet(without_marks(canvas_sheet), "sheet.csv", assignments);
  EXPECT_THAT(result.bytes, HasSubstr("11,,A,3.75,,60"));
  EXPECT_THAT(result.unmatched,
              ElementsAre(HasSubstr("w1 has no column"), HasSubstr("w2 has no column")));
}

TEST(GradeSheet, RefusesToGuessTheColumn) {
  const std::string sheet = replaced(canvas_sheet, "Loops", "Homework");
  EXPECT_THAT(testing::refusal_of([&] { filled(sheet); }),
              HasSubstr("one of: Other (8), Homework (9)"));
  expect_filled(sheet, "7.50", "0.00", {{.column = "homework"}});
  for (const char* column : {"ID", "Section", "Final Score"}) {
    EXPECT_THAT(testing::refusal_of([&] { filled(sheet, {{.column = column}}); }),
                HasSubstr("is not for grades"));
  }
  EXPECT_THAT(testing::refusal_of([] { filled("name,grade\nada,\n"); }),
              HasSubstr("it is neither"));
}

TEST(GradeSheet, AnIdThatIsEqualByChanceTakesNobodysGrade) {
  AssignmentGrades assignment = loops();
  assignment.students[0].email = "ada@x.org";
  const auto filled_for = [&](const std::string& name) {
    const std::string sheet = fmt::format(
        "Identifier,Full name,Email address,Grade,Maximum Grade\nParticipant 11,{},new@x.org,,10\n",
        name);
    return fill_grade_sheet(sheet, "sheet.csv", {assignment});
  };
  for (const char* name : {"Cy Young", "Ada Byron"}) {
    const FilledSheet stranger = filled_for(name);
    EXPECT_EQ(stranger.students, 0);
    EXPECT_THAT(stranger.unmatched, Contains(HasSubstr("(11), was left as it is")));
  }
}

}  // namespace
}  // namespace grader::lms
