#include "app/audit.hpp"
#include "app/campus/course_links.hpp"
#include "app/campus/delivery.hpp"
#include "app/campus/keys.hpp"
#include "app/campus/platform_sync.hpp"
#include "app/campus/platforms.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/exams/collecting.hpp"
#include "app/courses/marking.hpp"
#include "app/people/enrolling.hpp"
#include "app/people/identities.hpp"
#include "app/submissions/drafts.hpp"
#include "app/submissions/submissions.hpp"
#include "classroom.hpp"
#include "stand_in.hpp"
#include "store/courses.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Its course is linked, and tess, ada and bob have come through it, with their names as subjects.
class LinkedClass : public ::testing::Test, public Classroom {
 protected:
  LinkedClass() {
    lms.state()->judge_keys = app::published_keys(database);
    platform = app::register_platform(as_operator(), lms.registration());
    app::link_course(as_operator(), platform, "c1", app::find_course(as_operator(), "cs").course);
    for (const std::string name : {"tess", "ada", "bob"}) {
      const char* role = name == "tess" ? "Instructor" : "Learner";
      add_login(database, {lms.url, name}, person(name), false);
      lms.state()->roster.push_back(StandIn::member(name, name, role));
      launch(name, lms.launch(name, name, role, "one"));
    }
    lms.state()->columns["one"] = "one";
    restart();
    sync_after(1s);
  }

  void launch(const std::string& user, const json& claims) {
    app::take_launch(as(user), app::read_launch(platform, claims, clock.now()));
  }

  /// As a new daemon would, it knows only what the database holds.
  void restart(Duration time_limit = 60s) { sync.emplace(backend, time_limit); }

  void sync_after(Duration span = 20s) {
    work();
    clock.advance(span);
    while (sync->work()) {
    }
  }

  app::Delivery delivery() { return app::delivery_of(as("tess"), course("cs")); }
  std::string reason_for_first() { return delivery().assignments.at(0).grades.at(0).reason; }

  Fields members() {
    Fields roles;
    for (const Member& member : list_members(database, course("cs")))
      roles[member.user] = name_of(member.role);
    return roles;
  }

  StandIn lms{clock};
  Platform platform;
  std::optional<app::PlatformSync> sync;
};

TEST_F(LinkedClass, AGradeFollowsGradingAStrikeAnExtensionAndARejudge) {
  change({{"due", "2030-01-02T00:00Z"}});
  hand_in("ada", "wrong");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
  EXPECT_EQ(lms.state()->scores["one/ada"]["scoreMaximum"], 10);
  clock.advance(25h);
  const SubmissionId late = hand_in("ada", "right");
  sync_after();
  EXPECT_EQ(lms.state()->scores_taken, 1);
  extend(as("tess"), "cs/one", "ada", "2030-01-05T00:00Z");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 10);
  app::strike(as("tess"), {late}, true);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
  runner.define("wrong", doubled);
  rejudge(as("tess"), {.to = event("cs/one")});
  work();
  app::settle_rejudges(backend);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 10);
  change({{"problems", "double=20"}});
  sync_after();
  EXPECT_EQ(lms.state()->scores["one/ada"]["scoreMaximum"], 20);
  EXPECT_EQ(lms.state()->scores.size(), 1);
}

TEST_F(LinkedClass, StrikingAllWorkSendsZero) {
  const SubmissionId copied = hand_in("ada", "right");
  sync_after();
  app::strike(as("tess"), {copied}, true);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 0);
}

TEST_F(LinkedClass, PointsByHandGoOnlyWhileTheyAreReleased) {
  hand_in("ada", "wrong");
  for (const char* user : {"ada", "bob"}) give_points(as("tess"), "cs/one", user, "7", "tidy");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
  EXPECT_EQ(lms.points("one", "bob"), -1);
  app::release_marks(as("tess"), event("cs/one").id, true);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 7);
  EXPECT_EQ(lms.points("one", "bob"), 7);
  app::release_marks(as("tess"), event("cs/one").id, false);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
  EXPECT_EQ(lms.points("one", "bob"), -1);
}

