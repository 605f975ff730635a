#include "app/contests/contests.hpp"
#include "app/contests/teams.hpp"
#include "app/courses/exams/addresses.hpp"
#include "app/courses/exams/collecting.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "app/submissions/drafts.hpp"
#include "app/submissions/runs.hpp"
#include "app/submissions/scores.hpp"
#include "app/submissions/submissions.hpp"
#include "app/submissions/trials.hpp"
#include "classroom.hpp"
#include "report/coursework.hpp"
#include "store/assignments.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// "cs/exam" is the problem "secret" for 10 points, lasts an hour, and is due in three.
struct Exams : ::testing::Test, Classroom {
  Exams() {
    fs::copy(problem().folder, config.own_problems() / "secret", fs::copy_options::recursive);
    app::set_problem_hidden(as_operator(), "secret", false);
    add_assignment(as("tess"), "cs/exam",
                   {{"problems", "secret=10"}, {"duration", "1h"}, {"due", in(3h)}});
  }

  std::string in(std::chrono::minutes span) { return format_timestamp(clock.now() + span); }

  actions::Json on_exam(const std::string& user, const std::string& action, Typed values = {}) {
    return act(as(user), action, {{"{assignment}", "cs/exam"}}, std::move(values)).value;
  }

  void start(const std::string& user) { on_exam(user, "startExam"); }
  void set(Typed settings) { on_exam("tess", "changeAssignment", std::move(settings)); }

  void accommodate(const std::string& user, const std::string& factor) {
    act(as("tess"), "accommodate", {{"{course}", "cs"}, {"user", user}, {"time", factor}});
  }

  SubmissionId answer(const std::string& user, const std::string& source) {
    return app::submit(
               as(user),
               {.problem = "secret", .solutions = {{program(source)}}, .to = event("cs/exam")})
        .at(0);
  }

  app::KeptDraft type(const std::string& user, const std::string& text,
                      const std::string& problem = "secret") {
    return app::keep_draft(as(user), problem, {"fake", text}, app::DraftSave::fresh);
  }

  std::vector<std::string> problems_of(const std::string& user) {
    std::vector<std::string> ids;
    std::ranges::transform(app::visible_problems(as(user)), std::back_inserter(ids),
                           [](const auto& entry) { return entry.problem->id; });
    return ids;
  }

  /// Lets time pass, hands in the drafts, grades them, and counts the exam's submissions.
  std::size_t after(std::chrono::minutes span) {
    clock.advance(span);
    app::collect_drafts(backend);
    work();
    return list_submissions(database, {.event = event("cs/exam").id}).size();
  }
};

TEST_F(Exams, NothingOfTheProblemsIsVisibleBeforeStartThoughTheyAreOpenToOthers) {
  EXPECT_THAT(problems_of("ada"), ElementsAre("double"));
  EXPECT_THAT(problems_of("eve"), ElementsAre("double", "secret"));
  const Assignment sealed = app::find_assignment(as("ada"), "cs/exam");
  EXPECT_THAT(app::ids_of(sealed.event.problems), ElementsAre("?"));
  EXPECT_EQ(app::find_gradebook(as("ada"), "cs").lines.at(0).max_total, 20);
  EXPECT_THROW(answer("ada", "right"), NotFound);
  EXPECT_THROW(submit(as("ada"), "right", "secret"), NotFound);
  EXPECT_THROW(app::queue_trial(as("ada"), "secret", program("right"), {}), NotFound);
}

TEST_F(Exams, OneWhoMissedItSeesItOnlyOnceTheMarksAreReleased) {
  app::set_problem_hidden(as_operator(), "secret", true);
  clock.advance(4h);
  EXPECT_THAT(refusal_of([&] { start("ada"); }), HasSubstr("is not open to ada now"));
  EXPECT_THAT(problems_of("ada"), ElementsAre("double"));
  on_exam("tess", "releaseMarks");
  EXPECT_THAT(problems_of("ada"), ElementsAre("double", "secret"));
}

