#include "app/courses/filling.hpp"

#include "app/courses/placing.hpp"
#include "base/text.hpp"
#include "class_fixture.hpp"
#include "lms/sheet.hpp"

namespace grader::testing {
namespace {

/// Ada, Bo and Cy are the students.
struct Filling : ClassFixture {
  using Cells = std::vector<std::string>;

  Filling() { enroll("Name,Student ID\nAda King,11\nBo Li,12\nCy Diaz,13\n"); }

  /// The last cell of each student's row.
  Cells fill(const std::string& sheet, const std::string& path = "cs/w1") {
    result =
        app::fill_in_grades(teacher(), app::find_gradebook(teacher(), path), sheet, "s.csv", {});
    Cells cells;
    for (const lms::SheetRow& row : lms::parse_sheet(result.bytes, ',')) {
      if (row.number > 1 && row.cell(0) != "Points Possible") cells.push_back(row.cells.back());
    }
    return cells;
  }

  static std::string gradebook(const std::string& title = "w1") {
    return fmt::format(
        "Student,ID,Section,{} (1)\nPoints Possible,,,10\n"
        "\"King, Ada\",11,A,\n\"Li, Bo\",12,A,\n\"Diaz, Cy\",13,A,\n",
        title);
  }

  /// With participants numbered from `first`.
  static std::string worksheet(const Cells& statuses, int first = 1, bool anonymous = false) {
    const Cells names{"Ada King,", "Bo Li,", "Cy Diaz,"};
    std::string sheet =
        fmt::format("Identifier,{}Status,Maximum Grade,Grade\n", anonymous ? "" : "Full name,");
    for (std::size_t i = 0; i < statuses.size(); ++i) {
      sheet += fmt::format("Participant {},{}{},10.00,\n", first++, anonymous ? "" : names[i],
                           statuses[i]);
    }
    return sheet;
  }

  void grade_with(const Files& files, const std::string& sheet) {
    app::ClassHandin handin{{folder_of(files)}};
    handin.settings.sheet = sheet;
    app::submit_class_to(teacher(), event("cs/w1").id, handin);
    work();
  }

  std::string from_now(int hours) {
    return format_timestamp(clock.now() + std::chrono::hours(hours));
  }

  const std::string submitted = "Submitted for grading";
  const Files all_right{{"Ada King_1_assignsubmission_file/a.fake", "right"},
                        {"Bo Li_2_assignsubmission_file/a.fake", "right"},
                        {"Cy Diaz_3_assignsubmission_file/a.fake", "right"}};
  lms::FilledSheet result;
};

TEST_F(Filling, NoZeroGoesIntoTheFuture) {
  add_assignment(teacher(), "cs/w2",
                 {{"problems", "double=100"}, {"opens", from_now(1)}, {"due", from_now(3)}});
  EXPECT_THAT(fill(gradebook("w2"), "cs/w2"), ElementsAre("", "", ""));
  EXPECT_THAT(result.unmatched,
              ElementsAre(HasSubstr("Ada King, Bo Li, Cy Diaz: it is not open yet")));

  clock.advance(std::chrono::hours(2));
  grade({{"kingada_11_901_a.fake", "wrong"}}, "cs/w2");
  work();
  EXPECT_THAT(fill(gradebook("w2"), "cs/w2"), ElementsAre("4.00", "", ""));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("Bo Li, Cy Diaz: it is not due yet")));

  extend(teacher(), "cs/w2", "Cy Diaz", from_now(5));
  clock.advance(std::chrono::hours(2));
  EXPECT_THAT(fill(gradebook("w2"), "cs/w2"), ElementsAre("4.00", "0.00", ""));
}