TEST_F(LinkedClass, AnExamsGradesWaitUntilNobodyCanSitIt) {
  change({{"duration", "1h"}, {"due", "2030-01-02T00:00Z"}});
  act(as("ada"), "startExam", {{"{assignment}", "cs/one"}});
  hand_in("ada", "right");
  sync_after(2h);
  EXPECT_EQ(lms.state()->scores_taken, 0);
  EXPECT_EQ(delivery().assignments.at(0).withheld, "1 student can still sit this exam");
  sync_after(24h);
  EXPECT_EQ(lms.points("one", "ada"), 10);
}

TEST_F(LinkedClass, ASecondSittingTakesBackOnlyItsOwnStudentsGrade) {
  change({{"duration", "1h"}, {"due", "2030-01-02T00:00Z"}});
  for (const char* user : {"ada", "bob"}) act(as(user), "startExam", {{"{assignment}", "cs/one"}});
  const SubmissionId adas = hand_in("ada", "right");
  hand_in("bob", "wrong");
  sync_after(25h);
  ASSERT_EQ(lms.points("one", "bob"), 4);
  act(as("tess"), "resetSitting", {{"{assignment}", "cs/one"}, {"user", "bob"}});
  extend(as("tess"), "cs/one", "bob", "2030-01-09T00:00Z");
  sync_after();
  EXPECT_EQ(lms.points("one", "bob"), -1);
  EXPECT_EQ(lms.points("one", "ada"), 10);
  app::strike(as("tess"), {adas}, true);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 0);
}

TEST_F(LinkedClass, OnlyAContestThatHidesScoresHoldsGradesBack) {
  const Typed times{{"problems", "double"}, {"start", "2030-01-01T00:00Z"}, {"duration", "5h"}};
  Typed with_scores = times;
  with_scores["rules"] = "ioi";
  add_contest("open", with_scores);
  hand_in("ada", "wrong");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
  add_contest("cup", times);
  hand_in("bob", "wrong");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
  EXPECT_EQ(lms.points("one", "bob"), -1);
  EXPECT_THAT(delivery().assignments.at(0).withheld, HasSubstr("running contest"));
  app::set_archived(as("tess"), course("cs"), true);
  sync_after();
  sync_after(6h);
  EXPECT_EQ(lms.points("one", "bob"), 4);
}

TEST_F(LinkedClass, ATeamSharesItsGradeAndARubricsMarksWaitForTheRelease) {
  change({{"team_size", "2"}, {"rubric", "Design=2"}});
  act(as("tess"), "setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", "ada\nbob"}});
  hand_in("ada", "wrong");
  act(as("tom"), "markItem",
      {{"{assignment}", "cs/one"}, {"user", "ada"}, {"item", "Design"}, {"points", "2"}});
  sync_after();
  EXPECT_EQ(lms.points("one", "bob"), 4);
  EXPECT_EQ(lms.state()->scores["one/bob"]["scoreMaximum"], 12);
  app::release_marks(as("tess"), event("cs/one").id, true);
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 6);
  EXPECT_EQ(lms.points("one", "bob"), 6);
}

TEST_F(LinkedClass, ALateDayThatOneAssignmentTakesChangesAnothersGrade) {
  act(as("tess"), "changeCourse", {{"{course}", "cs"}, {"late_days", "1"}});
  change({{"due", "2030-01-01T12:00Z"}, {"problems", "double=30"}});
  add_assignment(as("tess"), "cs/two", {{"problems", "double=10"}, {"due", "2030-01-01T13:00Z"}});
  lms.state()->columns["two"] = "two";
  clock.advance(14h);
  hand_in("ada", "right", "cs/two");
  sync_after();
  sync_after();
  ASSERT_EQ(lms.points("two", "ada"), 10);
  hand_in("ada", "right");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 30);
  EXPECT_EQ(lms.points("two", "ada"), 0);
}

TEST_F(LinkedClass, TheGradeOfAWronglyLinkedAccountIsTakenBackFromTheOneWhoGotIt) {
  hand_in("ada", "right");
  sync_after();
  app::unlink_logins(as_operator(), person("ada"));
  sync_after(15min);
  ASSERT_EQ(delivery().doubts.size(), 1);
  app::settle_accounts(as_operator(), {{{lms.url, "ada"}, "", "ada"}}, app::IfAlike::make_account);
  sync_after(15min);
  EXPECT_EQ(members()["ada-2"], "student");
  EXPECT_EQ(lms.points("one", "ada"), -1);
}

