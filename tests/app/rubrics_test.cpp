#include "app/teaching/rubrics.hpp"

#include "actions/clashes.hpp"
#include "actions/marking.hpp"
#include "actions/subjects.hpp"
#include "app/courses/marking.hpp"
#include "app/people/identities.hpp"
#include "app/permissions.hpp"
#include "app/submissions/submissions.hpp"
#include "app/teaching/overview.hpp"
#include "marked_class.hpp"
#include "report/reasons.hpp"
#include "store/class_accounts.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Rubrics : ::testing::Test, MarkedClass {
  /// "USERS: STATE" for each line of the marking list.
  std::vector<std::string> states(const std::string& reader = "tess") {
    std::vector<std::string> all;
    for (const app::MarkingLine& line : app::marking_lines(as(reader), one())) {
      const TableRow row = actions::marking_table(one(), {line}).rows.at(0);
      all.push_back(fmt::format("{}: {}", row.front(), row.back()));
    }
    return all;
  }

  std::string next_for(const std::string& marker, const std::string& section = "") {
    const actions::Json next =
        act(as(marker), "openNextToMark", {{"{assignment}", "cs/one"}, {"section", section}})
            .value["next"];
    return next.is_null() ? "" : next["users"][0];
  }

  /// The marking page's form for a student, as it is shown now.
  Typed form_for(const std::string& user) {
    Typed form = actions::with_version(actions::mark_values(one(), person(user))).by_key;
    form["{assignment}"] = "cs/one";
    form["{user_id}"] = std::to_string(number_of(person(user)));
    return form;
  }
};

TEST_F(Rubrics, MarksAddToTheTestsAndSurviveARejudgeAndAnExtension) {
  change({{"due", "now"}, {"late_penalty", "50"}});
  clock.advance(1h);
  hand_in("ada", "right");
  work();
  mark("ada", "code style", "2.5");
  EXPECT_EQ(points_of("ada"), 5 + 2.5);
  EXPECT_EQ(one().max_points(), 15);

  rejudge(as("tess"), {.to = event("cs/one")});
  work();
  extend(as("tess"), "cs/one", "ada", "2030-02-01T00:00");
  EXPECT_EQ(points_of("ada"), 10 + 2.5);
  mark("ada", "Code style", "none");
  EXPECT_EQ(points_of("ada"), 10);
}

TEST_F(Rubrics, StudentsSeeNoMarkUntilTheRelease) {
  mark("ada", "Design", "2");
  EXPECT_EQ(points_of("ada", "cs/one", "ada"), 0);
  EXPECT_EQ(points_of("ada", "cs", "ada"), 0);
  EXPECT_THAT(app::find_assignment(as("ada"), "cs/one").event.marks, IsEmpty());
  release();
  EXPECT_EQ(points_of("ada", "cs/one", "ada"), 2);
  EXPECT_THAT(app::find_assignment(as("bob"), "cs/one").event.marks, IsEmpty());
  EXPECT_THROW(app::marking_lines(as("ada"), one()), app::Forbidden);
  EXPECT_THROW(app::give_marks(as("ada"), one().id, person("ada"), {{"Design", 1}}),
               app::Forbidden);
}

TEST_F(Rubrics, TheGradebookSaysWhereMarksAreMissingOnceTheWorkIsDue) {
  const auto notes = [&] { return rule_notes(app::find_gradebook(as("tess"), "cs")); };
  change({{"due", "2030-01-02T12:00"}});
  hand_in("ada", "right");
  work();
  mark("ada", "Design", "2");
  EXPECT_THAT(notes(), IsEmpty());
  clock.advance(48h);
  EXPECT_THAT(notes(), ElementsAre(HasSubstr("one is not all marked for 1 student")));
  mark("ada", "Code style", "0");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Rubrics, AnItemWithAnEqualsSignSurvivesTheSettingsForm) {
  app::rename_item(as("tess"), one().id, "Design", "Uses == well");
  change({{"rubric", actions::assignment_values(one())["rubric"]}});
  EXPECT_EQ(one().event.policy.rubric.at(1).name, "Uses == well");
}

