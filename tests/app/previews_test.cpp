#include "app/audit.hpp"
#include "app/contests/teams.hpp"
#include "app/submissions/rejudging.hpp"
#include "base/files.hpp"
#include "classroom.hpp"
#include "report/coursework.hpp"
#include "store/class_accounts.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

struct Previews : ::testing::Test, Classroom {
  Previews() {
    for (const char* id : {"twice", "spare"})
      fs::copy(problem().folder, config.own_problems() / id, fs::copy_options::recursive);
  }

  /// The preview that stops the action, for someone who has agreed to `agreed`.
  app::Preview preview_of(const std::string& action, const Typed& values,
                          const std::string& agreed = "") {
    try {
      actions::perform(actions::action_named(action), as_operator(), {values}, agreed);
    } catch (const actions::Unconfirmed& unconfirmed) {
      return unconfirmed.preview;
    }
    return {};
  }

  std::vector<std::string> falls(const std::string& action, const Typed& values) {
    std::vector<std::string> lines;
    std::ranges::transform(preview_of(action, values).falls, std::back_inserter(lines),
                           actions::fall_text);
    return lines;
  }

  /// ada solves "double" after 5 minutes, and bob "twice" after 9.
  void hold_contest() {
    add_contest("cup", {{"problems", "double twice"}, {"start", "now"}, {"duration", "1h"}});
    app::join_contest(as_operator(), event("cup").id, lms::read_team_list("ada\nbob").teams);
    clock.advance(5min);
    hand_in("ada", "right", "cup");
    clock.advance(4min);
    app::submit(as("bob"),
                {.problem = "twice", .solutions = {{program("right")}}, .to = event("cup")});
    work();
  }

  std::string stored_bytes() {
    fs::remove(home / "copy.db");
    database.copy_to(home / "copy.db");
    return read_file(home / "copy.db");
  }
};

TEST_F(Previews, AGroupsPointsNameEachFallAndTheReasonThatTheyReplace) {
  save_identity(database, person("ada"), "Ada King", "");
  app::introduce_member(as("ada"), course("cs"), person("ada"));
  const Typed group{
      {"in", "cs/one"},
      {"submissions", fmt::format("{} {}", hand_in("ada", "wrong"), hand_in("bob", "wrong"))},
      {"comment", "Look at 7."},
      {"points", "6"},
      {"reason", "Nearly"}};
  work();
  give_points(as("tom"), "cs/one", "ada", "9", "Oral exam");

  EXPECT_THAT(falls("markGroup", group),
              ElementsAre("Ada King (ada) in cs/one: from 9 points to 6, replacing the points by "
                          "hand for \"Oral exam\""));
  EXPECT_EQ(points_of("bob"), 4);

  const std::string seen = preview_of("markGroup", group).digest();
  hand_in("bob", "right");
  work();
  const app::Preview again = preview_of("markGroup", group, seen);
  EXPECT_EQ(again.falls.size(), 2);
  EXPECT_TRUE(preview_of("markGroup", group, again.digest()).empty());
  EXPECT_EQ(points_of("ada"), 6);
  EXPECT_EQ(points_of("bob"), 6);
}

TEST_F(Previews, PointsByHandThatANewerResultExceedsAreFlagged) {
  const auto notes = [&] { return outdone_notes(app::find_gradebook(as("tom"), "cs")); };
  hand_in("ada", "wrong");
  hand_in("bob", "right");
  work();
  give_points(as("tom"), "cs/one", "ada", "6", "Nearly");
  give_points(as("tom"), "cs/one", "bob", "0", "Copied");
  EXPECT_THAT(notes(), ElementsAre());

  hand_in("ada", "right");
  work();
  EXPECT_THAT(notes(), ElementsAre("ada has 6 points by hand for double in cs/one, but has since "
                                   "earned 10."));
  give_points(as("tom"), "cs/one", "ada", "6", "Still");
  EXPECT_THAT(notes(), ElementsAre());
}

TEST_F(Previews, TakingOutAProblemOrClearingAPenaltyNamesWhoLoses) {
  change({{"problems", "double=30 twice"}, {"due", "now"}, {"late_penalty", "10"}});
  hand_in("bob", "wrong");
  clock.advance(1h);
  hand_in("ada", "right");
  work();

  EXPECT_THAT(
      falls("changeAssignment", {{"{assignment}", "cs/one"}, {"problems", "twice"}}),
      ElementsAre("ada in cs/one: from 27 points to 0", "bob in cs/one: from 12 points to 0"));
  EXPECT_THAT(falls("changeAssignment", {{"{assignment}", "cs/one"}, {"late_penalty", ""}}),
              ElementsAre("ada in cs/one: from 27 points to 0"));
  EXPECT_EQ(points_of("ada"), 27);
  EXPECT_THAT(falls("changeAssignment", {{"{assignment}", "cs/one"}, {"late_penalty", "0"}}),
              ElementsAre());
  EXPECT_EQ(points_of("ada"), 30);
}

TEST_F(Previews, TakingAProblemOutOfAContestNamesWhoLosesARank) {
  hold_contest();
  EXPECT_THAT(falls("changeContest", {{"{contest}", "cup"}, {"problems", "twice"}}),
              ElementsAre("ada in cup: from 1 solved to 0, from rank 1 to 2"));
  EXPECT_THAT(app::terms_of(database, event("cup"), {}).problems, ElementsAre("double", "twice"));
}

