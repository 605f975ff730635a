#include "app/courses/download_facts.hpp"
#include "app/courses/filling.hpp"
#include "app/courses/marking.hpp"
#include "app/courses/placing.hpp"
#include "app/review/scope.hpp"
#include "app/submissions/submissions.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "class_fixture.hpp"
#include "store/comments.hpp"

namespace grader::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

struct WhoseWork : ClassFixture {
  static constexpr const char* headings =
      "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n";
  static constexpr const char* group_headings =
      "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade\n";

  void enroll_four() {
    enroll(
        "Name,Student ID,Email\nAda King,1,ada@x.org\nBo Li,2,bo@x.org\n"
        "Sam Park,3,s1@x.org\nSam Park,4,s2@x.org\n");
  }

  lms::DownloadReport grade_with(const Files& files, const app::DownloadSettings& settings) {
    return app::submit_class_to(teacher(), event("cs/w1").id, {{folder_of(files)}, "", settings});
  }
  lms::DownloadReport with_sheet(const Files& files, const std::string& sheet) {
    return grade_with(files, {.sheet = sheet});
  }

  app::DownloadState state() { return app::download_state(teacher(), event("cs/w1").id); }
  app::DownloadFacts facts() { return app::download_facts(teacher(), state().assignment); }

  void place(std::int64_t id, const Typed& values) {
    act(teacher(), "placeWork", {{"{assignment}", "cs/w1"}, {"{id}", std::to_string(id)}}, values);
  }

  std::size_t submissions() { return list_submissions(database, {}).size(); }

  const Files moodle_groups{{"Team Red_1_assignsubmission_file/a.fake", "right"},
                            {"R&amp;D_2_assignsubmission_file/a.fake", "wrong"}};
  const std::string group_sheet =
      std::string(group_headings) +
      "Participant 7,Ada King,ada@x.org,Submitted for grading,R&D,,100\n"
      "Participant 8,Bo Li,bo@x.org,Submitted for grading,Team Red,,100\n"
      "Participant 9,Sam Park,s2@x.org,Submitted for grading,Team Red,,100\n"
      "Participant 10,Sam Park,s1@x.org,No submission,Team Green,,100\n";
  const Files canvas_group{{"teamred_1_901_a.fake", "right"}};
};

TEST_F(WhoseWork, AMoodleGroupWaitsUntilTheWorksheetNamesItsMembers) {
  enroll_four();
  EXPECT_THAT(grade(moodle_groups).submissions, IsEmpty());
  EXPECT_EQ(state().unplaced.at(1).reason, "Ada King has this id, but another name");
  EXPECT_NE(facts().doubt, "");

  with_sheet(moodle_groups, group_sheet);
  grade(moodle_groups);
  EXPECT_THAT(points(), ElementsAre("Ada King 40", "Bo Li 100", "Sam Park 0", "Sam Park 2 100"));
  EXPECT_THAT(state().unplaced, IsEmpty());
  EXPECT_EQ(submissions(), 3);
}

TEST_F(WhoseWork, ACorrectedSheetMovesAMemberToTheirOwnGroup) {
  enroll_four();
  with_sheet(moodle_groups, group_sheet);
  work();
  const auto report =
      with_sheet(moodle_groups, replaced(group_sheet, "bo@x.org,Submitted for grading,Team Red",
                                         "bo@x.org,Submitted for grading,R&D"));
  EXPECT_THAT(report.notes, Contains(HasSubstr("corrects Bo Li")));
  EXPECT_THAT(points(), ElementsAre("Ada King 40", "Bo Li 40", "Sam Park 0", "Sam Park 2 100"));
}

TEST_F(WhoseWork, AGroupIsStruckTogetherButWorkThatWasTakenBackIsNotPutBack) {
  enroll_four();
  with_sheet(moodle_groups, group_sheet);
  work();
  const auto id_of = [&](const std::string& user) {
    const auto entries = list_work(database, "double");
    return std::ranges::find(entries, user, &WorkEntry::user)->id;
  };
  const SubmissionId bos = id_of("Bo Li");
  const Typed mates{{"{id}", std::to_string(id_of("Sam Park 2"))}, {"all", "true"}};
  act(teacher(), "strike", mates);
  EXPECT_THAT(points(), ElementsAre("Ada King 40", "Bo Li 0", "Sam Park 0", "Sam Park 2 0"));
  act(teacher(), "strike", mates, {{"struck", "false"}});

  app::comment_on(teacher(), bos, "Good", {}, "");
  with_sheet(moodle_groups, replaced(group_sheet, "bo@x.org,Submitted for grading,Team Red",
                                     "bo@x.org,Submitted for grading,R&D"));
  const Typed own{{"{id}", std::to_string(id_of("Bo Li"))}, {"all", "true"}};
  act(teacher(), "strike", own, {{"struck", "false"}});
  EXPECT_TRUE(load_summary(database, bos).struck);
  EXPECT_THAT(points(), ElementsAre("Ada King 40", "Bo Li 40", "Sam Park 0", "Sam Park 2 100"));
}

