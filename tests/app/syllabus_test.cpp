#include <functional>
#include <random>
#include <set>

#include "actions/subjects.hpp"
#include "app/courses/rules/cost.hpp"
#include "app/courses/sections.hpp"
#include "app/people/enrolling.hpp"
#include "app/problems/assignment_limits.hpp"
#include "app/review/failures.hpp"
#include "app/submissions/submissions.hpp"
#include "base/time.hpp"
#include "classroom.hpp"
#include "report/coursework.hpp"
#include "report/reasons.hpp"
#include "store/attempts.hpp"
#include "store/connection.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Syllabus : ::testing::Test, Classroom {
  void set_course(const std::string& action, const Typed& values) {
    act(as("tess"), action, {{"{course}", "cs"}}, values);
  }

  void add(const std::string& name, Typed settings) {
    settings.emplace("problems", "double=20");
    add_assignment(as("tess"), "cs/" + name, settings);
  }

  void time_section(const Typed& values) {
    act(as("tess"), "extendAssignment", {{"{assignment}", "cs/one"}}, values);
  }

  lms::EnrolmentPlan enroll(const std::string& list, bool dry_run = false) {
    return app::enroll(as_operator(), course("cs"), {list, "class.csv", {}, dry_run});
  }

  std::vector<std::string> sections_of(const std::string& user) {
    return app::member_named(as("tess"), course("cs"), user).sections;
  }

  std::string cost(const std::string& path = "cs/one") {
    return app::cost_of_handing_in(as("ada"), app::find_assignment(as("ada"), path), "double",
                                   person("ada"))
        .message;
  }

  nlohmann::json line_of_ada(const std::string& reader, const std::string& path = "cs") {
    const Gradebook book = app::find_gradebook(as(reader), path);
    return grade_line_json(book, book.lines.at(0));
  }

  std::vector<std::string> falls(const std::string& action, Typed values) {
    std::vector<std::string> lines;
    try {
      act(as("tess"), action, std::move(values), {{"dry_run", "true"}});
    } catch (const actions::Unconfirmed& tried) {
      std::ranges::transform(tried.preview.falls, std::back_inserter(lines), actions::fall_text);
    }
    return lines;
  }

  static std::string refusal(const std::function<void()>& attempt) {
    try {
      attempt();
    } catch (const InputError& error) {
      return error.what();
    }
    return "it was taken";
  }
};

TEST_F(Syllabus, AStudentIsToldWhatHandingInNowWillCost) {
  change({{"problems", "double=20"},
          {"due", "2030-01-01T12:00"},
          {"late_penalty", "10"},
          {"counts", "last"}});
  EXPECT_EQ(cost(), "");
  hand_in("ada", "wrong");
  work();
  EXPECT_EQ(cost(), "This replaces your 8 points, even if it earns less.");
  clock.advance(60h);
  EXPECT_EQ(
      cost(),
      "Handed in now, this earns at most 14 of 20. It cannot lower the 8 points that you have.");
  set_course("changeCourse", {{"late_days", "2"}});
  EXPECT_THAT(
      cost(),
      HasSubstr("at most 18 of 20. That would use 2 of the 2 late days that you have left."));

  const SubmissionId late = hand_in("ada", "right");
  EXPECT_EQ(app::report_of(as("ada"), late).penalty, 10);
  work();
  EXPECT_EQ(app::report_of(as("ada"), late).penalty, 10);
  EXPECT_EQ(points_of("ada", "cs/one", "ada"), 18);
  EXPECT_THAT(
      line_of_ada("ada", "cs/one")["problems"]["double"]["reason"].get<std::string>(),
      HasSubstr("Scored 100 of 100, 3 days late. Late days cover 2, and the rest costs 10%."));
  clock.advance(24h * 10);
  EXPECT_THAT(cost(), HasSubstr("Handed in now, this earns nothing. You have no late days left."));
}

