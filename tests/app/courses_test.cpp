#include "app/contests/contests.hpp"
#include "app/courses/downloads/student_reports.hpp"
#include "app/courses/marking.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/scores.hpp"
#include "app/submissions/submissions.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/time.hpp"
#include "classroom.hpp"
#include "packages/zip/reader.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

class Courses : public ::testing::Test, public Classroom {
 protected:
  void hide_problem() { schedule({.hidden = true}); }
};

TEST_F(Courses, WorkCountsOnlyWhereItWasHandedIn) {
  add_assignment(as("tess"), "cs/two", {{"problems", "double=50"}});
  hand_in("ada", "right");
  hand_in("ada", "wrong", "cs/two");
  submit(as("bob"), "right");
  hand_in("tess", "right");
  work();
  EXPECT_EQ(points_of("ada", "cs/one"), 10);
  EXPECT_EQ(points_of("ada", "cs/two"), 20);
  EXPECT_EQ(points_of("ada", "cs"), 30);
  EXPECT_EQ(points_of("bob", "cs"), 0);
  EXPECT_THROW(points_of("tess"), NotFound);
  const Standings practice = app::scoreboard(as("ada"), {}).standings;
  ASSERT_EQ(practice.rows.size(), 1);
  EXPECT_EQ(practice.rows[0].user, "bob");
}

TEST_F(Courses, AStudentSeesOnlyTheirOwnLineAndExtension) {
  change({{"due", "2030-01-05T12:00"}});
  extend(as("tess"), "cs/one", "ada", "2030-01-09T12:00");
  const SubmissionId id = hand_in("ada", "right");
  const Gradebook book = app::find_gradebook(as("bob"), "cs");
  ASSERT_EQ(book.lines.size(), 1);
  EXPECT_EQ(book.lines[0].student.user, "bob");
  EXPECT_TRUE(book.assignments.at(0).event.extensions.empty());
  EXPECT_THROW(app::report_of(as("bob"), id), NotFound);
  EXPECT_EQ(app::report_of(as("tom"), id).user, "ada");
}

TEST_F(Courses, StaffDoNotSeeTheirStudentsPractice) {
  EXPECT_THROW(app::report_of(as("tess"), submit(as("ada"), "right")), NotFound);
}

TEST_F(Courses, AHiddenProblemIsOpenToTheCourseFromItsOpening) {
  hide_problem();
  change({{"opens", "2030-01-02T00:00Z"}, {"due", "2030-01-03T00:00Z"}, {"late_penalty", "50"}});
  extend(as("tess"), "cs/one", "bob", "2030-01-04T00:00Z");
  const auto sees = [&](const char* user) {
    return app::problem_if_visible(as(user), "double") != nullptr;
  };
  EXPECT_FALSE(sees("ada"));
  EXPECT_TRUE(sees("tom"));
  EXPECT_THROW(hand_in("ada", "right"), NotFound);
  clock.advance(24h);
  EXPECT_TRUE(sees("ada"));
  EXPECT_FALSE(sees("eve"));
  EXPECT_THAT(refusal_of([&] { submit(as("ada"), "right"); }), HasSubstr("hand it in for cs/one"));
  clock.advance(48h + 1ms);
  EXPECT_TRUE(sees("ada"));
  EXPECT_TRUE(sees("bob"));
}

TEST_F(Courses, AHiddenProblemStaysReadablePastItsDueTimeAndLateWorkIsStored) {
  hide_problem();
  change({{"due", "2030-01-02T00:00:00Z"}});
  clock.advance(24h);
  const SubmissionId on_time = hand_in("ada", "wrong");
  clock.advance(1ms);
  EXPECT_THAT(app::visible_problem(as("ada"), "double").events,
              ::testing::ElementsAre(event("cs/one")));
  const SubmissionId late = hand_in("ada", "right");
  work();

  EXPECT_FALSE(app::report_of(as("ada"), on_time).late);
  const Report report = app::report_of(as("ada"), late);
  EXPECT_TRUE(report.late);
  EXPECT_EQ(report.penalty, 100);
  EXPECT_EQ(points_of("ada"), 4);
  EXPECT_THAT(refusal_of([&] { submit(as("ada"), "right"); }), HasSubstr("hand it in for cs/one"));
  EXPECT_THROW(app::visible_problem(as("eve"), "double"), NotFound);

  extend(as("tess"), "cs/one", "ada", "2030-01-03T00:00Z");
  EXPECT_EQ(points_of("ada"), 10);
}