TEST_F(WhoseWork, AGroupsMembersAreNotComparedWithEachOther) {
  enroll_four();
  with_sheet(moodle_groups, group_sheet);
  const auto entries = list_work(database, "double");
  const auto keys = app::author_keys(teacher(), entries);
  std::map<std::string, std::int64_t> by_user;
  for (std::size_t i = 0; i < keys.size(); ++i) by_user[entries[i].user] = keys[i];
  EXPECT_EQ(by_user.at("Bo Li"), by_user.at("Sam Park 2"));
  EXPECT_NE(by_user.at("Bo Li"), by_user.at("Ada King"));
}

TEST_F(WhoseWork, ACanvasGroupWaitsForItsRoster) {
  enroll_four();
  grade(canvas_group);
  with_sheet(canvas_group, "Student,ID,Section,w1 (5)\n\"King, Ada\",1,A,\n\"Li, Bo\",2,A,\n");
  EXPECT_THAT(state().unplaced.at(0).reason, HasSubstr("may be a group's"));
  EXPECT_EQ(submissions(), 0);

  with_sheet(canvas_group,
             "name,canvas_user_id,login_id,group_name\n\"King, Ada\",1,,Team Red\n"
             "\"Li, Bo\",2,,Team Blue\n\"Park, Sam\",4,,Team Red\n");
  EXPECT_THAT(points(), ElementsAre("Ada King 100", "Bo Li 0", "Sam Park 0", "Sam Park 2 100"));
  EXPECT_EQ(facts().doubt, "");
}

TEST_F(WhoseWork, AGroupThatATeacherNamesGetsItsLaterWorkTooAndMayHaveMoreMembers) {
  enroll_four();
  grade({{"teamred_1_900_a.fake", "wrong"}});
  place(1, {{"user", "Ada King"}, {"group", "Bo Li"}});
  EXPECT_THAT(app::mates_in(teacher(), event("cs/w1").id, 1), ElementsAre("Bo Li"));
  EXPECT_THAT(points(), ElementsAre("Ada King 40", "Bo Li 40", "Sam Park 0", "Sam Park 2 0"));
  grade(canvas_group);
  grade(canvas_group);
  EXPECT_THAT(points(), ElementsAre("Ada King 100", "Bo Li 100", "Sam Park 0", "Sam Park 2 0"));
  EXPECT_THAT(facts().doubt, HasSubstr("may be a group with more members"));

  place(1, {{"undo", "true"}});
  EXPECT_EQ(submissions(), 0);
  EXPECT_THAT(state().unplaced, SizeIs(2));
}

TEST_F(WhoseWork, TheWorksheetDecidesNamesakesDraftsAndLatenessAlsoAfterwards) {
  enroll_four();
  // By chance, the participants' numbers are the students' ids, but for the namesakes' order.
  const Files files{{"Ada King_1_assignsubmission_file/a.fake", "right"},
                    {"Bo Li_2_assignsubmission_file/a.fake", "right"},
                    {"Sam Park_3_assignsubmission_file/a.fake", "right"},
                    {"Sam Park_4_assignsubmission_file/a.fake", "wrong"}};
  grade(files);
  work();
  EXPECT_THAT(facts().unchecked, SizeIs(4));
  const std::string sams = std::string(headings) +
                           "Participant 3,Sam Park,s2@x.org,Submitted for grading,,100\n"
                           "Participant 4,Sam Park,s1@x.org,Submitted for grading,,100\n";
  EXPECT_EQ(
      app::fill_in_grades(teacher(), app::find_gradebook(teacher(), "cs"), sams, "s", {}).bytes,
      sams);
  with_sheet(files, std::string(headings) +
                        "Participant 1,Ada King,ada@x.org,Draft (not submitted),,100\n"
                        "Participant 2,Bo Li,bo@x.org,Submitted for grading - 1 day late,,100\n"
                        "Participant 3,Sam Park,s2@x.org,Submitted for grading – 5 secs late,,100\n"
                        "Participant 4,Sam Park,s1@x.org,Submitted for grading - Graded,,100\n");
  grade(files);
  EXPECT_THAT(points(), ElementsAre("Ada King 0", "Bo Li 80", "Sam Park 40", "Sam Park 2 90"));
  EXPECT_THAT(facts().unchecked, IsEmpty());

  place(state().others.at(0).id, {{"user", "Ada King"}});
  EXPECT_THAT(points(), Contains("Ada King 100"));
}

