#include "app/teaching/regrades.hpp"

#include "actions/clashes.hpp"
#include "actions/marking.hpp"
#include "app/people/identities.hpp"
#include "app/permissions.hpp"
#include "app/teaching/overview.hpp"
#include "marked_class.hpp"
#include "store/class_accounts.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Regrades : ::testing::Test, MarkedClass {
  /// "USER: TEXT / ANSWER"
  std::vector<std::string> seen_by(const std::string& reader, const std::string& section = "") {
    std::vector<std::string> lines;
    for (const Regrade& request : app::visible_regrades(
             as(reader), course("cs"), actions::among_section(as(reader), course("cs"), section)))
      lines.push_back(fmt::format("{}: {} / {}", request.user, request.text, request.answer));
    return lines;
  }

  std::string comment_for(const std::string& user) {
    return std::to_string(app::comment_on(as("tom"), hand_in(user, "right"), "Too long").id);
  }
};

TEST_F(Regrades, OnlyTheStudentAndStaffSeeARequestAndOnlyWhileMarksAreReleased) {
  EXPECT_THAT(refusal_of([&] { ask("ada", "Why?"); }), HasSubstr("not released"));
  release();
  const std::int64_t id = ask("ada", "Why?");
  EXPECT_THROW(app::answer_regrade(as("ada"), id, "Granted"), app::Forbidden);
  EXPECT_THROW(app::answer_regrade(as("eve"), id, "Granted"), NotFound);
  app::answer_regrade(as("tom"), id, "Now 3");
  for (const char* reader : {"ada", "tom", "tess"})
    EXPECT_THAT(seen_by(reader), ElementsAre("ada: Why? / Now 3")) << reader;
  EXPECT_THAT(seen_by("bob"), IsEmpty());
  release(false);
  EXPECT_THAT(seen_by("ada"), IsEmpty());
}

TEST_F(Regrades, AReplyIsToOnesOwnCommentAndKeepsItsWords) {
  const std::string comment = comment_for("ada");
  release();
  EXPECT_THAT(refusal_of([&] { ask("bob", "Me too", comment); }), HasSubstr("has no comment"));
  const Regrade reply = app::find_regrade(as("tom"), ask("ada", "It is 9 lines", comment));
  app::remove_comment(as("tom"), reply.submission.value_or(0), reply.comment.value_or(0));
  EXPECT_EQ(app::find_regrade(as("tom"), reply.id).comment_text, "Too long");
}

TEST_F(Regrades, ARepeatIsOneRequestAndOnlyTenMayWait) {
  release();
  EXPECT_THAT(refusal_of([&] { ask("ada", " \n"); }), HasSubstr("say what"));
  EXPECT_THAT(refusal_of([&] { ask("tom", "Why?"); }), HasSubstr("only a student"));
  const std::int64_t first = ask("ada", "0");
  for (int i = 0; i < 10; ++i) EXPECT_EQ(ask("ada", std::to_string(i)), first + i);
  EXPECT_THAT(refusal_of([&] { ask("ada", "More"); }), HasSubstr("10 of your requests"));
  app::answer_regrade(as("tom"), first, "No");
  EXPECT_EQ(ask("ada", "More"), first + 10);
  app::set_archived(as("tess"), course("cs"), true);
  EXPECT_THAT(refusal_of([&] { ask("bob", "Why?"); }), HasSubstr("archived"));
}

TEST_F(Regrades, TwoAnswersAtOnceClash) {
  release();
  const std::int64_t id = ask("ada", "Why?");
  Typed form = actions::with_version(actions::regrade_values({})).by_key;
  form["{id}"] = std::to_string(id);
  act(as("tom"), "answerRegrade", {{"answer", "Yes"}}, form);
  EXPECT_THROW(act(as("tess"), "answerRegrade", {{"answer", "No"}}, form), actions::Clash);
  app::delete_account(as_operator(), person("tom"));
  EXPECT_THAT(seen_by("ada"), ElementsAre("ada: Why? / Yes"));
}

TEST_F(Regrades, PartnersShareTheirRequests) {
  pair_up();
  const std::string comment = comment_for("ada");
  release();
  ask("bob", "It is short", comment);
  EXPECT_THAT(seen_by("ada"), ElementsAre("bob: It is short / "));
}

TEST_F(Regrades, TheQueueHasOnlyPresentStudentsOfTheSection) {
  release();
  ask("ada", "A");
  ask("bob", "B");
  save_sections(database, course("cs"), person("bob"), {"Tue"});
  EXPECT_THAT(seen_by("tess", "Tue"), ElementsAre("bob: B / "));
  app::remove_member(as("tess"), course("cs"), person("bob"));
  EXPECT_THAT(seen_by("tess"), ElementsAre("ada: A / "));
  EXPECT_THROW(ask("bob", "C"), NotFound);
}

TEST_F(Regrades, ARemovedStudentsRequestReachesNoNamesakeAndComesBackWithThem) {
  for (const char* name : {"ada", "bob"}) {
    save_identity(database, person(name), "Sam Park", "");
    app::introduce_member(as(name), course("cs"), person(name));
    hand_in(name, "right");
    mark(name, "Design", "1");
  }
  work();
  release();
  ask("ada", "Why 1?");
  const auto to_answer = [&] {
    return app::taught_courses(as("tom")).at(0).assignments.at(0).to_answer;
  };
  EXPECT_EQ(to_answer(), 1);
  app::remove_member(as("tess"), course("cs"), person("ada"));
  EXPECT_EQ(to_answer(), 0);
  for (const char* reader : {"tom", "bob"}) EXPECT_THAT(seen_by(reader), IsEmpty()) << reader;
  EXPECT_THROW(mark("ada", "Design", "2"), NotFound);
  EXPECT_EQ(points_of("bob"), 11);

  app::set_member(as("tess"), course("cs"), person("ada"), CourseRole::student);
  EXPECT_THAT(seen_by("tom"), ElementsAre("ada: Why 1? / "));
  EXPECT_EQ(points_of("ada"), 11);
}

}  // namespace
}  // namespace grader::testing