TEST_F(Rubrics, MistakesAreNamed) {
  const auto setting = [&](const std::string& rubric) {
    return refusal_of([&] { change({{"rubric", rubric}}); });
  };
  EXPECT_THAT(setting("Style"), HasSubstr("\"Style\" has no points"));
  EXPECT_THAT(setting("Style=2,5"), HasSubstr("the points of Style"));
  EXPECT_THAT(setting("=3"), HasSubstr("needs a name"));
  EXPECT_THAT(setting("Style=1\nstyle=2"), HasSubstr("twice"));
  EXPECT_THAT(setting("Double=1"), HasSubstr("double is one of the problems"));
  EXPECT_THAT(refusal_of([&] { mark("ada", "Desing", "1"); }), HasSubstr("Code style, Design"));
  EXPECT_THAT(refusal_of([&] { mark("ada", "Design", "2.1"); }), HasSubstr("from 0 to 2"));
  EXPECT_THAT(refusal_of([&] { mark("tom", "Design", "1"); }), HasSubstr("staff"));
  mark("ada", "Design", "2");
  EXPECT_THAT(setting("Design=1"), HasSubstr("ada has 2 points for Design"));
  EXPECT_THAT(refusal_of([&] { app::remove_assignment(as("tess"), one().id); }),
              HasSubstr("holds work or points"));
  change({{"rubric", " Code  style = 3 \r\n\r\nDesign=2\r\n"}});
  EXPECT_EQ(actions::rubric_setting().get(one()), actions::Json({"Code style=3", "Design=2"}));
}

TEST_F(Rubrics, ChangingOneThatHasMarksIsPreviewedAndLosesNone) {
  const auto preview_of = [&](const std::string& rubric) {
    try {
      actions::perform(actions::action_named("changeAssignment"), as("tess"),
                       {{{"{assignment}", "cs/one"}, {"rubric", rubric}}}, "");
    } catch (const actions::Unconfirmed& unconfirmed) {
      return unconfirmed.preview;
    }
    return app::Preview();
  };
  EXPECT_TRUE(preview_of("Code style=4\nDesign=2").empty());
  mark("ada", "Design", "2");
  EXPECT_TRUE(preview_of("Design=2\nCode style=4").empty());
  EXPECT_THAT(preview_of("Code style=4\nDesign=8").question, HasSubstr("worth 8 in place of 2"));
  const app::Preview removal = preview_of("Code style=4");
  ASSERT_EQ(removal.falls.size(), 1);
  EXPECT_THAT(actions::fall_text(removal.falls[0]), HasSubstr("ada in cs/one: from 2 points to 0"));
  EXPECT_EQ(points_of("ada"), 2);

  change({{"rubric", "none"}});
  EXPECT_EQ(points_of("ada"), 0);
  change({{"rubric", "Design=2"}});
  EXPECT_EQ(points_of("ada"), 2);
  app::rename_item(as("tess"), one().id, "design", "Structure");
  EXPECT_EQ(one().event.marks.at({person("ada"), "Structure"}), 2);
}

TEST_F(Rubrics, ACopyOfTheCourseHasTheRubricAndNoMarks) {
  mark("ada", "Design", "2");
  app::copy_course(as("tess"), course("cs"), "next", "", 24h);
  const Assignment copy = app::find_assignment(as("tess"), "next/one");
  EXPECT_EQ(actions::rubric_setting().get(copy), actions::Json({"Code style=3", "Design=2"}));
  EXPECT_THAT(copy.event.marks, IsEmpty());
}

TEST_F(Rubrics, TwoMarkersAreNeverSentToTheSameWork) {
  hand_in("ada", "right");
  EXPECT_EQ(next_for("tom"), "ada");
  EXPECT_EQ(next_for("tess"), "");
  hand_in("bob", "right");
  EXPECT_EQ(next_for("tess"), "bob");
  EXPECT_THAT(states(), ElementsAre("ada: To mark; open with tom", "bob: To mark"));
  clock.advance(31min);
  EXPECT_EQ(next_for("tess"), "ada");
}

TEST_F(Rubrics, TheNextIsOfTheSectionThatIsAskedFor) {
  hand_in("ada", "right");
  hand_in("bob", "right");
  save_sections(database, course("cs"), person("ada"), {"Mon"});
  for (const char* name : {"bob", "tom"})
    save_sections(database, course("cs"), person(name), {"Tue"});
  EXPECT_EQ(next_for("tom", "tue"), "bob");
  EXPECT_EQ(next_for("tess", "Tue"), "");
  EXPECT_EQ(next_for("tom", "Mon"), "ada");
  EXPECT_THAT(refusal_of([&] { next_for("tom", "Wed"); }), HasSubstr("Wed"));
}