TEST_F(WhoseWork, ADraftFromAnEarlierDownloadStopsCountingOnceTheSheetComes) {
  enroll_four();
  grade({{"Bo Li_8_assignsubmission_file/a.fake", "right"}});
  with_sheet({{"Bo Li_8_assignsubmission_file/a.fake", "wrong"}},
             std::string(headings) + "Participant 8,Bo Li,bo@x.org,Submitted for grading,,100\n");
  EXPECT_THAT(points(), Contains("Bo Li 40"));
}

TEST_F(WhoseWork, AStatusInAnotherLanguageThatMayBeLateOrADraftWaits) {
  enroll_four();
  const auto report =
      with_sheet({{"Ada King_11_assignsubmission_file/a.fake", "right"},
                  {"Bo Li_12_assignsubmission_file/a.fake", "right"},
                  {"Sam Park_13_assignsubmission_file/a.fake", "right"}},
                 "ID;Name;E-Mail;Stand;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet\n"
                 "Teilnehmer/in11;Ada King;ada@x.org;Abgegeben;;100,00;Ja;-;-\n"
                 "Teilnehmer/in12;Bo Li;bo@x.org;Abgegeben - 2 Tage zu spät;;100,00;Ja;-;-\n"
                 "Teilnehmer/in13;Sam Park;s1@x.org;Entwurf (nicht abgegeben);;100,00;Ja;-;-\n");
  EXPECT_THAT(report.notes, Contains(HasSubstr("\"Abgegeben\" is taken to mean")));
  ASSERT_THAT(state().unplaced, SizeIs(2));
  place(state().unplaced[0].id, {{"at", "now"}});
  EXPECT_THAT(points(), ElementsAre("Ada King 100", "Bo Li 90", "Sam Park 0", "Sam Park 2 0"));
}

TEST_F(WhoseWork, WorkThatIsNewerThanTheSheetWaitsAndGetsNoZero) {
  enroll_four();
  const Files files{{"Bo Li_8_assignsubmission_file/a.fake", "right"}};
  const std::string old =
      std::string(headings) + "Participant 8,Bo Li,bo@x.org,No submission,,100\n";
  with_sheet(files, old);
  EXPECT_THAT(facts().unknown, ElementsAre(::testing::Key(person("Bo Li"))));
  with_sheet(files, replaced(old, "No submission", "Submitted for grading"));
  EXPECT_THAT(points(), Contains("Bo Li 100"));
}

TEST_F(WhoseWork, AnotherAssignmentsSheetIsRefused) {
  enroll_four();
  const Files files{{"Bo Li_31_assignsubmission_file/a.fake", "right"}};
  EXPECT_THAT(refusal_of([&] { with_sheet(files, group_sheet); }),
              HasSubstr("another assignment's"));
  EXPECT_THAT(refusal_of([&] { with_sheet(files, "Name\nBo Li\n"); }), HasSubstr("worksheet"));
  EXPECT_EQ(submissions(), 0);
}

TEST_F(WhoseWork, WorkThatIsMissingOrCannotBeGradedLeavesItsGradeUnknown) {
  enroll_four();
  const std::string sheet = std::string(headings) +
                            "Participant 7,Ada King,ada@x.org,Submitted for grading,,100\n"
                            "Participant 8,Bo Li,bo@x.org,Submitted for grading,,100\n"
                            "Participant 9,Sam Park,s1@x.org,Submitted for grading,,100\n";
  with_sheet({{"Ada King_7_assignsubmission_file/a.fake", "right"},
              {"Bo Li_8_assignsubmission_file/a.pdf", "%PDF"}},
             sheet);
  EXPECT_THAT(facts().unknown, SizeIs(2));

  with_sheet({{"Sam Park_9_assignsubmission_file/a.fake", "right"}}, sheet);
  ASSERT_THAT(facts().unknown, ElementsAre(::testing::Key(person("Bo Li"))));
  give_points(teacher(), "cs/w1", "Bo Li", "50", "On paper");
  EXPECT_THAT(facts().unknown, IsEmpty());
}

