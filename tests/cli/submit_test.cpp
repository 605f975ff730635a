#include <csignal>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "helpers.hpp"

namespace grader::testing {
namespace {

TEST(Submit, AFirstSubmissionGeneratesTheTestsAndIsStoredWhole) {
  const Grader grader;
  const fs::path source = reference("pooks/accepted/formula.cpp");
  const Finished done = grader.run({"submit", "pooks", source, "--user", "student1", "--json"});
  ASSERT_EQ(done.status, 0) << done.err;
  const json report = done.json();
  EXPECT_EQ(report["verdict"], "AC");
  EXPECT_EQ(report["score"], 100);
  EXPECT_EQ(report["user"], "student1");
  EXPECT_EQ(report["language"], "cpp");
  EXPECT_EQ(report["stale"], false);
  EXPECT_TRUE(report["counterexample"].is_null());
  EXPECT_GT(report["tests"][0]["memory_kib"], 0);
  EXPECT_EQ(grader.run({"report", "--json"}).json(), report);
  EXPECT_EQ(grader.run({"report", "1", "--source"}).out, read_file(source));
  EXPECT_TRUE(fs::is_empty(grader.data() / "work"));
}

TEST(Submit, OneRowInFiveEarnsTenPointsAndIsShownEleven) {
  const Grader grader;
  grader.warm_up("knights-domination");
  const fs::path source = reference("knights-domination/wrong_answer/one_row_in_five.c");
  const Finished done = grader.run({"submit", "knights-domination", source});
  EXPECT_EQ(done.status, 1);
  EXPECT_THAT(done.out, HasSubstr("33 knights, but the limit for N = 11 is 30"));
  EXPECT_THAT(done.out, Not(HasSubstr("\x1b")));

  const json report = grader.run({"report", "--json"}).json();
  EXPECT_EQ(report["groups"], json::parse(R"([{"name": "n8", "score": 10, "max_score": 10},
                                              {"name": "any", "score": 0, "max_score": 90}])"));
  EXPECT_EQ(report["tests"].back()["verdict"], "SKIPPED");

  const json every = grader.submit("knights-domination", source, {"--all"});
  EXPECT_EQ(every["score"], 10);
  for (const json& test : every["tests"]) EXPECT_NE(test["verdict"], "SKIPPED");
}

TEST(Submit, ACompileErrorCarriesTheLog) {
  const Grader grader;
  grader.warm_up("pooks");
  const json report = grader.submit("pooks", grader.write("a.c", "int main() { return oops; }"));
  EXPECT_EQ(report["verdict"], "CE");
  EXPECT_EQ(report["score"], 0);
  EXPECT_THAT(report["compile"]["log"].get<std::string>(), HasSubstr("oops"));
}

TEST(Submit, BadInputIsRefusedWithItsCauseAndStoresNothing) {
  const Grader grader;
  grader.write("good.py", "print(1)\n");
  grader.write("notes.xyz", "print(1)\n");
  grader.write("huge.py", std::string(256 * kib + 1, '#'));
  grader.write("bad.yaml", "workres: 2\n");
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{"submit", "pook", "good.py"}, "did you mean \"pooks\""},
      {{"submit", "pooks", "notes.xyz"}, ".xyz"},
      {{"submit", "pooks", "good.py", "gone.py"}, "gone.py: No such file"},
      {{"submit", "pooks", "huge.py"}, "256 KiB"},
      {{"submit", "pooks", "good.py", "--language", "pyton3"}, "did you mean \"python3\""},
      {{"submit", "pooks", "good.py", "--jsno"}, "did you mean \"--json\""},
      {{"submit", "pooks", "good.py", "--user", ""}, "name"},
      {{"--config", "bad.yaml", "submit", "pooks", "good.py"}, "bad.yaml:1: unknown key"},
      {{"--config", "gone.yaml", "submit", "pooks", "good.py"}, "gone.yaml"},
      {{"submit", "pooks"}, "FILE"},
      {{"sumbit", "pooks", "good.py"}, "did you mean \"submit\""},
      {{"course", "enroll", "cs101"}, "see `grader course enroll --help`"},
      {{"submit", "good.py"}, "as in `grader submit PROBLEM good.py`"},
      {{"run", "good.py", "pooks"}, "good.py is a file; name the problem first"},
      {{"run", "pook"}, "neither a file nor a problem (did you mean \"pooks\""},
      {{"submit", "pooks", "good"}, "did you mean \"good.py\""},
      {{"run", "pooks", "Good.py"}, "did you mean \"good.py\""},
      {{"submit", "pooks", "good.py", "--langauge=c"}, "did you mean \"--language\""},
      {{"submit", "pooks", "good.py", "--user"}, "--user takes one value"},
      {{"submit", "pooks", "good.py", "--user", "a", "--user", "b"}, "--user takes one value"},
      {{"sumbit", "--help"}, "did you mean \"submit\""},
      {{"problem", "list"}, "did you mean `grader problems`"},
      {{"course", "create", "cs101"}, "use one of add, "},
      {{"course"}, "grader course add cs101"},
      {{"list", "pooks"}, "For example: grader list --problem"},
      {{"verify", "."}, "is a folder; name a problem by its id"},
      {{"submit", "pooks", "good.py", "--to", "week1"}, "an assignment is written COURSE/NAME"},
      {{"report", "x"}, "whole number"},
      {{"report", "7"}, "7"},
      {{"generate", "--seed", "1.5"}, "whole number"},
  };
  for (const auto& [arguments, cause] : mistakes) {
    const Finished refused = grader.run(arguments);
    EXPECT_EQ(refused.status, 2) << join(arguments, " ");
    EXPECT_THAT(refused.err, HasSubstr(cause));
    EXPECT_EQ(refused.out, "");
  }
  EXPECT_THAT(grader.run({"report"}).err, HasSubstr("nothing has been submitted"));
}