TEST_F(Syllabus, AClosedAssignmentRefusesAStudentAndStoresWhatStaffHandIn) {
  change({{"due", "now"}, {"late_penalty", "0"}, {"closes", "2030-01-02T12:00"}});
  clock.advance(48h);
  EXPECT_EQ(cost(), "It has closed, and takes no more work.");
  EXPECT_EQ(refusal([&] { hand_in("ada", "right"); }),
            "cs/one closed at 2030-01-02 12:00 CET, and takes no more work");
  app::submit(as("tom"), {.problem = "double",
                          .solutions = {{program("right"), person("ada")}},
                          .to = event("cs/one")});
  work();
  EXPECT_EQ(points_of("ada"), 0);
  extend(as("tess"), "cs/one", "ada", "2030-01-09T12:00");
  EXPECT_EQ(points_of("ada"), 10);
}

TEST_F(Syllabus, TheLastCountsThoughItIsNoImprovementUntilItIsStruck) {
  hand_in("ada", "right");
  clock.advance(1h);
  const SubmissionId last = hand_in("ada", "wrong");
  work();
  EXPECT_THAT(falls("changeAssignment", {{"{assignment}", "cs/one"}, {"counts", "last"}}),
              ElementsAre("ada in cs/one: from 10 points to 4"));
  change({{"counts", "last"}});
  EXPECT_EQ(points_of("ada"), 4);
  EXPECT_EQ(
      app::group_failures(as("tom"), app::problem_scope(as("tom"), "", event("cs/one")), false)
          .solved,
      0);
  const std::int64_t revision = grades_revision(database, course("cs"));
  set_struck(database, last, true);
  EXPECT_EQ(points_of("ada", "cs", "ada"), 10);
  EXPECT_GT(grades_revision(database, course("cs")), revision);
  set_struck(database, last, false);
  change({{"due", "2030-01-01T01:30"}, {"late_penalty", "0"}});
  EXPECT_EQ(points_of("ada"), 10);
}

TEST_F(Syllabus, TheOrderInWhichWorkIsGradedNeverMatters) {
  set_course("changeCourse", {{"late_days", "2"}});
  change({{"due", "2030-01-03T12:00"}, {"late_penalty", "20"}});
  add("two", {{"due", "2030-01-04T12:00"}, {"late_penalty", "30"}, {"counts", "last"}});
  std::vector<std::pair<SubmissionId, double>> scores;
  for (int i = 0; i < 40; ++i) {
    scores.emplace_back(
        hand_in(i % 3 == 0 ? "bob" : "ada", "right", i % 2 == 0 ? "cs/one" : "cs/two"),
        i * 37 % 101);
    clock.advance(4h);
  }
  std::set<std::string> outcomes;
  for (unsigned seed = 0; seed < 10; ++seed) {
    database.connection().run("UPDATE submissions SET standing_score = NULL");
    std::ranges::shuffle(scores, std::mt19937(seed));
    for (const auto& [id, score] : scores)
      database.connection().run("UPDATE submissions SET standing_score = ? WHERE id = ?", score,
                                id);
    outcomes.insert(gradebook_csv(app::find_gradebook(as("tess"), "cs")));
  }
  EXPECT_EQ(outcomes.size(), 1);
  EXPECT_GT(points_of("ada", "cs"), 0);
}

TEST_F(Syllabus, APreviewFollowsLateDaysAndWeightsThroughTheCourse) {
  set_course("changeCourse", {{"late_days", "1"}});
  set_course("setCategory", {{"name", "labs"}, {"weight", "100%"}});
  change({{"due", "2030-01-03T12:00"}, {"category", "Labs"}});
  add("two", {{"due", "2030-01-04T12:00"}, {"category", "labs"}});
  hand_in("ada", "right");
  clock.advance(*parse_time("2030-01-04T18:00Z") - clock.now());
  hand_in("ada", "right", "cs/two");
  work();
  EXPECT_EQ(line_of_ada("tom")["percent"], 100);
  EXPECT_THAT(
      falls("changeAssignment", {{"{assignment}", "cs/one"}, {"due", "2029-12-31T23:00"}}),
      ElementsAre("ada in cs: from 100 percent to 33.33", "ada in cs/two: from 20 points to 0"));
}