TEST_F(WhoseWork, AnonymousWorkMakesNoAccountAndGoesToItsAuthorOnceNamed) {
  enroll_four();
  const std::size_t accounts = list_users(database).size();
  const Files files{{"Participant_1_assignsubmission_file/a.fake", "right"},
                    {"Participant_2_assignsubmission_file/a.fake", "wrong"}};
  const auto first = grade(files).submissions;
  give_points(teacher(), "cs/w1", "Participant 2", "55", "Nearly");
  EXPECT_THAT(points("cs/w1"), ElementsAre("Ada King 0", "Bo Li 0", "Sam Park 0", "Sam Park 2 0",
                                           "Participant 1 100", "Participant 2 55"));
  EXPECT_THAT(list_users(database), SizeIs(accounts));
  EXPECT_FALSE(find_user(database, "Participant 1"));

  const auto named =
      with_sheet(files, std::string(headings) +
                            "Participant 1,Bo Li,bo@x.org,Submitted for grading,,100\n"
                            "Participant 2,Sam Park,s2@x.org,Submitted for grading,,100\n");
  grade(files);
  EXPECT_EQ(named.submissions, first);
  EXPECT_THAT(points("cs/w1"),
              ElementsAre("Ada King 0", "Bo Li 100", "Sam Park 0", "Sam Park 2 55"));
}

TEST_F(WhoseWork, AnonymousWorkKeepsItsRubricMarksUntilItsAuthorIsKnown) {
  enroll_four();
  act(teacher(), "changeAssignment", {{"{assignment}", "cs/w1"}, {"rubric", "Style=5"}});
  grade({{"anon_7hQkR_901_a.fake", "right"}, {"anon_8xYzQ_902_a.fake", "wrong"}});
  for (const char* user : {"Participant 7hQkR", "Participant 8xYzQ"}) {
    act(teacher(), "markItem", {{"{assignment}", "cs/w1"}, {"user", user}},
        {{"item", "Style"}, {"points", "3"}});
  }
  grade({{"kingada_1_901_a.fake", "right"}});
  EXPECT_THAT(points("cs/w1"), Contains("Ada King 103"));
  ASSERT_THAT(state().unplaced, SizeIs(1));
  place(state().unplaced.at(0).id, {{"user", "Bo Li"}});
  EXPECT_THAT(points("cs/w1"),
              ElementsAre("Ada King 103", "Bo Li 43", "Sam Park 0", "Sam Park 2 0"));
}

TEST_F(WhoseWork, CanvassAnonymousFilesAreOneProgramForEachId) {
  grade({{"anon_7hQkR_901_a.fake", "right"},
         {"anon_7hQkR_902_a-1.fake", "wrong"},
         {"LATE_anon_7hqkr_903_a.fake", "right"}});
  EXPECT_THAT(points("cs/w1"), ElementsAre("Participant 7hQkR 40", "Participant 7hqkr 90"));
  EXPECT_THAT(app::members_of(teacher(), course("cs")), SizeIs(1));

  enroll_four();
  grade({{"kingada_1_901_a.fake", "right"},
         {"kingada_1_902_a-1.fake", "wrong"},
         {"libo_LATE_2_903_a.fake", "right"}});
  EXPECT_THAT(points("cs/w1"),
              ElementsAre("Ada King 40", "Bo Li 90", "Sam Park 0", "Sam Park 2 0"));
  EXPECT_EQ(submissions(), 2);
}

TEST_F(WhoseWork, AnonymousWorkThatTheNamedDownloadLacksWaits) {
  enroll_four();
  grade({{"anon_7hQkR_901_a.fake", "right"}});
  grade({{"kingada_1_905_a.fake", "wrong"}});
  EXPECT_FALSE(facts().is_anonymous);
  EXPECT_THAT(state().unplaced, SizeIs(1));
}

TEST_F(WhoseWork, AnAssignmentWhoseAnonymousWorkIsDroppedCanBeRemoved) {
  grade({{"anon_7hQkR_901_a.fake", "right"}});
  place(1, {{"drop", "true"}});
  app::remove_assignment(teacher(), event("cs/w1").id);
  EXPECT_THROW(event("cs/w1"), NotFound);
}