TEST_F(Courses, AnExtensionNeverShortensTheTime) {
  change({{"due", "2030-01-02T00:00Z"}});
  EXPECT_THAT(refusal_of([&] { extend(as("tess"), "cs/one", "ada", "2030-01-01T12:00Z"); }),
              HasSubstr("is due later"));
  extend(as("tess"), "cs/one", "ada", "2030-01-03T00:00Z");
  change({{"due", "2030-01-10T00:00Z"}});
  clock.advance(5 * 24h);
  hand_in("ada", "right");
  work();
  EXPECT_EQ(points_of("ada"), 10);
}

TEST_F(Courses, ACompileErrorAndAStruckSubmissionUseNoTry) {
  change({{"tries", "2"}});
  hand_in("ada", "does not compile");
  const SubmissionId second = hand_in("ada", "wrong");
  EXPECT_THAT(refusal_of([&] { hand_in("ada", "right"); }), HasSubstr("none is left"));
  work();
  hand_in("ada", "wrong");
  EXPECT_THAT(refusal_of([&] { hand_in("ada", "right"); }), HasSubstr("none is left"));
  app::strike(as("tess"), {second}, true);
  EXPECT_NO_THROW(hand_in("ada", "right"));
}

TEST_F(Courses, OnlyTheAllowedLanguagesAreTaken) {
  config.languages.push_back({.id = "other", .name = "Other"});
  change({{"languages", "other"}});
  EXPECT_THAT(refusal_of([&] { hand_in("ada", "right"); }),
              HasSubstr("does not take Fake, only other"));
}

TEST_F(Courses, TheAssignmentsFeedbackReplacesTheProblems) {
  const SubmissionId id = hand_in("ada", "wrong");
  work();
  EXPECT_TRUE(app::report_of(as("ada"), id).counterexample);
  change({{"feedback", "verdict"}});
  EXPECT_FALSE(app::report_of(as("ada"), id).counterexample);
  EXPECT_FALSE(app::authors_report_of(as("tom"), id).counterexample);
  EXPECT_TRUE(app::report_of(as("tom"), id).counterexample);
}

TEST_F(Courses, MarksSurviveARejudgeAndShowOnceReleased) {
  const SubmissionId id = hand_in("ada", "wrong");
  work();
  app::comment_on(as("tom"), id, "Think of 7.", 1);
  give_points(as("tom"), "cs/one", "ada", "6.5", "Nearly");
  rejudge(as("tess"), {.to = event("cs/one")});
  EXPECT_EQ(app::unsettled_in(as("tess"), app::find_gradebook(as("tess"), "cs")).submissions, 1);
  work();
  EXPECT_EQ(points_of("ada"), 6.5);
  EXPECT_EQ(points_of("ada", "cs", "ada"), 4);
  EXPECT_FALSE(app::report_of(as("ada"), id).marking);

  app::release_marks(as("tess"), event("cs/one").id, true);
  EXPECT_EQ(points_of("ada", "cs", "ada"), 6.5);
  const Marking marking = app::report_of(as("ada"), id).marking.value();
  EXPECT_EQ(marking.reason, "Nearly");
  EXPECT_EQ(marking.comments.at(0).quote, "wrong");
}

TEST_F(Courses, ACommentThatItsAuthorSendsTwiceIsStoredOnce) {
  const SubmissionId id = hand_in("ada", "wrong");
  const auto comment = [&](const char* user, const char* text, std::optional<std::int64_t> line) {
    return app::comment_on(as(user), id, text, line).id;
  };
  const std::int64_t first = comment("tom", "Think of 7.", 1);
  EXPECT_NE(comment("tom", "Think of 7.", {}), first);
  EXPECT_NE(comment("tom", "Think of 8.", 1), first);
  EXPECT_NE(comment("tess", "Think of 7.", 1), first);
  EXPECT_EQ(comment("tom", "Think of 7.", 1), first);
  EXPECT_EQ(app::report_of(as("tom"), id).marking.value().comments.size(), 4);
}