TEST_F(Syllabus, AStudentsPercentageWeighsUnopenedWorkAndHoldsNoUnreleasedMark) {
  change({{"due", "now"}});
  add("later", {{"problems", "double=30"}, {"opens", "2030-06-01T09:00"}});
  give_points(as("tom"), "cs/one", "ada", "10", "Oral");
  clock.advance(1h);
  EXPECT_EQ(line_of_ada("tom")["percent"], 25);
  EXPECT_EQ(line_of_ada("ada")["percent"], 0);
  const auto released = [&] {
    return app::released_points(database, app::find_course(as("ada"), "cs").course, clock.now())
        .at(event("cs/one").id)
        .at(0)
        .points;
  };
  EXPECT_EQ(released(), std::nullopt);
  act(as("tess"), "releaseMarks", {{"{assignment}", "cs/one"}});
  EXPECT_EQ(released(), 10);
  EXPECT_EQ(line_of_ada("ada")["percent"], 25);
  EXPECT_EQ(line_of_ada("ada")["percent_so_far"], 100);
  EXPECT_THAT(line_of_ada("ada").dump(), ::testing::Not(HasSubstr("later")));
}

TEST_F(Syllabus, RulesThatContradictEachOtherAreRefusedOrNamed) {
  const auto notes = [&] { return rule_notes(app::find_gradebook(as("tom"), "cs")); };
  EXPECT_EQ(refusal([&] {
              change({{"due", "2030-02-02T12:00"}, {"closes", "2030-02-01T12:00"}});
            }),
            "the closing time is before the due time");
  EXPECT_THAT(refusal([&] { change({{"counts", "first"}}); }), HasSubstr("best or last"));
  EXPECT_THAT(refusal([&] { change({{"category", "labs"}}); }), HasSubstr("no category \"labs\""));
  EXPECT_THAT(refusal([&] {
                set_course("changeCourse", {{"late_days", "1.5"}});
              }),
              HasSubstr("whole number"));
  EXPECT_THAT(refusal([&] {
                set_course("setCategory", {{"name", "labs"}});
              }),
              HasSubstr("needs a weight"));
  EXPECT_THAT(notes(), ElementsAre());

  set_course("setCategory", {{"name", "labs"}, {"weight", "60"}, {"drop", "1"}});
  set_course("setCategory", {{"name", "exam"}, {"weight", "30"}});
  EXPECT_THAT(refusal([&] { add("two", {}); }), HasSubstr("needs one, such as labs"));
  EXPECT_EQ(notes().at(0), "There is no course percentage while one has no category.");
  EXPECT_TRUE(line_of_ada("tom")["percent"].is_null());
  change({{"category", "labs"}});
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("labs drops 1 of its 1 assignment"),
                                   HasSubstr("exam has no assignment"), HasSubstr("add up to 90")));
  for (const char* name : {"labs", "exam"})
    set_course("setCategory", {{"name", name}, {"remove", "true"}});
  EXPECT_THAT(notes(), ElementsAre());
  EXPECT_EQ(line_of_ada("tom")["percent"], 0);
}

TEST_F(Syllabus, SectionsComeFromTheClassList) {
  enroll(
      "Username,Section\nada,Sec A\nbob,sec a\ncy,Sec B\ndi,Sec A and Sec B\ned,\"Sets and Logic, "
      "2\"\ncy,Lab\n");
  EXPECT_THAT(sections_of("bob"), ElementsAre("Sec A"));
  EXPECT_THAT(sections_of("cy"), ElementsAre("Lab", "Sec B"));
  EXPECT_THAT(sections_of("di"), ElementsAre("Sec A", "Sec B"));
  EXPECT_THAT(sections_of("ed"), ElementsAre("Sets and Logic, 2"));
  enroll("Username,Groups\nada,\"Red, Blue\"\nbob,\n");
  EXPECT_THAT(sections_of("ada"), ElementsAre("Blue", "Red"));
  EXPECT_THAT(sections_of("bob"), ElementsAre());
  enroll("Username\nada\n");
  EXPECT_THAT(sections_of("ada"), ElementsAre("Blue", "Red"));
  EXPECT_THAT(refusal([&] { app::members_in(as("tom"), course("cs"), "Green"); }),
              HasSubstr("it has Blue, Lab"));
  EXPECT_THAT(refusal([&] { app::members_in(as("ada"), course("cs"), "Red"); }),
              HasSubstr("only the course's"));
}

