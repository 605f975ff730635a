// What a student learns of a wrong answer, under each rule that holds something back.

#include <string>

#include "base/clock.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

/// ada studies in the course cs. Her program passes the sample of "twice", and fails its hidden
/// test, whose input is 31337 and whose answer is 62674.
struct Hints : ::testing::Test, TestSite {
  Hints() : TestSite(1, "diagnosis_time: 60 s\n") {
    give("statement.md", "Double it.");
    give("tests/all/1.in", "31337\n");
    give("tests/all/1.ans", "62674\n");
    set_feedback("samples");
    prepare({"course", "add", "cs"});
    prepare({"course", "join", "cs", "ada"});
  }

  void give(const fs::path& name, std::string_view text) const {
    grader.write("data/problems/twice" / name, text);
  }

  void set_feedback(const std::string& level) const {
    give("problem.yaml",
         "title: Twice\ntime_limit: 2 s\nmemory_limit: 64 MiB\nchecker: text\n"
         "groups: [{name: all, score: 100, tests: [1]}]\n"
         "samples: [{input: \"2\\n\", output: \"4\\n\"}]\nfeedback: " +
             level);
  }

  void prepare(const Arguments& command) const {
    const Finished done = grader.run(command);
    if (done.status != 0) throw JudgeError("{}", done.err);
  }

  /// Hands the program in, and returns all that she can then get about it, in every form.
  std::string all_that_ada_gets(const std::string& to) {
    const Reply posted =
        ada.post_json("/api/v1/submissions",
                      {{"problem", "twice"}, {"filename", "a.py"}, {"source", wrong}, {"to", to}});
    EXPECT_EQ(posted.status, 202) << posted.body;
    const nlohmann::json for_staff = graded(root, posted);
    EXPECT_EQ(for_staff["diagnosis"].at(0)["change"], "print(n + n)");
    EXPECT_THAT(for_staff.dump(), HasSubstr("62674"));

    std::string all;
    for (const char* path : {"", "/1", "/1/events"})
      all += ada.get(fmt::format("/api/v1/submissions{}", path)).body;
    const Client browser = session("ada");
    for (const char* path : {"/", "/submissions", "/submissions/1", "/submissions/1/input",
                             "/problems/twice?from=1&input", "/failures?problem=twice"})
      all += browser.get(path).body;
    all += browser
               .post("/problems/twice/try", {{"language", "python3"},
                                             {"source", "print(0)"},
                                             {"input", "31336"},
                                             {"on", "input"}})
               .body;
    all += grader.run({"report", "1", "--as-student"}).out;
    all += grader.run({"report", "1", "--as-student", "--html"}).out;
    EXPECT_THAT(all, HasSubstr("Wrong answer"));
    EXPECT_THAT(all, Not(HasSubstr("n + n")));
    EXPECT_THAT(all, Not(HasSubstr("a wrong operator")));
    return all;
  }

  /// The hidden input, the output and the answer for it, and the answer for an input of her own.
  static auto has_values() { return ::testing::ContainsRegex("31337|982007569|62674|62672"); }
  static auto has_line() { return ::testing::ContainsRegex("repairable|small change"); }

  const std::string wrong = "n = int(input())\nprint(n * n)\n";
  Client root = user("root", true);
  Client ada = user("ada");
};

TEST_F(Hints, ByDefaultAStudentGetsTheLineButNoHiddenValue) {
  prepare({"assignment", "add", "cs/one", "twice"});
  const std::string all = all_that_ada_gets("cs/one");
  EXPECT_THAT(all, has_line());
  EXPECT_THAT(all, Not(has_values()));
}

TEST_F(Hints, WithTheVerdictAloneThereAreNone) {
  set_feedback("full");
  prepare({"assignment", "add", "cs/one", "twice", "--feedback", "verdict"});
  EXPECT_THAT(all_that_ada_gets("cs/one"), Not(::testing::AnyOf(has_line(), has_values())));
}

TEST_F(Hints, ARunningContestGivesNone) {
  set_feedback("full");
  prepare({"contest", "add", "cup", "twice", "--duration", "2h", "--start",
           format_instant(system_clock().now() - std::chrono::minutes(1))});
  ASSERT_EQ(root.post_json("/api/v1/contests/cup/teams", {{"users", {"ada"}}}).status, 200);
  EXPECT_THAT(all_that_ada_gets("cup"), Not(::testing::AnyOf(has_line(), has_values())));
}

TEST_F(Hints, ARunningExamGivesNoneWhateverItsProblemShows) {
  set_feedback("full");
  prepare({"assignment", "add", "cs/exam", "twice", "--duration", "1h"});
  prepare({"assignment", "start", "cs/exam", "ada"});
  EXPECT_THAT(all_that_ada_gets("cs/exam"), Not(::testing::AnyOf(has_line(), has_values())));
}

TEST_F(Hints, AnExamThatAsksForFullFeedbackGivesThem) {
  prepare({"assignment", "add", "cs/exam", "twice", "--duration", "1h", "--feedback", "full"});
  prepare({"assignment", "start", "cs/exam", "ada"});
  EXPECT_THAT(all_that_ada_gets("cs/exam"), ::testing::AllOf(has_line(), has_values()));
}

}  // namespace
}  // namespace grader::testing