TEST_F(LinkedClass, APausedPlatformIsNotCalledAndLosesNothing) {
  act(as_operator(), "changePlatform", {{"{platform}", "lms"}, {"sync", "paused"}});
  const int before = lms.state()->requests;
  hand_in("ada", "right");
  sync_after(1h);
  EXPECT_EQ(lms.state()->requests, before);
  act(as_operator(), "changePlatform", {{"{platform}", "lms"}, {"sync", "on"}});
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 10);
}

TEST_F(LinkedClass, NoTeacherKeepsThePasswordOfAnotherCoursesStaff) {
  act(as_operator(), "changePlatform", {{"{platform}", "lms"}, {"addresses", "trusted"}});
  as("mal");
  app::add_course(as_operator(), "art", "", person("mal"));
  app::enroll(as("mal"), course("art"), {"login,email\nprof,prof@x.org\n", "class.csv"});
  json entry = StandIn::member("9", "Pat Prof", "Instructor");
  entry["email"] = "prof@x.org";
  lms.state()->roster.push_back(entry);
  sync_after(15min);
  EXPECT_EQ(members()["prof"], "teacher");
  EXPECT_FALSE(load_user(database, "prof").password);
}

TEST_F(LinkedClass, ANameThatWasWithheldAtFirstIsTakenLater) {
  lms.state()->roster.push_back(StandIn::member("9", ""));
  sync_after(15min);
  lms.state()->roster[3] = StandIn::member("9", "Cy Young");
  sync_after(15min);
  EXPECT_EQ(app::member_of(as("tess"), course("cs"), person("user")).full_name, "Cy Young");
  EXPECT_EQ(load_user(database, "user").full_name, "Cy Young");
}

TEST_F(LinkedClass, CanvassOwnIdFindsTheAccountInItsGradebook) {
  json claims = lms.launch("uuid", "Cy Young");
  claims[lti("custom")] = {{"canvas_user_id", "4711"}};
  app::launching_user(as_operator(), app::read_launch(platform, claims, clock.now()));
  launch("Cy Young", claims);
  const auto plan =
      app::enroll(as("tess"), course("cs"),
                  {"Student,ID,SIS Login ID\n\"Young, Cy\",4711,cy7\n", "grades.csv"});
  ASSERT_EQ(plan.people.size(), 1);
  EXPECT_EQ(plan.people[0].user, "Cy Young");
}

TEST_F(LinkedClass, AConflictOrAnEndedTokenIsTriedAgain) {
  hand_in("ada", "wrong");
  sync_after();
  hand_in("ada", "right");
  lms.state()->score_arrivals["one/ada"] = clock.now() + 1s;
  restart();
  sync_after(0s);
  EXPECT_EQ(lms.state()->conflicts, 1);
  EXPECT_THAT(reason_for_first(), HasSubstr("409"));
  lms.state()->tokens.clear();
  sync_after(2s);
  EXPECT_THAT(reason_for_first(), HasSubstr("401"));
  sync_after(2s);
  EXPECT_EQ(lms.points("one", "ada"), 10);
  EXPECT_TRUE(delivery().assignments.at(0).grades.at(0).arrived_at);
  EXPECT_EQ(reason_for_first(), "");
}

TEST_F(LinkedClass, AnOutageIsShownBackedOffFromAndOutlived) {
  lms.state()->faults["/"] = 503;
  for (const char* user : {"ada", "bob"}) hand_in(user, "right");
  const int before = lms.state()->requests;
  for (int step = 0; step < 360; ++step) sync_after(10s);
  EXPECT_LT(lms.state()->requests - before, 25);
  EXPECT_THAT(delivery().links.at(0).outage, HasSubstr("503"));
  EXPECT_EQ(count_stuck_grades(database, course("cs")), 2);
  lms.state()->faults.clear();
  sync_after(5min);
  EXPECT_EQ(lms.points("one", "ada"), 10);
  EXPECT_EQ(lms.points("one", "bob"), 10);
  EXPECT_EQ(delivery().links.at(0).outage, "");
  EXPECT_EQ(count_stuck_grades(database, course("cs")), 0);
}

TEST_F(LinkedClass, AGradeWhoseAnswerHungIsCorrectedWhenItChangesBack) {
  hand_in("ada", "wrong");
  sync_after();
  const SubmissionId better = hand_in("ada", "right");
  lms.state()->loses_answers = true;
  restart(2s);
  sync_after();
  ASSERT_EQ(lms.points("one", "ada"), 10);
  EXPECT_THAT(delivery().links.at(0).outage, HasSubstr("no answer"));
  app::strike(as("tess"), {better}, true);
  lms.state()->loses_answers = false;
  restart();
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 4);
}