TEST_F(Syllabus, ASectionHasItsOwnTimesAndWorkThatWasOnTimeStaysSoAfterAMove) {
  enroll("Username,Section\nada,A\nbob,B\n");
  change({{"due", "2030-01-02T12:00"}, {"tries", "3"}});
  EXPECT_THAT(refusal([&] {
                time_section({{"section", "B"}, {"due", "2030-01-01T12:00"}});
              }),
              HasSubstr("no extension"));
  EXPECT_EQ(refusal([&] {
              time_section({{"section", "B"}, {"opens", "2030-01-03T09:00"}});
            }),
            "the due time of section B is before the opening time");
  time_section({{"section", "b"}, {"opens", "2030-01-03T09:00"}, {"due", "2030-01-05T12:00"}});
  EXPECT_THROW(hand_in("bob", "right"), NotFound);
  EXPECT_TRUE(app::find_gradebook(as("bob"), "cs").assignments.empty());

  clock.advance(72h);
  hand_in("ada", "right");
  hand_in("bob", "right");
  work();
  EXPECT_EQ(points_of("ada"), 0);
  EXPECT_EQ(points_of("bob"), 10);
  EXPECT_TRUE(app::assignment_limits(as("ada"), person("ada"), "double").has_tries);
  clock.advance(72h);
  enroll("Username,Section\nada,A\nbob,A\n", true);
  EXPECT_TRUE(app::find_assignment(as("tess"), "cs/one").event.extensions.empty());
  enroll("Username,Section\nada,A\nbob,A\n");
  EXPECT_EQ(points_of("bob"), 10);
  EXPECT_THAT(rule_notes(app::find_gradebook(as("tom"), "cs")),
              ElementsAre("one has times for the section B, which has no students."));
  time_section({{"section", "B"}, {"opens", "none"}, {"due", "none"}});
  EXPECT_THAT(rule_notes(app::find_gradebook(as("tom"), "cs")), ElementsAre());
}

TEST_F(Syllabus, AMoveKeepsOnlyTheDueAndClosingTimesThatAreNeeded) {
  enroll("Username,Section\nada,B\nbob,B\n");
  change({{"due", "2030-01-02T12:00"}, {"closes", "2030-01-02T12:00"}, {"late_penalty", "10"}});
  time_section({{"section", "B"}, {"closes", "2030-01-09T12:00"}});
  for (const auto& [name, due] :
       {std::pair{"passed", "2030-01-02T12:00"}, {"ahead", "2030-01-05T12:00"}}) {
    add(name, {{"due", due}});
    act(as("tess"), "extendAssignment", {{"{assignment}", fmt::format("cs/{}", name)}},
        {{"section", "B"}, {"due", "2030-01-06T12:00"}});
  }
  clock.advance(48h);
  hand_in("bob", "right");
  work();
  enroll("Username,Section\nada,B\nbob,A\n");
  EXPECT_EQ(points_of("bob"), 9);
  EXPECT_EQ(app::find_assignment(as("bob"), "cs/passed").event.extensions.at(person("bob")),
            parse_due("2030-01-06T12:00", "Europe/Paris"));
  EXPECT_TRUE(app::find_assignment(as("bob"), "cs/ahead").event.extensions.empty());

  clock.advance(48h);
  hand_in("bob", "right");
  extend(as("tess"), "cs/one", "bob", "2030-01-02T13:00");
  act(as("tess"), "changeCourse",
      {{"{course}", "cs"}, {"time_zone", "UTC"}, {"move_times", "true"}});
  EXPECT_EQ(window_for(app::find_assignment(as("bob"), "cs/one").event, person("bob")).closes,
            parse_due("2030-01-09T12:00", "UTC"));
}

