#include "app/courses/downloads/student_reports.hpp"
#include "app/courses/filling.hpp"
#include "app/courses/sections.hpp"
#include "app/courses/teams/teams.hpp"
#include "app/review/similar.hpp"
#include "app/submissions/submissions.hpp"
#include "class_fixture.hpp"
#include "classroom.hpp"
#include "packages/zip/reader.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::IsEmpty;

/// "cs/one" takes pairs of ada, bob and cy, and is due in a day.
struct Pairs : ::testing::Test, Classroom {
  Pairs() {
    app::set_member(as("tess"), course("cs"), find_or_add_user(database, "cy"),
                    CourseRole::student);
    change({{"team_size", "2"}, {"due", in(24h)}});
  }

  std::string in(Duration span) {
    return format_timestamp(clock.now() + std::chrono::floor<std::chrono::seconds>(span));
  }

  actions::Json step(const std::string& user, const std::string& action,
                     const std::string& other = "") {
    return act(as(user), action, {{"{assignment}", "cs/one"}, {"user", other}}).value;
  }

  std::string refusal(const std::string& user, const std::string& action,
                      const std::string& other = "") {
    return refusal_of([&] { step(user, action, other); });
  }

  actions::Json team(const std::string& users) {
    return act(as("tess"), "setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", users}})
        .value["teams"];
  }

  std::vector<std::string> falls(const std::string& action, Typed values) {
    std::vector<std::string> lines;
    try {
      act(as_operator(), action, std::move(values), {{"dry_run", "true"}});
    } catch (const actions::Unconfirmed& dry_run) {
      std::ranges::transform(dry_run.preview.falls, std::back_inserter(lines), actions::fall_text);
    }
    return lines;
  }
};

TEST_F(Pairs, AnInvitationSharesNothingUntilItIsAccepted) {
  const SubmissionId adas = hand_in("ada", "right");
  work();
  step("ada", "invitePartner", "bob");
  step("ada", "invitePartner", "cy");
  EXPECT_EQ(points_of("bob"), 0);
  EXPECT_THROW(app::source_of(as("bob"), adas), NotFound);
  EXPECT_THAT(refusal("ada", "acceptInvitation", "bob"), HasSubstr("no such invitation"));

  for (int click = 0; click < 2; ++click) {
    EXPECT_EQ(step("bob", "acceptInvitation", "ada").dump(),
              R"({"invitations":[],"teams":[["ada","bob"]]})");
  }
  EXPECT_EQ(points_of("bob"), 10);
  EXPECT_NO_THROW(app::source_of(as("bob"), adas));
  EXPECT_THAT(refusal("cy", "acceptInvitation", "ada"), HasSubstr("no such invitation"));
  EXPECT_THAT(refusal("ada", "invitePartner", "cy"), HasSubstr("is full"));
  EXPECT_THAT(refusal("cy", "invitePartner", "bob"), HasSubstr("in a team already"));
}

TEST_F(Pairs, AnInvitationCanBeDeclinedOrTakenBack) {
  for (const auto& [user, other] : {std::pair{"bob", "ada"}, {"ada", "bob"}}) {
    step("ada", "invitePartner", "bob");
    EXPECT_THAT(step(user, "dropInvitation", other)["invitations"], IsEmpty());
    EXPECT_THAT(refusal("bob", "acceptInvitation", "ada"), HasSubstr("no such invitation"));
  }
}

TEST_F(Pairs, StudentsCannotPoolTriesOrJoinAfterTheirOwnDueTime) {
  step("ada", "invitePartner", "bob");
  step("ada", "invitePartner", "cy");
  hand_in("ada", "right");
  hand_in("bob", "wrong");
  EXPECT_THAT(refusal("bob", "acceptInvitation", "ada"), HasSubstr("both of you have handed in"));
  extend(as("tess"), "cs/one", "ada", in(96h));
  clock.advance(25h);
  EXPECT_THAT(refusal("cy", "acceptInvitation", "ada"), HasSubstr("has passed for cy"));
}

TEST_F(Pairs, AStudentLeavesOnlyBeforeThereIsWorkAndStaffSeeWhoFalls) {
  team("ada\nbob");
  EXPECT_THAT(step("bob", "leaveAssignmentTeam")["teams"], IsEmpty());
  team("ada\nbob");
  hand_in("ada", "right");
  hand_in("bob", "wrong");
  work();
  EXPECT_THAT(refusal("ada", "leaveAssignmentTeam"), HasSubstr("ask a teacher"));
  EXPECT_THAT(falls("setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", "ada\ncy"}}),
              ElementsAre("bob in cs/one: from 10 points to 4"));
  EXPECT_THAT(team("ada"), IsEmpty());
  EXPECT_EQ(points_of("ada"), 10);
  EXPECT_EQ(points_of("bob"), 4);
}