TEST_F(LinkedClass, ARefusedGradeHoldsUpNoOtherAndCanBeSentAtOnce) {
  lms.state()->not_students = {"ada"};
  for (const char* user : {"ada", "bob"}) hand_in(user, "right");
  for (int hour = 0; hour < 8; ++hour) sync_after(1h);
  EXPECT_EQ(lms.points("one", "bob"), 10);
  EXPECT_THAT(reason_for_first(), HasSubstr("may not be a student there"));
  lms.state()->not_students.clear();
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), -1);
  app::sync_course(as("tess"), course("cs"), false);
  sync_after(0s);
  EXPECT_EQ(lms.state()->scores_taken, 2);
  app::sync_course(as("tess"), course("cs"), true);
  sync_after();
  EXPECT_EQ(lms.state()->scores_taken, 4);
}

TEST_F(LinkedClass, AnAddressThatNoAdminRegisteredIsNotCalled) {
  StandIn elsewhere(clock);
  json claims = lms.launch("ada", "ada", "Learner", "one");
  claims[lti("endpoint", "lti-ags")]["lineitem"] = elsewhere.url + "/columns/one?type_id=7";
  claims[lti("namesroleservice", "lti-nrps")]["context_memberships_url"] =
      elsewhere.url + "/members";
  launch("ada", claims);
  hand_in("ada", "right");
  sync_after();
  EXPECT_EQ(elsewhere.state()->requests, 0);
  EXPECT_THAT(delivery().links.at(0).link.read_error, HasSubstr("--service-url " + elsewhere.url));
  act(as_operator(), "changePlatform", {{"{platform}", "lms"}, {"service_urls", elsewhere.url}});
  sync_after();
  EXPECT_GT(elsewhere.state()->requests, 0);
}

TEST_F(LinkedClass, AColumnIsFoundWithNoLaunchAndForgottenOnceDeleted) {
  add_assignment(as("tess"), "cs/two", {{"problems", "double=5"}});
  hand_in("ada", "right", "cs/two");
  sync_after();
  EXPECT_FALSE(delivery().assignments.at(1).has_column);
  lms.state()->columns["17"] = "two";
  sync_after(15min);
  EXPECT_EQ(lms.points("17", "ada"), 5);
  lms.state()->columns.erase("17");
  lms.state()->faults["/columns/17"] = 404;
  hand_in("bob", "right", "cs/two");
  sync_after(15min);
  EXPECT_FALSE(delivery().assignments.at(1).has_column);
}

TEST_F(LinkedClass, AColumnFollowsANewChoiceWithNoLaunchAndLosesItsOldGrades) {
  add_assignment(as("tess"), "cs/two", {{"problems", "double=5"}});
  add_assignment(as("tess"), "cs/later",
                 {{"problems", "double=5"}, {"opens", "2030-02-01T00:00Z"}});
  hand_in("ada", "right");
  hand_in("bob", "right", "cs/two");
  sync_after();
  ASSERT_EQ(lms.points("one", "ada"), 10);
  lms.state()->columns["one"] = "two";
  sync_after(15min);
  EXPECT_EQ(lms.points("one", "ada"), -1);
  EXPECT_EQ(lms.points("one", "bob"), 5);
  lms.state()->columns["one"] = "later";
  sync_after(15min);
  EXPECT_EQ(lms.points("one", "bob"), -1);
}

TEST_F(LinkedClass, ALinkThatWasEditedByHandOutweighsTheColumnsOldName) {
  add_assignment(as("tess"), "cs/two", {{"problems", "double=5"}});
  hand_in("ada", "right", "cs/two");
  json edited = lms.launch("ada", "ada", "Learner", "one");
  edited[lti("custom")]["assignment"] = "two";
  launch("ada", edited);
  sync_after(15min);
  EXPECT_EQ(lms.points("one", "ada"), 5);
}