TEST_F(Rubrics, AFormThatWasOpenMeanwhileUndoesNothingAndHidesNoNewWork) {
  const std::string id = std::to_string(hand_in("ada", "wrong"));
  const Typed old_form = form_for("ada");
  mark("ada", "Design", "2");
  const Typed own{{"mark_for_code_style", "1"}, {"comment", "Tidy"}, {"place", id}, {"seen", id}};
  EXPECT_THROW(act(as("tess"), "markWork", own, old_form), actions::Clash);
  EXPECT_THAT(app::used_comments(as("tess"), one()), IsEmpty());

  hand_in("ada", "right");
  act(as("tess"), "markWork", own, form_for("ada"));
  EXPECT_EQ(points_of("ada"), 3);
  EXPECT_THAT(states(), ElementsAre("ada: Handed in again", "bob: Nothing handed in"));
  act(as("tess"), "markWork", form_for("ada"));
  EXPECT_THAT(states().at(0), HasSubstr("ada: Marked by"));

  const Typed before_rename = form_for("bob");
  app::rename_item(as("tess"), one().id, "Design", "Structure");
  EXPECT_THROW(act(as("tom"), "markWork", {{"mark_for_design", "1"}}, before_rename), NotFound);
}

TEST_F(Rubrics, AMistakeInACommentSavesNoneOfTheForm) {
  const std::string id = std::to_string(hand_in("ada", "right"));
  const Typed typed{{"mark_for_design", "1"}, {"comment", "Why?"}, {"place", id}, {"line", "9"}};
  EXPECT_THAT(refusal_of([&] { act(as("tom"), "markWork", typed, form_for("ada")); }),
              HasSubstr("no line 9"));
  EXPECT_THAT(one().event.marks, IsEmpty());
}

TEST_F(Rubrics, ATeamIsMarkedOnce) {
  mark("bob", "Code style", "1");
  pair_up();
  hand_in("ada", "right");
  EXPECT_THAT(states(), ElementsAre("ada, bob: To mark"));
  mark("ada", "Design", "2");
  EXPECT_THAT(states(), ElementsAre("ada, bob: Marked by tom"));
  release();
  for (const char* name : {"ada", "bob"}) EXPECT_EQ(points_of(name, "cs/one", name), 3) << name;
  mark("ada", "Code style", "0");
  EXPECT_EQ(points_of("bob"), 2);
}

TEST_F(Rubrics, ARemovedStudentsMarksReachNoNamesakeAndComeBackWithThem) {
  for (const char* name : {"ada", "bob"}) {
    save_identity(database, person(name), "Sam Park", "");
    app::introduce_member(as(name), course("cs"), person(name));
  }
  EXPECT_THROW(mark("Sam Park", "Design", "1"), InputError);
  mark("ada", "Design", "2");
  const Typed open_form = form_for("ada");
  app::remove_member(as("tess"), course("cs"), person("ada"));
  EXPECT_THROW(mark("ada", "Design", "1"), NotFound);
  EXPECT_THROW(act(as("tom"), "markWork", {{"mark_for_design", "1"}}, open_form), NotFound);
  EXPECT_THAT(states(), ElementsAre("bob: Nothing handed in"));
  app::set_member(as("tess"), course("cs"), person("ada"), CourseRole::student);
  EXPECT_EQ(points_of("ada"), 2);
  EXPECT_EQ(points_of("bob"), 0);
}

TEST_F(Rubrics, MarksOutliveTheirMarkerAndFollowAMerge) {
  mark("ada", "Design", "2");
  mark("bob", "Design", "1");
  EXPECT_THAT(refusal_of([&] { app::merge_accounts(as_operator(), person("ada"), person("bob")); }),
              HasSubstr("different marks for Design"));
  mark("bob", "Design", "none");
  next_for("tom");
  app::merge_accounts(as_operator(), person("ada"), person("bob"));
  app::delete_account(as_operator(), person("tom"));
  EXPECT_EQ(points_of("bob"), 2);
}

TEST_F(Rubrics, TheHomePageCountsWhatWaits) {
  const auto needs = [&] { return app::taught_courses(as("tess")).at(0).assignments.at(0); };
  hand_in("ada", "right");
  work();
  EXPECT_EQ(needs().handed_in, 1);
  EXPECT_EQ(needs().to_mark, 1);
  EXPECT_FALSE(needs().to_release);
  mark("ada", "Design", "2");
  mark("ada", "Code style", "0");
  EXPECT_EQ(needs().to_mark, 0);
  EXPECT_TRUE(needs().to_release);
  release();
  ask("ada", "Why 0?");
  EXPECT_EQ(needs().to_answer, 1);
  EXPECT_THAT(needs().unreadable, IsEmpty());
  EXPECT_THAT(app::taught_courses(as("ada")), IsEmpty());
  app::set_archived(as("tess"), course("cs"), true);
  EXPECT_THAT(app::taught_courses(as("tess")), IsEmpty());
}

}  // namespace
}  // namespace grader::testing