TEST_F(Pairs, WorkKeepsCountingWhenItsAuthorLeavesTheCourse) {
  team("ada\nbob");
  hand_in("ada", "right");
  work();
  app::remove_member(as("tess"), course("cs"), person("ada"));
  EXPECT_THROW(app::source_of(as("ada"), hand_in("bob", "crashes")), NotFound);
  EXPECT_EQ(points_of("bob"), 10);
  EXPECT_EQ(points_of("bob", "cs", "bob"), 10);
  EXPECT_THAT(falls("deleteUser", {{"{user}", "ada"}}),
              ElementsAre("bob in cs/one: from 10 points to 0"));
}

TEST_F(Pairs, AStudentLeavesUnlessSomeoneWouldThenBeLate) {
  team("ada\nbob");
  extend(as("tess"), "cs/one", "ada", in(96h));
  clock.advance(25h);
  EXPECT_THAT(refusal("ada", "leaveAssignmentTeam"), HasSubstr("the due time has passed"));
  extend(as("tess"), "cs/one", "bob", in(24h));
  EXPECT_THAT(step("ada", "leaveAssignmentTeam")["teams"], IsEmpty());
}

TEST_F(Pairs, OneWhosePartnersAccountIsDeletedIsInNoTeam) {
  team("ada\nbob");
  act(as_operator(), "deleteUser", {{"{user}", "ada"}});
  EXPECT_THAT(app::find_assignment(as("tess"), "cs/one").event.teams, IsEmpty());
  step("bob", "invitePartner", "cy");
  EXPECT_EQ(step("cy", "acceptInvitation", "bob")["teams"].size(), 1);
  EXPECT_NO_THROW(act(as("tess"), "removeAssignment", {{"{assignment}", "cs/one"}}));
}

TEST_F(Pairs, APartnerWhoBecomesStaffHandsInNothingForTheTeam) {
  team("ada\nbob");
  app::set_member(as("tess"), course("cs"), person("ada"), CourseRole::assistant);
  EXPECT_THAT(refusal_of([&] { hand_in("ada", "right"); }), HasSubstr("still in a team"));
  team("ada");
  EXPECT_NO_THROW(hand_in("ada", "right"));
}

TEST_F(Pairs, TheLatestExtensionHoldsForAllAndEachSpendsTheirOwnLateDays) {
  Course with_days = app::find_course(as("tess"), "cs").course;
  with_days.rules.late_days = 1;
  save_course(database, with_days);
  change({{"late_penalty", "50"}});
  add_assignment(as("tess"), "cs/zero", {{"problems", "double=10"}, {"due", "now"}});
  team("ada\nbob");
  extend(as("tess"), "cs/one", "ada", in(48h));
  extend(as("tess"), "cs/one", "bob", in(72h));
  clock.advance(1h);
  hand_in("ada", "right", "cs/zero");
  clock.advance(72h);
  const SubmissionId late = hand_in("ada", "right");
  work();
  EXPECT_EQ(app::report_of(as("ada"), late).penalty, 50);
  EXPECT_EQ(app::report_of(as("bob"), late).penalty, 0);
  for (const char* reader : {"tess", "ada"}) EXPECT_EQ(points_of("ada", "cs/one", reader), 5);
  for (const char* reader : {"tess", "bob"}) EXPECT_EQ(points_of("bob", "cs/one", reader), 10);
}

TEST_F(Pairs, PointsByHandGoToTheTeamUnlessTheyAreForOneAlone) {
  team("ada\nbob");
  const SubmissionId adas = hand_in("ada", "wrong");
  work();
  give_points(as("tom"), "cs/one", "ada", "7", "Nearly");
  EXPECT_EQ(points_of("bob"), 7);
  act(as("tom"), "givePoints", {{"{assignment}", "cs/one"}, {"user", "ada"}, {"alone", "true"}},
      {{"problem", "double"}, {"points", "2"}, {"reason", "Absent"}});
  act(as("tess"), "releaseMarks", {{"{assignment}", "cs/one"}});
  EXPECT_EQ(points_of("ada"), 2);
  EXPECT_EQ(points_of("bob"), 7);
  EXPECT_EQ(app::report_of(as("bob"), adas).marking.value().reason, "Nearly");
  EXPECT_EQ(app::report_of(as("ada"), adas).marking.value().reason, "Absent");

  app::write_student_reports(as("tess"), app::find_gradebook(as("tess"), "cs"), home / "all.zip");
  fs::create_directory(home / "all");
  unpack_zip(home / "all.zip", home / "all", config.archive_limits);
  EXPECT_THAT(read_file(home / "all/bob/one-double-1.html"),
              ::testing::AllOf(HasSubstr("Nearly"), ::testing::Not(HasSubstr("Absent"))));
}