TEST_F(Exams, ReleasingTheMarksOpensItToNobodyWhileSomeoneHasALaterDay) {
  app::set_problem_hidden(as_operator(), "secret", true);
  set({{"rubric", "Style=5"}});
  as("cy");
  app::set_member(as("tess"), course("cs"), person("cy"), CourseRole::student);
  start("ada");
  const SubmissionId own = answer("ada", "wrong");
  after(4h);
  on_exam("tom", "markItem", {{"user", "ada"}, {"item", "Style"}, {"points", "3"}});
  extend(as("tess"), "cs/exam", "bob", in(24h));
  on_exam("tess", "releaseMarks");
  EXPECT_EQ(points_of("ada", "cs/exam", "ada"), 7);
  EXPECT_THROW(app::source_of(as("ada"), own), app::Forbidden);
  for (const char* user : {"ada", "bob", "cy"})
    EXPECT_THAT(problems_of(user), ElementsAre("double")) << user;
  start("bob");
  EXPECT_THAT(problems_of("bob"), ElementsAre("secret"));

  after(25h);
  EXPECT_NO_THROW(app::source_of(as("ada"), own));
  for (const char* user : {"ada", "bob", "cy"})
    EXPECT_THAT(problems_of(user), ElementsAre("double", "secret")) << user;
}

TEST_F(Exams, DuringItNothingElseExistsAndAfterwardsAllIsBack) {
  add_contest("cup", {{"problems", "double"}, {"start", "now"}, {"duration", "5h"}});
  app::join_contest(as_operator(), event("cup").id, lms::read_team_list("ada").teams);
  app::add_course(as_operator(), "art", "", person("ada"));
  const SubmissionId earlier = hand_in("ada", "right");
  type("ada", "notes");
  type("ada", "homework", "double");
  work();
  clock.advance(1min);
  start("ada");

  EXPECT_THAT(problems_of("ada"), ElementsAre("secret"));
  EXPECT_THROW(app::source_of(as("ada"), earlier), NotFound);
  EXPECT_THAT(app::find_submissions(as("ada"), {}).reports, IsEmpty());
  EXPECT_THROW(app::find_course(as("ada"), "art"), NotFound);
  EXPECT_EQ(app::find_gradebook(as("ada"), "cs").assignments.size(), 1);
  EXPECT_THAT(app::visible_contests(as("ada")), IsEmpty());
  for (const char* to : {"cs/one", "cup"}) EXPECT_THROW(hand_in("ada", "right", to), NotFound);
  EXPECT_THROW(submit(as("ada"), "right", "secret"), InputError);
  EXPECT_THROW(app::queue_trial(as("ada"), "double", program("right"), {}), NotFound);
  EXPECT_THROW(app::require_runs(as("ada")), app::Forbidden);
  EXPECT_THROW(app::scoreboard(as("ada"), {}), app::Forbidden);
  for (const char* id : {"secret", "double"}) {
    EXPECT_FALSE(app::draft_for(as("ada"), id));
    EXPECT_FALSE(type("ada", "new", id).clash);
  }
  EXPECT_EQ(app::draft_versions(as("ada"), "secret").size(), 1);
  EXPECT_THAT(app::draft_versions(as("ada"), "double"), IsEmpty());
  EXPECT_NO_THROW(app::source_of(as("ada"), answer("ada", "right")));

  clock.advance(61min);
  EXPECT_NO_THROW(app::source_of(as("ada"), earlier));
  EXPECT_NO_THROW(app::require_runs(as("ada")));
  EXPECT_EQ(app::draft_versions(as("ada"), "double").size(), 2);
}

TEST_F(Exams, OneWhoHasFinishedSeesOnlyTheirPointsUntilNobodyCanSitIt) {
  accommodate("bob", "2");
  start("ada");
  const SubmissionId own = answer("ada", "wrong");
  type("ada", "wrong");
  on_exam("ada", "finishExam");
  const auto expect_sealed = [&] {
    EXPECT_THAT(problems_of("ada"), ElementsAre("double"));
    EXPECT_THAT(refusal_of([&] { app::visible_problem(as("ada"), "secret"); }),
                HasSubstr("when everyone's time is over"));
    EXPECT_THAT(refusal_of([&] { app::source_of(as("ada"), own); }), HasSubstr("has ended"));
    EXPECT_THAT(app::find_submissions(as("ada"), {}).reports, IsEmpty());
    EXPECT_THAT(app::draft_versions(as("ada"), "secret"), IsEmpty());
    EXPECT_EQ(points_of("ada", "cs/exam", "ada"), 4);
    EXPECT_NO_THROW(app::source_of(as("tom"), own));
  };
  after(170min);
  expect_sealed();
  start("bob");
  after(69min);
  expect_sealed();

  after(2min);
  EXPECT_THAT(problems_of("ada"), ElementsAre("double", "secret"));
  EXPECT_EQ(app::find_submissions(as("ada"), {}).reports.size(), 1);
  EXPECT_EQ(app::draft_versions(as("ada"), "secret").size(), 1);
  on_exam("tess", "resetSitting", {{"user", "bob"}});
  extend(as("tess"), "cs/exam", "bob", in(24h));
  expect_sealed();
}