TEST_F(WhoseWork, AnIdWithNoNameToCheckItByWaits) {
  enroll("Username,Student ID\nada,1\n");
  EXPECT_THAT(grade(moodle_groups).submissions, IsEmpty());
}

TEST_F(WhoseWork, ASheetTakesBackAGroupThatWasTakenForAStudent) {
  grade(canvas_group);
  with_sheet(canvas_group, "Student,ID,Section,w1 (5)\n\"King, Ada\",1,A,\n");
  EXPECT_EQ(submissions(), 0);
}

TEST_F(WhoseWork, BlackboardLoginsWithAnUnderscoreAreKeptWhole) {
  enroll("Username\nlia_ng\nm_oz\noz\ntom_ng\n");
  grade({{"Week_1_m_oz_attempt_2020-03-01-09-00-00_a.fake", "right"},
         {"Week_1_lia_ng_attempt_2020-03-01-10-00-00_a.fake", "right"},
         {"Week_1_tom_ng_attempt_2020-03-01-11-00-00_a.fake", "wrong"}});
  EXPECT_THAT(points(), ElementsAre("lia_ng 100", "m_oz 100", "oz 0", "tom_ng 40"));
}

TEST_F(WhoseWork, ALoneBlackboardEntryThatFitsTwoLoginsWaitsForItsReceipt) {
  enroll("Username\nm_oz\noz\n");
  Files files{{"W_m_oz_attempt_2020-03-01-09-00-00_a.fake", "right"}};
  EXPECT_THAT(grade(files).submissions, IsEmpty());
  files["W_m_oz_attempt_2020-03-01-09-00-00.txt"] = "Name: Mia Oz (m_oz)\n";
  grade(files);
  EXPECT_THAT(points(), ElementsAre("m_oz 100", "oz 0"));
}

TEST_F(WhoseWork, ARightAttemptOnTimeCountsBesideALateOneAndTriesBindAttempts) {
  act(teacher(), "changeAssignment",
      {{"{assignment}", "cs/w1"}, {"due", "2020-03-01T12:00Z"}, {"tries", "2"}},
      {{"late_penalty", "none"}});
  enroll("Username\nada\nbo\n");
  grade({{"W_ada_attempt_2020-02-20-09-00-00_a.fake", "right"},
         {"W_ada_attempt_2020-03-05-09-00-00_a.fake", "right"},
         {"W_bo_attempt_2020-02-20-09-00-00_a.fake", "wrong"},
         {"W_bo_attempt_2020-02-21-09-00-00_a.fake", "wrong"},
         {"W_bo_attempt_2020-02-22-09-00-00_a.fake", "right"}});
  EXPECT_THAT(points(), ElementsAre("ada 100", "bo 40"));
}

TEST_F(WhoseWork, FilesThatCanvasRenamedHaveTheStudentsNames) {
  enroll_four();
  grade({{"kingada_1_901_calc-0b9e6c1e-53f1-4a3b-9d55-7a1c2b3d4e5f.fake", "right"},
         {"libo_2_902_calc-1-1.fake", "right"},
         {"parksam_3_903_calc-1.fake", "right"}});
  ASSERT_THAT(state().reports, SizeIs(3));
  for (const Report& report : state().reports) EXPECT_EQ(report.filename, "calc.fake");
}

TEST_F(WhoseWork, AWrongPlacingIsUndoneAndItsIdIsForgotten) {
  enroll_four();
  add_assignment(teacher(), "cs/w2", {{"problems", "double=100"}});
  add_assignment(teacher(), "cs/w3", {{"problems", "double=100"}});
  const Files files{{"eve_77_901_a.fake", "right"}};
  grade(files);
  EXPECT_EQ(app::find_work(teacher(), event("cs/w1").id, 1).work.program.files.at(0).bytes,
            "right");
  place(1, {{"user", "Ada King"}});
  EXPECT_THAT(grade(files, "cs/w2").submissions, SizeIs(1));
  work();

  EXPECT_THROW(place(1, {{"undo", "true"}, {"dry_run", "true"}}), actions::Unconfirmed);
  EXPECT_THAT(points("cs/w1"), Contains("Ada King 100"));
  place(1, {{"undo", "true"}});
  grade(files);
  EXPECT_THAT(points("cs/w1"), Contains("Ada King 0"));
  EXPECT_THAT(grade(files, "cs/w3").submissions, IsEmpty());

  place(1, {{"user", "Bo Li"}});
  EXPECT_THAT(points("cs/w1"),
              ElementsAre("Ada King 0", "Bo Li 100", "Sam Park 0", "Sam Park 2 0"));
}