TEST_F(LinkedClass, AMoveToAnotherGroupLowersNoLateWorkAndIsInTheAuditLog) {
  const auto launch_in = [&](const char* group) {
    json claims = lms.launch("ada", "ada");
    claims[lti("custom")] = {{"groups", group}};
    launch("ada", claims);
  };
  launch_in("2");
  change({{"due", "2030-01-02T00:00Z"}, {"closes", "2030-01-02T00:00Z"}, {"late_penalty", "10"}});
  act(as("tess"), "extendAssignment", {{"{assignment}", "cs/one"}},
      {{"section", "Group 2"}, {"due", "2030-01-04T00:00Z"}, {"closes", "2030-01-08T00:00Z"}});
  clock.advance(4 * 24h - 1h);
  hand_in("ada", "right");
  sync_after(10 * 24h);
  ASSERT_EQ(lms.points("one", "ada"), 9);
  launch_in("1");
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 9);
  EXPECT_THAT(app::audit_log(as_operator(), {}).entries,
              ::testing::Contains(::testing::Field(
                  &AuditEntry::description, HasSubstr("sections of ada in cs to \"Group 1\""))));
}

TEST_F(LinkedClass, OnePartnersExtensionRaisesBothGradesAndOutlastsHerLeaving) {
  change({{"team_size", "2"}, {"due", "2030-01-02T00:00Z"}, {"late_penalty", "50"}});
  const auto team = [&](const char* users) {
    act(as("tess"), "setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", users}});
  };
  team("ada\nbob");
  clock.advance(30h);
  hand_in("bob", "right");
  sync_after();
  for (const char* user : {"ada", "bob"}) EXPECT_EQ(lms.points("one", user), 5) << user;
  extend(as("tess"), "cs/one", "ada", "2030-01-05T00:00Z");
  sync_after();
  for (const char* user : {"ada", "bob"}) {
    EXPECT_EQ(lms.points("one", user), 10) << user;
    EXPECT_EQ(points_of(user, "cs/one", user), 10) << user;
    EXPECT_TRUE(app::find_assignment(as(user), "cs/one").event.is_extended(person(user))) << user;
  }
  app::remove_member(as("tess"), course("cs"), person("ada"));
  sync_after();
  EXPECT_EQ(lms.points("one", "bob"), 10);
  EXPECT_EQ(points_of("bob", "cs/one", "bob"), 10);
}

TEST_F(LinkedClass, ASecondLaunchLeavesTheExamsClockAndItsDraftGoesOutAtTheEnd) {
  change({{"duration", "1h"}, {"due", "2030-01-01T03:00Z"}});
  const auto launch_exam = [&] { launch("ada", lms.launch("ada", "ada", "Learner", "one")); };
  launch_exam();
  EXPECT_FALSE(app::running_exam(as("ada")));
  act(as("ada"), "startExam", {{"{assignment}", "cs/one"}});
  const Timestamp end = clock.now() + 1h;
  hand_in("ada", "wrong");
  app::keep_draft(as("ada"), "double", {"fake", "right"}, app::DraftSave::fresh);
  sync_after(30min);
  launch_exam();
  EXPECT_EQ(app::running_exam(as("ada")).value().ends, end);

  clock.advance(31min);
  app::collect_drafts(backend);
  launch_exam();
  EXPECT_FALSE(app::running_exam(as("ada")));
  app::release_marks(as("tess"), event("cs/one").id, true);
  sync_after();
  EXPECT_EQ(lms.state()->scores_taken, 0);
  sync_after(2h);
  EXPECT_EQ(lms.points("one", "ada"), 10);
  EXPECT_EQ(lms.points("one", "bob"), -1);
  EXPECT_EQ(lms.state()->scores_taken, 1);
}

TEST_F(LinkedClass, ThePagedRosterAddsChangesAndRemovesPeople) {
  hand_in("bob", "right");
  json inactive = StandIn::member("8", "Ina");
  inactive["status"] = "Inactive";
  const json whole = lms.state()->roster;
  lms.state()->roster = {whole[0],
                         StandIn::member("ada", "ada", "Instructor"),
                         StandIn::member("5", "Eve"),
                         StandIn::member("5", "Eve"),
                         StandIn::member("6", "Eve"),
                         StandIn::member("7", "Obi", "Mentor"),
                         inactive};
  const Fields before = members();
  lms.state()->faults["from=4"] = 500;
  sync_after(15min);
  EXPECT_EQ(members(), before);
  EXPECT_THAT(delivery().links.at(0).link.read_error, HasSubstr("status 500"));

  lms.state()->faults.clear();
  sync_after(15min);
  EXPECT_EQ(members(), (Fields{{"tess", "teacher"},
                               {"tom", "assistant"},
                               {"ada", "teacher"},
                               {"Eve", "student"},
                               {"Eve-2", "student"}}));
  lms.state()->roster = json::array();
  sync_after(15min);
  lms.state()->roster.push_back(StandIn::member("tess", "tess", "urn:unknown"));
  sync_after(15min);
  EXPECT_EQ(members().size(), 5);
  lms.state()->roster = whole;
  sync_after(15min);
  EXPECT_EQ(members(), before);
  EXPECT_EQ(points_of("bob"), 10);
}