TEST_F(Exams, WorkThatStaffEnterCountsForOneWhoNeverStarted) {
  app::set_problem_hidden(as_operator(), "secret", true);
  const SubmissionId entered =
      app::submit(as("tom"), {.problem = "secret",
                              .solutions = {{program("right"), person("ada")}},
                              .to = event("cs/exam")})
          .at(0);
  work();
  const Gradebook book = app::find_gradebook(as("ada"), "cs/exam");
  EXPECT_EQ(book.lines.at(0).total, 10);
  EXPECT_THAT(grade_line_json(book, book.lines.at(0)).dump(), ::testing::Not(HasSubstr("secret")));
  EXPECT_THROW(app::report_of(as("ada"), entered), app::Forbidden);
  clock.advance(4h);
  EXPECT_NO_THROW(app::report_of(as("ada"), entered));
  EXPECT_THAT(problems_of("ada"), ElementsAre("double", "secret"));
  EXPECT_THAT(problems_of("bob"), ElementsAre("double"));
}

TEST_F(Exams, ASittingOutlastsAChangeOfSectionOrOfTheOpeningTime) {
  app::set_sections(as("tess"), course("cs"), person("ada"), {"B"});
  on_exam("tess", "extendAssignment", {{"section", "B"}, {"due", in(48h)}});
  clock.advance(24h);
  start("ada");
  clock.advance(10min);
  on_exam("tess", "extendAssignment", {{"section", "B"}, {"opens", in(1h)}});
  answer("ada", "wrong");
  app::set_sections(as("tess"), course("cs"), person("ada"), {"A"});
  clock.advance(10min);
  answer("ada", "right");
  after(41min);
  EXPECT_THROW(answer("ada", "right"), InputError);
  EXPECT_EQ(points_of("ada", "cs/exam"), 10);
}

TEST_F(Exams, EachHasTheirOwnClockWhichASecondPressDoesNotRestart) {
  start("ada");
  clock.advance(50min);
  start("ada");
  start("bob");
  clock.advance(11min);
  EXPECT_THAT(refusal_of([&] { answer("ada", "right"); }), HasSubstr("has ended"));
  EXPECT_THAT(refusal_of([&] { start("ada"); }), HasSubstr("has sat cs/exam already"));
  answer("bob", "right");
  work();
  EXPECT_EQ(points_of("bob", "cs/exam"), 10);
  EXPECT_THROW(on_exam("ada", "finishExam", {{"user", "bob"}}), app::Forbidden);
}

TEST_F(Exams, AnAccommodationReachesPastTheDueTimeButNeverIntoAPastExam) {
  start("bob");
  accommodate("ada", "1.5");
  clock.advance(70min);
  accommodate("bob", "2");
  EXPECT_THROW(answer("bob", "right"), InputError);
  clock.advance(50min);
  EXPECT_EQ(on_exam("ada", "startExam")["time"], "90m");
  accommodate("ada", "none");
  clock.advance(89min);
  answer("ada", "right");
  EXPECT_EQ(after(2min), 1);
  EXPECT_EQ(points_of("ada", "cs/exam"), 10);
  EXPECT_THROW(answer("ada", "right"), InputError);
}

TEST_F(Exams, StaffAddTimeUndoAnEarlyFinishAndTakeAStartBack) {
  start("ada");
  EXPECT_EQ(on_exam("ada", "finishExam")["state"], "finished");
  EXPECT_NO_THROW(app::require_runs(as("ada")));
  EXPECT_EQ(on_exam("tess", "setExtraTime", {{"user", "ada"}, {"extra", "10m"}})["state"],
            "sitting");
  clock.advance(69min);
  answer("ada", "wrong");
  type("ada", "right");
  EXPECT_EQ(on_exam("tess", "resetSitting", {{"user", "ada"}})["state"], "not_started");
  EXPECT_EQ(after(5min), 1);
  EXPECT_EQ(points_of("ada", "cs/exam"), 4);
  EXPECT_EQ(on_exam("ada", "startExam")["time"], "1h");
}