TEST(Submit, SeveralAtOnceOnANewDataFolderAreAllGraded) {
  const Grader grader;
  std::vector<Process> commands;
  commands.reserve(6);
  for (int i = 0; i < 6; ++i) {
    commands.push_back(
        grader.start({"submit", "pooks", reference("pooks/accepted/formula.cpp"), "--json"}));
  }
  std::set<int> ids;
  for (Process& command : commands) {
    const json report = command.wait().json();
    EXPECT_EQ(report["verdict"], "AC");
    ids.insert(report["id"].get<int>());
  }
  EXPECT_EQ(ids.size(), 6);
}

TEST(Submit, HandsOverToADaemonWhichAlsoTakesWhatWasQueued) {
  const Grader grader;
  grader.warm_up("pooks");
  const fs::path source = reference("pooks/accepted/formula.cpp");
  const Finished queued = grader.run({"submit", "pooks", source, "--no-wait", "--json"});
  EXPECT_EQ(queued.json()["status"], "queued");
  EXPECT_TRUE(queued.json()["verdict"].is_null());
  EXPECT_THAT(queued.err, HasSubstr("No daemon is running"));

  Process daemon = grader.serve({"--workers", "1"});
  EXPECT_EQ(grader.submit("pooks", source)["verdict"], "AC");
  daemon.signal(SIGTERM);
  const Finished stopped = daemon.wait();
  EXPECT_EQ(stopped.status, 0);
  EXPECT_THAT(stopped.err, HasSubstr("submission 1 to pooks: AC"));
  EXPECT_THAT(stopped.err, HasSubstr("submission 2 to pooks: AC"));
}

TEST(Submit, GradesByItselfIfTheDaemonDiesWhileItWaits) {
  const Grader grader;
  grader.warm_up("pooks");
  const Process daemon = grader.serve({"--workers", "0"});
  Process waiting = grader.start({"submit", "pooks", reference("pooks/accepted/formula.cpp")});
  ASSERT_TRUE(eventually([&] { return grader.run({"report", "1"}).status == 0; }));
  EXPECT_TRUE(waiting.running());
  daemon.signal(SIGKILL);
  EXPECT_EQ(waiting.wait().status, 0);
}

TEST(Submit, OnATerminalShowsProgressAndColourUnlessToldNotTo) {
  const Grader grader;
  grader.warm_up("pooks");
  fs::copy_file(reference("pooks/accepted/formula.cpp"), grader.folder() / "my.cpp");
  const auto screen = [&](const std::string& no_colour) {
    return run({"script", "-qec", "\"$GRADER\" --data data submit pooks my.cpp", "/dev/null"},
               {.folder = grader.folder(),
                .environment = {"TERM=xterm", "NO_COLOR=" + no_colour,
                                "GRADER=" + bundled_path("bin/grader").string()}})
        .out;
  };
  EXPECT_THAT(screen(""),
              ::testing::AllOf(HasSubstr("Testing"), ::testing::ContainsRegex("\x1b.[0-9;]+m")));
  EXPECT_THAT(screen("1"), ::testing::AllOf(HasSubstr("Accepted"),
                                            Not(::testing::ContainsRegex("\x1b.[0-9;]+m"))));
}

}  // namespace
}  // namespace grader::testing