TEST_F(Courses, AMistypedMarkIsRefusedWithItsCause) {
  const SubmissionId id = hand_in("ada", "wrong");
  const auto points = [&](const char* user, const char* text, const char* reason) {
    return refusal_of([&] { give_points(as("tom"), "cs/one", user, text, reason); });
  };
  EXPECT_THAT(points("ada", "11", "Good"), HasSubstr("from 0 to 10"));
  EXPECT_THAT(points("ada", "nan", "Good"), HasSubstr("from 0 to 10"));
  EXPECT_THAT(points("ada", "5", " "), HasSubstr("give a reason"));
  EXPECT_THAT(points("eve", "5", "Good"), HasSubstr("eve"));
  EXPECT_THAT(refusal_of([&] { app::comment_on(as("tom"), id, "Here", 2); }),
              HasSubstr("there is no line 2"));
}

TEST_F(Courses, AStudentCannotBackdateOrSpeakForAnother) {
  const auto send = [&](const char* user, const app::Solution& solution) {
    return app::submit(as(user),
                       {.problem = "double", .solutions = {solution}, .to = event("cs/one")});
  };
  const Program right = program("right");
  EXPECT_THROW(send("ada", {.program = right, .at = clock.now()}), app::Forbidden);
  EXPECT_THROW(send("ada", {.program = right, .author = person("bob")}), app::Forbidden);
  const app::Solution downloaded{.program = right, .author = person("bob"), .work_digest = "first"};
  EXPECT_EQ(send("tom", downloaded), send("tom", downloaded));
}

TEST_F(Courses, ACopyKeepsTheTimeOfDayAcrossDaylightSaving) {
  change({{"due", "2030-01-31T23:59"}, {"tries", "3"}});
  extend(as("tess"), "cs/one", "ada", "2030-02-05T12:00");
  app::copy_course(as("tess"), course("cs"), "summer", "", 26 * 7 * 24h);
  const Assignment copy = app::find_assignment(as("tom"), "summer/one");
  EXPECT_EQ(format_instant(copy.event.window.due.value()), "2030-08-01T21:59:59.999Z");
  EXPECT_EQ(copy.event.policy.tries, 3);
  EXPECT_TRUE(copy.event.extensions.empty());
  EXPECT_THROW(app::find_course(as("ada"), "summer"), NotFound);
}

TEST_F(Courses, NoGradeOfAnArchivedCourseChanges) {
  const SubmissionId id = hand_in("ada", "wrong");
  work();
  app::set_archived(as("tess"), course("cs"), true);
  EXPECT_THAT(refusal_of([&] { hand_in("ada", "right"); }), HasSubstr("archived"));
  EXPECT_THAT(refusal_of([&] { change({{"due", "2020-01-01T00:00"}}); }), HasSubstr("archived"));
  EXPECT_THAT(refusal_of([&] { app::strike(as("tess"), {id}, true); }), HasSubstr("archived"));
  EXPECT_THAT(refusal_of([&] { app::strike(as_operator(), {id}, true); }), HasSubstr("archived"));
  EXPECT_TRUE(rejudge(as_operator(), {.problem = "double"}).empty());
  EXPECT_TRUE(rejudge(as_operator(), {.ids = {id}}).empty());
  EXPECT_EQ(points_of("ada", "cs", "ada"), 4);
}

TEST_F(Courses, AnAssignmentThatHoldsWorkIsNotRemoved) {
  hand_in("ada", "right");
  EXPECT_THAT(refusal_of([&] { app::remove_assignment(as("tess"), event("cs/one").id); }),
              HasSubstr("holds work"));
}

TEST_F(Courses, AProblemIsNeverWorthLessThanItsPointsByHand) {
  give_points(as("tom"), "cs/one", "ada", "8", "Nearly");

  EXPECT_THAT(refusal_of([&] {
                change({{"problems", "double=5"}});
              }),
              HasSubstr("ada has 8 points by hand for double"));
  EXPECT_NO_THROW(change({{"problems", "double=8"}}));
}

TEST_F(Courses, ReportsToHandBackKeepTheScoresThatAContestKeeps) {
  add_contest("cup", {{"problems", "double"}, {"start", "now"}, {"duration", "1h"}});
  hand_in("ada", "wrong");
  work();
  const auto handed_back = [&] {
    const TempFolder folder;
    app::write_student_reports(as("tess"), app::find_gradebook(as("tess"), "cs"),
                               home / "reports.zip");
    unpack_zip(home / "reports.zip", folder.path(), config.archive_limits);
    return read_file(folder / "ada/points.txt");
  };

  EXPECT_THAT(handed_back(), HasSubstr("double: 0 of 10"));
  clock.advance(1h);
  EXPECT_THAT(handed_back(), HasSubstr("double: 4 of 10"));
}

}  // namespace
}  // namespace grader::testing