TEST_F(Filling, WithNoDueTimeZerosWaitForADownload) {
  add_assignment(teacher(), "cs/w2", {{"problems", "double=100"}});
  EXPECT_THAT(fill(gradebook("w2"), "cs/w2"), ElementsAre("", "", ""));
  grade({{"kingada_11_901_a.fake", "right"}}, "cs/w2");
  work();
  EXPECT_THAT(fill(gradebook("w2"), "cs/w2"), ElementsAre("10.00", "0.00", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre());
}

TEST_F(Filling, WorkWithNoResultYetIsLeft) {
  grade({{"kingada_11_901_a.fake", "right"}});
  EXPECT_THAT(fill(gradebook()), ElementsAre("", "0.00", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("no result yet")));
}

TEST_F(Filling, ARowWhoseRubricIsNotAllMarkedIsLeft) {
  act(teacher(), "changeAssignment", {{"{assignment}", "cs/w1"}, {"rubric", "Style=60\nPlan=40"}});
  const auto mark = [&](const char* user, const char* item) {
    act(teacher(), "markItem",
        {{"{assignment}", "cs/w1"}, {"user", user}, {"item", item}, {"points", "20"}});
  };
  grade({{"kingada_11_901_a.fake", "right"}, {"libo_12_902_a.fake", "right"}});
  work();
  mark("Ada King", "Style");
  EXPECT_THAT(fill(gradebook()), ElementsAre("", "", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("its rubric is not all marked")));
  mark("Ada King", "Plan");
  mark("Cy Diaz", "Plan");
  EXPECT_THAT(fill(gradebook()), ElementsAre("7.00", "", ""));
}

TEST_F(Filling, NoZeroGoesOnWorkThatIsUnplacedOrNotGraded) {
  grade({{"kingada_11_901_a.fake", "right"},
         {"libo_12_902_a.fake", ""},
         {"eve_77_903_a.fake", "right"}});
  work();
  EXPECT_THAT(fill(gradebook()), ElementsAre("10.00", "", ""));
  app::drop_work(teacher(), event("cs/w1").id,
                 app::download_state(teacher(), event("cs/w1").id).unplaced.at(0).id);
  EXPECT_THAT(fill(gradebook()), ElementsAre("10.00", "", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("is not graded")));
  give_points(teacher(), "cs/w1", "Bo Li", "20", "empty file");
  EXPECT_THAT(fill(gradebook()), ElementsAre("10.00", "2.00", "0.00"));
}

TEST_F(Filling, ACanvasGroupIsFilledForEveryMemberOrForNone) {
  const Files files{{"teamred_11_901_a.fake", "right"}};
  grade(files);
  work();
  EXPECT_THAT(fill(gradebook()), ElementsAre("", "", ""));
  grade_with(
      files,
      "name,canvas_user_id,group_name\nAda King,11,Team Red\nBo Li,12,Team Red\nCy Diaz,13,Blue\n");
  EXPECT_THAT(fill(gradebook()), ElementsAre("10.00", "10.00", "0.00"));
  give_points(teacher(), "cs/w1", "Bo Li", "50", "did little");
  EXPECT_THAT(fill(gradebook()), ElementsAre("", "", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("the points differ within Team Red")));
}

TEST_F(Filling, LateAndDraftRowsWaitUntilTheDownloadIsGradedWithItsSheet) {
  const std::string sheet =
      worksheet({submitted, submitted + " - 5 secs late", "Draft (not submitted)"});
  grade(all_right);
  work();
  EXPECT_THAT(fill(sheet), ElementsAre("10.00", "", ""));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("with its sheet"), HasSubstr("5 secs late")));
  EXPECT_THAT(
      app::fill_in_grades(as_operator(), app::find_gradebook(teacher(), "cs"), sheet, "", {})
          .unmatched,
      Contains(HasSubstr("grader submit --class ZIP --to cs/w1 --sheet")));
  grade_with(all_right, sheet);
  EXPECT_THAT(fill(sheet), ElementsAre("10.00", "9.00", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre());
}

TEST_F(Filling, WorkThatOnlyTheSheetKnowsOfGetsNoZero) {
  EXPECT_THAT(fill(worksheet(
                  {submitted, "No submission - Extension granted until: Friday", "No submission"})),
              ElementsAre("", "", "0.00"));
  fill(
      "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
      "Teilnehmer/in1,Ada King,Abgegeben,,10,Ja,3. Mai 2020,-\n"
      "Teilnehmer/in2,Bo Li,Keine Abgabe,,10,Ja,-,4. Mai 2020\n");
  EXPECT_THAT(result.bytes, ::testing::AllOf(HasSubstr("Abgegeben,,"), HasSubstr("Abgabe,0.00,")));
}

TEST_F(Filling, AnonymousWorkIsFilledByItsNumberAndNeverByAName) {
  grade({{"Participant_11_assignsubmission_file/a.fake", "wrong"},
         {"Participant_12_assignsubmission_file/a.fake", "right"}});
  work();
  const std::string sheet = worksheet({submitted, submitted, "No submission"}, 11, true);
  EXPECT_THAT(fill(sheet, "cs"), ElementsAre("4.00", "10.00", "0.00"));
  EXPECT_THAT(result.unmatched, ElementsAre());
  EXPECT_THAT(fill(gradebook()), ElementsAre("", "", ""));
  EXPECT_THAT(result.unmatched, ElementsAre(HasSubstr("its work is anonymous")));
  extend(teacher(), "cs/w1", "Cy Diaz", from_now(5));
  EXPECT_THAT(fill(sheet), ElementsAre("4.00", "10.00", ""));
}

TEST_F(Filling, NextWeeksWorksheetIsMatchedByNameAndRefusedForThisWeek) {
  grade(all_right);
  add_assignment(teacher(), "cs/w2", {{"problems", "double=100"}, {"due", from_now(-1)}});
  grade({{"Bo Li_22_assignsubmission_file/a.fake", "wrong"}}, "cs/w2");
  work();
  const std::string sheet = worksheet({"No submission", submitted, "No submission"}, 21);
  EXPECT_THAT(fill(sheet, "cs/w2"), ElementsAre("0.00", "4.00", "0.00"));
  EXPECT_THAT(refusal_of([&] { fill(sheet); }), HasSubstr("another assignment's worksheet"));
}

}  // namespace
}  // namespace grader::testing