TEST_F(Previews, ADryRunOfAnyActionChangesNothing) {
  change({{"rubric", "Style=2"}});
  change({{"due", "now"}});
  extend(as("tess"), "cs/one", "ada", "2030-02-01T00:00");
  hold_contest();
  const std::string id = std::to_string(hand_in("ada", "wrong"));
  submit(as("bob"), "right", "spare");
  as("eve");
  work();
  const RejudgeId rejudge =
      app::start_rejudge(as_operator(), {.problem = "spare"}, app::RejudgeMode::previewed).id;
  work();
  add_assignment(as_operator(), "cs/exam", {{"problems", "twice"}, {"duration", "1h"}});
  act(as_operator(), "startExam", {{"{assignment}", "cs/exam"}, {"user", "bob"}});
  const std::map<std::string, Typed> requests{
      {"resetSitting", {{"{assignment}", "cs/exam"}, {"user", "bob"}}},
      {"setAssignmentTeam", {{"{assignment}", "cs/one"}, {"users", "ada\nbob"}}},
      {"setExtraTime", {{"{assignment}", "cs/exam"}, {"user", "bob"}, {"extra", "5m"}}},
      {"applyPreviews", {{"{id}", std::to_string(rejudge)}}},
      {"changeAssignment", {{"{assignment}", "cs/one"}, {"problems", "twice"}}},
      {"changeContest", {{"{contest}", "cup"}, {"problems", "twice"}}},
      {"changeCourse", {{"{course}", "cs"}, {"time_zone", "UTC"}, {"move_times", "true"}}},
      {"deleteUser", {{"{user}", "ada"}}},
      {"disqualify", {{"{contest}", "cup"}, {"team", "ada"}}},
      {"extendAssignment", {{"{assignment}", "cs/one"}, {"user", "ada"}, {"due", "none"}}},
      {"extendContest", {{"{contest}", "cup"}, {"by", "-55m"}}},
      {"givePoints",
       {{"{assignment}", "cs/one"},
        {"user", "ada"},
        {"problem", "double"},
        {"points", "1"},
        {"reason", "Why"}}},
      {"linkProblem", {{"{contest}", "cup"}, {"label", "A"}, {"problem", "spare"}}},
      {"markGroup", {{"in", "cs/one"}, {"submissions", id}, {"comment", "Look"}}},
      {"markItem",
       {{"{assignment}", "cs/one"}, {"user", "ada"}, {"item", "Style"}, {"points", "1"}}},
      {"markWork", {{"{assignment}", "cs/one"}, {"{user}", "ada"}, {"mark_for_style", "1"}}},
      {"mergeUser", {{"{user}", "ada"}, {"into", "eve"}}},
      {"removeProblem", {{"{problem}", "spare"}}},
      {"scheduleProblem", {{"{problem}", "spare"}, {"deadline", "2020-01-01T00:00"}}},
      {"setCategory", {{"{course}", "cs"}, {"name", "labs"}, {"weight", "1"}}},
      {"setSections", {{"{course}", "cs"}, {"user", "ada"}, {"sections", "A"}}},
      {"thaw", {{"{contest}", "cup"}}},
      {"strikeFromPair", {{"{id}", id}}},
      {"strike", {{"{id}", id}}}};
  const std::string before = stored_bytes();
  const auto files = files_under(config.own_problems());

  for (const actions::Action& action : actions::all_actions()) {
    // That one needs a download, so the tests of downloads try it.
    if (!action.previews || action.name == "placeWork") continue;
    SCOPED_TRACE(action.name);
    ASSERT_TRUE(requests.contains(action.name));
    EXPECT_THROW(act(as_operator(), action.name, requests.at(action.name), {{"dry_run", "true"}}),
                 actions::Unconfirmed);
    ASSERT_TRUE(stored_bytes() == before);
    ASSERT_EQ(files_under(config.own_problems()), files);
  }
  act(as_operator(), "strike", requests.at("strike"));
  EXPECT_FALSE(stored_bytes() == before);
}

TEST_F(Previews, AWholeCourseIsGradedOutsideTheTransactionAndChangedOnce) {
  app::change_course(as("tess"), course("cs"), {.late_days = 1});
  hand_in("ada", "right");
  work();
  app::Caller tess = as("tess");
  std::vector<std::string> shown;
  tess.on_preview = [&](const app::Preview& preview) {
    EXPECT_FALSE(database.in_transaction());
    EXPECT_EQ(points_of("ada"), 10);
    std::ranges::transform(preview.falls, std::back_inserter(shown), actions::fall_text);
  };
  const auto entries = [&] { return app::audit_log(as_operator(), {}).entries.size(); };
  const std::size_t before = entries();
  app::with_preview_aside(tess, [&](const app::Caller& asker) {
    app::change_assignment(asker, event("cs/one").id,
                           [](Assignment& one) { one.event.problems.at(0).points = 4; });
  });
  EXPECT_THAT(shown, ElementsAre("ada in cs/one: from 10 points to 4"));
  EXPECT_EQ(points_of("ada"), 4);
  EXPECT_EQ(entries(), before + 1);
}

}  // namespace
}  // namespace grader::testing