TEST_F(Syllabus, AListNamesWhoseLastSubmissionWouldCountInTheirNewSection) {
  enroll("Username,Section\nada,B\nbob,A\n");
  change({{"due", "2030-01-02T12:00"}, {"counts", "last"}});
  time_section({{"section", "B"}, {"due", "2030-01-06T12:00"}});
  hand_in("bob", "right");
  clock.advance(48h);
  hand_in("bob", "wrong");
  work();
  EXPECT_THAT(enroll("Username,Section\nada,B\nbob,B\n", true).notes,
              ::testing::Contains("That lowers bob in cs/one from 10 points to 4."));
}

TEST_F(Syllabus, AMergeShowsTheFallWhereTheOtherAccountsLastSubmissionWouldCount) {
  change({{"counts", "last"}});
  hand_in("ada", "right");
  clock.advance(1h);
  hand_in("bob", "wrong");
  work();
  try {
    act(as_operator(), "mergeUser", {{"{user}", "bob"}, {"into", "ada"}, {"dry_run", "true"}});
    FAIL() << "it was no dry run";
  } catch (const actions::Unconfirmed& tried) {
    ASSERT_EQ(tried.preview.falls.size(), 1);
    EXPECT_EQ(actions::fall_text(tried.preview.falls[0]), "ada in cs/one: from 10 points to 4");
  }
}

TEST_F(Syllabus, LimitsHoldWhileALateDayCouldStillEarnPoints) {
  set_course("changeCourse", {{"late_days", "2"}});
  change({{"due", "now"}, {"tries", "1"}});
  clock.advance(47h);
  EXPECT_THROW(submit(as("ada"), "right"), InputError);
  clock.advance(2h);
  EXPECT_NO_THROW(submit(as("ada"), "right"));
}

TEST_F(Syllabus, ACopyHasTheRulesAndItsTimesAreMoved) {
  set_course("changeCourse", {{"late_days", "3"}});
  set_course("setCategory", {{"name", "labs"}, {"weight", "40"}, {"drop", "2"}});
  set_course("setSections", {{"user", "tom"}, {"sections", "B"}});
  change({{"due", "2030-01-02T12:00"},
          {"closes", "2030-01-09T12:00"},
          {"counts", "last"},
          {"category", "labs"}});
  time_section({{"section", "B"}, {"due", "2030-01-04T12:00"}});
  set_course("copyCourse", {{"course", "next"}, {"shift", "26w"}});

  const Assignment copy = app::find_assignment(as("tom"), "next/one");
  EXPECT_EQ(course_json(copy.course)["categories"].dump(),
            R"([{"drop":2,"name":"labs","weight":40}])");
  EXPECT_EQ(copy.late_days(), 3);
  EXPECT_EQ(copy.event.policy.category, "labs");
  EXPECT_EQ(copy.event.policy.counts, Counts::last);
  EXPECT_EQ(copy.event.window.closes, parse_due("2030-07-10T12:00", "Europe/Paris"));
  EXPECT_EQ(window_for(copy.event, person("tom")).due,
            parse_due("2030-07-05T12:00", "Europe/Paris"));
}

TEST_F(Syllabus, ACourseWithNoRulesKeepsItsColumnsAndAnAssignmentGainsItsProblems) {
  add("double", {});
  hand_in("ada", "wrong", "cs/double");
  work();
  EXPECT_EQ(gradebook_csv(app::find_gradebook(as("ada"), "cs")),
            "user,name,external_id,email,one,double,total\nada,ada,,,0,8,8\n");
  EXPECT_EQ(gradebook_csv(app::find_gradebook(as("ada"), "cs/double")),
            "user,name,external_id,email,double,total,double_\nada,ada,,,8,8,8\n");
}

}  // namespace
}  // namespace grader::testing