TEST_F(Pairs, PartnersAreNeverSimilarEvenAfterTheyAreParted) {
  const auto pairs = [&] {
    const app::Caller caller = as("tess");
    const auto found =
        app::compare_here(caller, app::staff_scope(caller, "", event("cs/one")), {.least = "0.1"});
    return found.pairs.size();
  };
  config.languages.at(0).extensions.insert(config.languages.at(0).extensions.begin(), ".py");
  std::string source;
  for (int i = 0; i < 40; ++i)
    source += fmt::format("x = int(input()) {} {}\nprint(x)\n", "+-*%/"[i * i % 5], i);
  hand_in("ada", source);
  hand_in("bob", source);
  ASSERT_EQ(pairs(), 1);
  team("ada\nbob");
  EXPECT_EQ(pairs(), 0);
  team("bob");
  EXPECT_EQ(pairs(), 0);
  hand_in("cy", source);
  EXPECT_EQ(pairs(), 2);
}

TEST_F(Pairs, ASectionListsEachTeamThatHasOneOfItsStudents) {
  team("ada\nbob");
  app::set_sections(as("tess"), course("cs"), person("bob"), {"A"});
  app::set_sections(as("tess"), course("cs"), person("cy"), {"B"});
  const Assignment one = app::find_assignment(as("tess"), "cs/one");
  EXPECT_EQ(app::teams_in(as("tess"), one, "A").teams.size(), 1);
  EXPECT_THAT(app::teams_in(as("tess"), one, "B").teams, IsEmpty());
}

TEST_F(Pairs, BadTeamsAreRefusedByName) {
  EXPECT_THAT(refusal_of([&] { team("ada\nbob\ncy"); }), HasSubstr("at most 2 students"));
  EXPECT_THAT(refusal_of([&] { team("ada\nada"); }), HasSubstr("ada is named twice"));
  EXPECT_THAT(refusal_of([&] { team("ada\ntom"); }), HasSubstr("tom is not a student"));
  EXPECT_THAT(refusal("ada", "invitePartner", "ada"), HasSubstr("your own user name"));
  EXPECT_THAT(refusal("ada", "invitePartner", "tom"), HasSubstr("no student of cs has"));
  EXPECT_THAT(refusal("ada", "invitePartner", "bo"), ::testing::Not(HasSubstr("bob")));
  change({{"team_size", "none"}});
  EXPECT_THAT(refusal("ada", "invitePartner", "bob"), HasSubstr("do not choose partners"));
  team("ada\nbob\ncy");
  EXPECT_THAT(refusal_of([&] { change({{"team_size", "2"}}); }), HasSubstr("has a team of 3"));
  EXPECT_THAT(refusal_of([&] { change({{"duration", "1h"}}); }), HasSubstr("has teams"));
}

TEST_F(Pairs, AMergedAccountKeepsItsTeamUnlessTheTwoDiffer) {
  const auto merge = [&](const char* from, const char* into) {
    act(as_operator(), "mergeUser", {{"{user}", from}, {"into", into}});
  };
  for (const char* name : {"di", "ed"})
    app::set_member(as("tess"), course("cs"), find_or_add_user(database, name),
                    CourseRole::student);
  team("ada\nbob");
  team("di\ned");
  hand_in("cy", "right");
  work();
  EXPECT_THAT(refusal_of([&] { merge("di", "ada"); }), HasSubstr("are in different teams"));
  merge("ada", "cy");
  EXPECT_EQ(points_of("bob"), 10);
}

struct PairsInDownloads : ClassFixture {
  PairsInDownloads() {
    enroll("Name,Student ID\nAda King,11\nBo Li,12\nCy Diaz,13\n");
    act(teacher(), "setAssignmentTeam", {{"{assignment}", "cs/w1"}, {"users", "Ada King\nBo Li"}});
  }

  std::string filled() {
    work();
    return app::fill_in_grades(teacher(), app::find_gradebook(teacher(), "cs/w1"),
                               "Student,ID,Section,w1 (1)\nPoints Possible,,,100\n"
                               "\"King, Ada\",11,A,\n\"Li, Bo\",12,A,\n\"Diaz, Cy\",13,A,\n",
                               "s.csv", {})
        .bytes;
  }
};

TEST_F(PairsInDownloads, OneMembersFileIsFilledInForTheWholeTeam) {
  grade({{"kingada_11_901_a.fake", "right"}, {"diazcy_13_902_a.fake", "wrong"}});
  const std::string sheet = filled();
  for (const char* row : {"11,A,100", "12,A,100", "13,A,40"}) EXPECT_THAT(sheet, HasSubstr(row));
}

TEST_F(PairsInDownloads, APartnersUngradedWorkLeavesBothUnfilled) {
  grade({{"kingada_11_901_a.pdf", "%PDF-1.4"},
         {"libo_12_903_a.fake", "wrong"},
         {"diazcy_13_902_a.fake", "wrong"}});
  const std::string sheet = filled();
  for (const char* row : {"11,A,\n", "12,A,\n", "13,A,40"}) EXPECT_THAT(sheet, HasSubstr(row));
}

}  // namespace
}  // namespace grader::testing