TEST_F(LinkedClass, AnEarlierLaunchBringsBackNoLostRole) {
  const app::Launch earlier =
      app::read_launch(platform, lms.launch("tess", "tess", "Instructor"), clock.now());
  lms.state()->roster[0] = StandIn::member("tess", "tess");
  sync_after(15min);
  app::take_launch(as("tess"), earlier);
  EXPECT_EQ(members()["tess"], "student");
}

TEST_F(LinkedClass, GroupsBecomeSectionsBesideTheTeachersOwn) {
  const auto sections = [&] { return load_sections(database, course("cs"))[person("ada")]; };
  save_sections(database, course("cs"), person("ada"), {"Lab"});
  json claims = lms.launch("ada", "ada");
  const auto launch_with = [&](const char* key, const char* value) {
    claims[lti("custom")] = {{key, value}};
    launch("ada", claims);
    return sections();
  };
  EXPECT_THAT(launch_with("groups", "3,4"), ElementsAre("Group 3", "Group 4", "Lab"));
  EXPECT_EQ(launch_with("groups", "$Moodle.Person.userGroupIds").size(), 3);
  EXPECT_THAT(launch_with("groups", ""), ElementsAre("Lab"));
  EXPECT_THAT(launch_with("sections", R"(["Mon, early"])"), ElementsAre("Lab", "Mon, early"));

  claims[lti("groupsservice", "lti-gs")] = {{"context_groups_url", lms.url + "/groups"},
                                            {"scope", json::array({app::groups_scope})}};
  lms.state()->groups = json::parse(R"([{"id": "g", "name": "Tuesday"}])");
  lms.state()->roster[1]["group_enrollments"] = json::parse(R"([{"group_id": "g"}])");
  launch("ada", claims);
  sync_after();
  EXPECT_THAT(sections(), ElementsAre("Lab", "Tuesday"));
  EXPECT_THAT(launch_with("groups", "3"), ElementsAre("Lab", "Tuesday"));
}

TEST_F(LinkedClass, ANamesakeFromAClassListGetsNoGradeUntilATeacherSaysSo) {
  app::enroll(as("tess"), course("cs"), {"name,id\nCy Young,17\n", "class.csv"});
  hand_in("Cy Young", "right");
  lms.state()->roster.push_back(StandIn::member("17", "Cy Young"));
  sync_after(15min);
  EXPECT_EQ(lms.state()->scores_taken, 0);
  ASSERT_EQ(delivery().doubts.size(), 1);
  EXPECT_THAT(reason_for_first(), HasSubstr("does not list them"));
  act(as("tess"), "matchPerson", {{"{course}", "cs"}, {"subject", "17"}, {"user", "Cy Young"}});
  EXPECT_THAT(delivery().doubts, IsEmpty());
  sync_after();
  EXPECT_EQ(lms.points("one", "17"), 10);
  EXPECT_EQ(members().size(), 5);
}

TEST_F(LinkedClass, MergingAndDeletingLeaveTheOutboxWhole) {
  hand_in("ada", "wrong");
  hand_in("bob", "right");
  sync_after();
  app::merge_accounts(as_operator(), person("bob"), person("ada"));
  sync_after();
  EXPECT_EQ(lms.points("one", "ada"), 10);
  app::copy_course(as_operator(), course("cs"), "next", "", 24h);
  EXPECT_FALSE(app::is_linked(as_operator(), course("next")));
  app::delete_account(as_operator(), person("ada"));
  app::remove_assignment(as("tess"), event("cs/one").id);
  sync_after();
  EXPECT_NO_THROW(database.check_integrity());
  EXPECT_THAT(delivery().assignments, IsEmpty());
}

}  // namespace
}  // namespace grader::testing