TEST_F(WhoseWork, AMatchByNameThatIsUndoneIsNotMadeAgain) {
  enroll("Name\nAda King\n");
  grade({{"Ada King_9_assignsubmission_file/a.fake", "wrong"}});
  place(1, {{"undo", "true"}});
  grade({{"Ada King_9_assignsubmission_file/a.fake", "right"}});
  EXPECT_EQ(submissions(), 0);
}

TEST_F(WhoseWork, ADropIsUndoneAndCommentsOutliveIt) {
  enroll_four();
  const Files files{{"kingada_1_901_a.fake", "right"}};
  const SubmissionId id = grade(files).submissions.at(0);
  work();
  act(teacher(), "addComment", {{"{id}", std::to_string(id)}, {"text", "Neat."}});
  place(1, {{"drop", "true"}});
  grade(files);
  EXPECT_THAT(points(), Contains("Ada King 0"));
  place(1, {{"undo", "true"}});
  place(1, {{"user", "Bo Li"}});
  EXPECT_THAT(points(), ElementsAre("Ada King 0", "Bo Li 100", "Sam Park 0", "Sam Park 2 0"));
  EXPECT_THAT(list_comments(database, id), SizeIs(1));
}

TEST_F(WhoseWork, StruckWorkStaysStruckWhenItIsPlacedAgain) {
  enroll_four();
  app::strike(teacher(), grade({{"kingada_1_901_a.fake", "right"}}).submissions, true);
  place(1, {{"undo", "true"}});
  place(1, {{"user", "Ada King"}});
  EXPECT_THAT(points(), Contains("Ada King 0"));
}

TEST_F(WhoseWork, WorkForTheWrongProblemIsMoved) {
  fs::copy(config.own_problems() / "double", config.own_problems() / "twice",
           fs::copy_options::recursive);
  act(as_operator(), "changeAssignment",
      {{"{assignment}", "cs/w1"}, {"problems", "double=100 twice=10"}});
  const Files files{{"ada/main.fake", "right"}};
  grade(files);
  place(1, {{"problem", "double"}});
  EXPECT_THAT(points(), ElementsAre("ada 100"));
  place(1, {{"problem", "twice"}});
  grade(files);
  EXPECT_THAT(points(), ElementsAre("ada 10"));
}

TEST_F(WhoseWork, ALaterTimeReplacesTheFirstAndStays) {
  const Files files{{"kingada_1_901_a.fake", "right"}};
  const auto first = grade(files).submissions;
  EXPECT_THAT(points(), ElementsAre("kingada 100"));
  const auto corrected = grade_with(files, {.at = due + std::chrono::minutes(30)});
  EXPECT_EQ(corrected.submissions, first);
  EXPECT_THAT(corrected.notes, Contains(HasSubstr("from 100 points to 90")));
  EXPECT_THAT(grade(files).notes, Not(Contains(HasSubstr("corrects"))));
  EXPECT_THAT(points(), ElementsAre("kingada 90"));
  grade_with(files, {.at = due});
  EXPECT_THAT(points(), ElementsAre("kingada 100"));
}

TEST_F(WhoseWork, ACopyWithATimeFromFormat2IsCorrectedToo) {
  enroll_four();
  Program stored = program("right");
  stored.name = stored.files.at(0).name = "a.fake";
  Digest digest;
  digest.add("1").add("double").add("").add(stored.language).add(format_instant(due));
  digest.add("a.fake").add("right");
  const app::Solution solution{stored, person("Ada King"), due, digest.hex()};
  const auto first =
      app::submit(teacher(), {.problem = "double", .solutions = {solution}, .to = event("cs/w1")});
  EXPECT_EQ(grade_with({{"kingada_1_901_a.fake", "right"}}, {.at = clock.now()}).submissions,
            first);
  EXPECT_THAT(points(), Contains("Ada King 90"));
}

TEST_F(WhoseWork, ARemovedStudentKeepsTheirWorkWhenTheDownloadComesAgain) {
  enroll_four();
  with_sheet(moodle_groups, group_sheet);
  app::remove_member(teacher(), course("cs"), person("Bo Li"));
  with_sheet(moodle_groups, group_sheet);
  app::set_member(teacher(), course("cs"), person("Bo Li"), CourseRole::student);
  EXPECT_THAT(points(), Contains("Bo Li 100"));
}

}  // namespace
}  // namespace grader::testing