TEST_F(Exams, TheDraftAtTheEndIsHandedInOnceHoweverLateTheJudgeComesToIt) {
  start("ada");
  type("ada", "right");
  EXPECT_EQ(after(59min), 0);
  clock.advance(2min);
  type("ada", "crashes");
  EXPECT_EQ(app::unsettled_in(as("tess"), app::find_gradebook(as("tess"), "cs")).submissions, 1);
  EXPECT_EQ(after(48h), 1);
  EXPECT_EQ(after(1min), 1);
  EXPECT_EQ(points_of("ada", "cs/exam"), 10);
}

TEST_F(Exams, TheDraftNeverLowersThePointsEvenIfTheLastSubmissionCounts) {
  Assignment exam = load_assignment(database, event("cs/exam").id);
  exam.event.policy.counts = Counts::last;
  save_assignment(database, exam);
  for (const char* name : {"ada", "bob"}) start(name);
  answer("ada", "right");
  type("ada", "wrong");
  answer("bob", "wrong");
  type("bob", "right");
  EXPECT_EQ(after(61min), 4);
  for (const char* name : {"ada", "bob"}) {
    EXPECT_EQ(points_of(name, "cs/exam"), 10) << name;
    EXPECT_EQ(points_of(name, "cs/exam", name), 10) << name;
  }
}

TEST_F(Exams, NoDraftIsHandedInIfItIsOldEmptyAlreadyThereOrBeyondTheTries) {
  for (const char* name : {"cy", "di"})
    app::set_member(as("tess"), course("cs"), find_or_add_user(database, name),
                    CourseRole::student);
  set({{"tries", "2"}});
  type("ada", "right");
  clock.advance(1min);
  for (const char* name : {"ada", "bob", "cy", "di"}) start(name);
  type("bob", " \n");
  answer("cy", "wrong");
  type("cy", "wrong\n");
  for (int i = 0; i < 2; ++i) answer("di", "wrong");
  type("di", "right");
  EXPECT_EQ(after(61min), 3);
}

TEST_F(Exams, ADraftWhoseLanguageWasNeverChosenIsHandedInAllTheSame) {
  start("ada");
  app::keep_draft(as("ada"), "secret", {.text = "right"}, app::DraftSave::fresh);
  EXPECT_EQ(after(61min), 1);
  EXPECT_EQ(points_of("ada", "cs/exam"), 10);
}

TEST_F(Exams, ADraftOfSeveralFilesIsHandedInWhole) {
  start("ada");
  app::keep_draft(as("ada"), "secret",
                  {.language = "fake",
                   .text = R"([{"name": "main.fake", "source": "right"},
                               {"name": "more.fake", "source": "wrong"}])",
                   .has_files = true},
                  app::DraftSave::fresh);
  on_exam("ada", "finishExam");
  ASSERT_EQ(after(1min), 1);
  EXPECT_EQ(app::source_of(as("tom"), 1).files.size(), 2);
}

TEST_F(Exams, ItsGradesStayInsideAndItsLimitsHoldUntilTheLastSittingEnds) {
  const auto sent = [&] {
    return app::released_points(database, app::find_course(as_operator(), "cs").course, clock.now())
        .at(event("cs/exam").id)
        .at(0)
        .points;
  };
  set({{"tries", "3"}});
  accommodate("bob", "2");
  start("ada");
  answer("ada", "right");
  after(170min);
  start("bob");
  after(60min);
  EXPECT_FALSE(sent());
  EXPECT_THROW(submit(as("ada"), "right", "secret"), InputError);
  after(11min);
  EXPECT_EQ(sent(), 10);
  EXPECT_NO_THROW(submit(as("ada"), "right", "secret"));
}

TEST_F(Exams, AnOddTimeIsShownInMinutesAndSecondsAsItCanBeTyped) {
  set({{"duration", "50m"}});
  accommodate("ada", "1.25");
  EXPECT_EQ(on_exam("ada", "startExam")["time"], "62m30s");
  EXPECT_EQ(on_exam("tess", "changeAssignment", {{"duration", "62m30s"}})["duration"], "62m30s");
}

TEST_F(Exams, ItStartsOnlyFromItsAddresses) {
  set({{"from", "192.0.2.0/25, 2001:db8::/32"}});
  app::Caller ada = as("ada");
  const auto press = [&] { act(ada, "startExam", {{"{assignment}", "cs/exam"}}); };
  ada.actor.address = "192.0.2.128";
  EXPECT_THAT(refusal_of(press), HasSubstr("at 192.0.2.128, is not among them"));
  ada.actor.address = "192.0.2.127";
  EXPECT_NO_THROW(press());
}

TEST(ExamAddresses, ARangeHoldsJustItsOwn) {
  EXPECT_TRUE(app::is_in_range("::ffff:192.0.2.9", "192.0.2.0/24"));
  EXPECT_TRUE(app::is_in_range("192.0.2.9", "192.0.2.9"));
  EXPECT_TRUE(app::is_in_range("192.0.2.9", "0.0.0.0/0"));
  EXPECT_TRUE(app::is_in_range("2001:db8:ffff::1", "2001:db8::/32"));
  EXPECT_FALSE(app::is_in_range("192.0.2.8", "192.0.2.9"));
  EXPECT_FALSE(app::is_in_range("2001:db9::1", "2001:db8::/32"));
  EXPECT_FALSE(app::is_in_range("2001:db8::1", "0.0.0.0/0"));
  EXPECT_FALSE(app::is_in_range("unknown", "::/0"));
  EXPECT_FALSE(app::is_in_range("", "::/0"));
}

TEST_F(Exams, BadSettingsAreRefusedByName) {
  const auto refusal = [&](const char* key, const char* value) {
    return refusal_of([&] { set({{key, value}}); });
  };
  for (const char* range : {"192.0.2.0/33", "192.0.2", "lab", "192.0.2.0/", "::/129"})
    EXPECT_THAT(refusal("from", range), HasSubstr("is no range of addresses")) << range;
  for (const char* span : {"0m", "-1h", "8d"})
    EXPECT_THAT(refusal("duration", span), HasSubstr("from 1s to 7d")) << span;
  EXPECT_THAT(refusal("team_size", "2"), HasSubstr("no teams"));
  EXPECT_THAT(refusal("late_penalty", "10"), HasSubstr("no late penalty"));
  EXPECT_THAT(refusal_of([&] { change({{"from", "192.0.2.0/24"}}); }), HasSubstr("a duration"));
  EXPECT_THAT(refusal_of([&] { accommodate("ada", "0.5"); }), HasSubstr("from 1 to 5"));
  EXPECT_THAT(refusal_of([&] { accommodate("tom", "2"); }), HasSubstr("not a student"));
  EXPECT_THAT(refusal_of([&] { start("tom"); }), HasSubstr("only a student"));
  EXPECT_THAT(refusal_of([&] {
                on_exam("tess", "setAssignmentTeam", {{"users", "ada\nbob"}});
              }),
              HasSubstr("each sits alone"));
}

TEST_F(Exams, ACopyOfTheCourseHasItsRulesAndNobodysTeamOrClock) {
  set({{"from", "192.0.2.0/24"}});
  change({{"team_size", "3"}});
  act(as("tess"), "setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", "ada\nbob"}});
  on_exam("tess", "startExam", {{"user", "ada"}});
  app::copy_course(as("tess"), course("cs"), "next", "", 24h);
  const Event exam = app::find_assignment(as("tess"), "next/exam").event;
  EXPECT_EQ(exam.policy.duration, 1h);
  EXPECT_THAT(exam.policy.addresses, ElementsAre("192.0.2.0/24"));
  EXPECT_THAT(exam.sittings, IsEmpty());
  const Event pairs = app::find_assignment(as("tess"), "next/one").event;
  EXPECT_EQ(pairs.policy.team_size, 3);
  EXPECT_THAT(pairs.teams, IsEmpty());
}

TEST_F(Exams, TwoAccountsThatBothSatItAreNotMergedAndEitherCanBeDeleted) {
  for (const char* name : {"ada", "bob"}) {
    accommodate(name, "1.5");
    start(name);
    type(name, "right");
  }
  EXPECT_THAT(refusal_of([&] {
                act(as_operator(), "mergeUser", {{"{user}", "ada"}, {"into", "bob"}});
              }),
              HasSubstr("each started the exam"));
  act(as_operator(), "deleteUser", {{"{user}", "ada"}});
  EXPECT_EQ(after(91min), 1);
  EXPECT_NO_THROW(act(as_operator(), "deleteUser", {{"{user}", "bob"}}));
}

}  // namespace
}  // namespace grader::testing
