#include "app/courses/downloads/typed_text.hpp"
#include "app/courses/placing.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "class_fixture.hpp"
#include "packages/zip/writer.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

struct Downloads : ClassFixture {
  std::string zip_of(const Files& files) {
    write_zip(folder_of(files), home / "inner.zip");
    return read_file(home / "inner.zip");
  }

  std::vector<lms::StoredWork> unplaced(const std::string& path = "cs/w1") {
    return app::download_state(teacher(), event(path).id).unplaced;
  }
};

TEST_F(Downloads, AnEmptyCourseGetsTheSendersAndTwiceDoublesNothing) {
  const Files files{{"Sam Park_501_assignsubmission_file/a.fake", "right"},
                    {"Sam Park_502_assignsubmission_file_a.fake", "wrong"},
                    {"Participant_503_assignsubmission_file_/a.fake", "right"}};
  const lms::DownloadReport first = grade(files);
  EXPECT_THAT(first.notes, Contains(HasSubstr("cs had no students")));
  EXPECT_THAT(points(), ElementsAre("Sam Park 100", "Sam Park 2 40", "Participant 503 100"));
  clock.advance(std::chrono::hours(1));
  EXPECT_EQ(grade(files).submissions, first.submissions);
  EXPECT_EQ(list_submissions(database, {}).size(), 3);
}

TEST_F(Downloads, CanvassLateMarkCostsADayUnlessTheStudentHasAnExtension) {
  enroll("Name,Student ID\nAda King,11\nBo Li,12\nCy Diaz,13\n");
  extend(teacher(), "cs/w1", "Cy Diaz", "now");
  const lms::DownloadReport report =
      grade({{"kingada_11_1000_a-1.fake", "wrong"},
             {"kingada_11_999_a.fake", "right"},
             {"libo_LATE_12_901_w.zip", zip_of({{"a.fake", "right"}})},
             {"libo_LATE_12_902_w-1.zip", zip_of({{"a.fake", "wrong"}})},
             {"diazcy_LATE_13_903_a.fake", "right"}});
  EXPECT_THAT(points(), ElementsAre("Ada King 40", "Bo Li 36", "Cy Diaz 100"));
  EXPECT_THAT(report.notes, Contains(HasSubstr("Bo Li's a.fake is marked late, with no time")));
}

TEST_F(Downloads, EachAttemptCountsAsOfItsTime) {
  act(teacher(), "changeCourse", {{"{course}", "cs"}, {"time_zone", "Asia/Tokyo"}});
  act(teacher(), "changeAssignment", {{"{assignment}", "cs/w1"}, {"due", "2020-03-01T12:00"}});
  enroll("Username,Name\naking,Ada King\nbli,Bo Li\n");
  grade({{"W 1_aking_attempt_2020-03-01-09-00-00_a.fake", "right"},
         {"W 1_aking_attempt_2020-03-01-10-00-00_a.fake", "wrong"},
         {"W 1_aking_attempt_2020-03-01-10-00-00.txt", "Name: Ada King (aking)\n"}});
  grade({{"5-6 - Bo Li - Mar 2, 2020 900 AM - a.fake", "wrong"},
         {"5-6 - Bo Li - Mar 2, 2020 100 PM/a.fake", "right"},
         {"index.html", "<p>"}});
  EXPECT_THAT(points(), ElementsAre("aking 100", "bli 80"));
}

TEST_F(Downloads, ZipsAndTypedTextAreOpenedAndLeftoversAreNot) {
  const lms::DownloadReport report = app::submit_class_to(
      teacher(), event("cs/w1").id,
      {{folder_of({{"Ada_1_assignsubmission_file/w.zip", zip_of({{"src/a.fake", "right"}})},
                   {"Ada_1_assignsubmission_onlinetext/onlinetext.html", "<p>Sorry!</p>"},
                   {"Bo_2_assignsubmission_onlinetext/onlinetext.html", "<html><body>wrong</body>"},
                   {"Cy_3_assignsubmission_file/a.fake", "right"},
                   {"Cy_3_assignsubmission_file/tempCodeRunnerFile.fake", "x"},
                   {"Cy_3_assignsubmission_file/env/pyvenv.cfg", ""},
                   {"Cy_3_assignsubmission_file/env/main.fake", "x"}}),
        "fake"}});
  EXPECT_THAT(points(), ElementsAre("Ada 100", "Bo 40", "Cy 100"));
  EXPECT_EQ(std::ranges::count(report.skipped, false, &lms::Skipped::stray), 0);
}

TEST_F(Downloads, TypedTextWaitsForItsLanguageToBeChosen) {
  const Files files{
      {"Ada_1_assignsubmission_file/a.fake", "right"},
      {"Bo_2_assignsubmission_onlinetext/onlinetext.html", "<p>print(int(input()) + 1)</p>"}};
  const lms::DownloadReport report =
      app::submit_class_to(teacher(), event("cs/w1").id, {{folder_of(files)}});
  ASSERT_EQ(report.skipped.size(), 1);
  EXPECT_THAT(report.skipped[0].reason, HasSubstr("choose a language"));
  EXPECT_FALSE(report.skipped[0].stray);
  EXPECT_EQ(list_submissions(database, {}).size(), 1);
  app::submit_class_to(teacher(), event("cs/w1").id, {{folder_of(files), "fake"}});
  EXPECT_EQ(list_submissions(database, {}).size(), 2);
}

TEST(TypedText, KeepsItsLines) {
  const std::string text =
      app::text_of_html("<p>if int(input()) &lt; 3:<br>&nbsp; print(1)</p>\n<pre>a\n b</pre>");
  EXPECT_EQ(text, "if int(input()) < 3:\n  print(1)\na\n b\n");
}

TEST_F(Downloads, WhatIsUnclearWaitsAndAPlacedIdIsRemembered) {
  enroll("Name,Email\nSam Park,a@x.org\nSam Park,b@x.org\n");
  const Files files{{"Sam Park_501_assignsubmission_file/a.fake", "wrong"},
                    {"Eve_502_assignsubmission_file/a.fake", "right"}};
  EXPECT_THAT(grade(files).submissions, ElementsAre());
  grade(files);
  const auto waiting = unplaced();
  ASSERT_EQ(waiting.size(), 2);
  EXPECT_EQ(waiting[1].reason, "it could be Sam Park or Sam Park 2");
  EXPECT_FALSE(find_user(database, "Eve"));

  app::drop_work(teacher(), event("cs/w1").id, waiting[0].id);
  app::place_work(teacher(), event("cs/w1").id, waiting[1].id,
                  {{app::member_named(teacher(), course("cs"), "b@x.org").id}});
  EXPECT_THAT(grade(files).submissions, ElementsAre(1));
  EXPECT_THAT(unplaced(), ElementsAre());
  EXPECT_THAT(points(), ElementsAre("Sam Park 0", "Sam Park 2 40"));
  grade({{"Sam Park_501_assignsubmission_file/a.fake", "right"}});
  EXPECT_THAT(points(), ElementsAre("Sam Park 0", "Sam Park 2 100"));
}

TEST_F(Downloads, EachFileGoesToItsProblem) {
  const fs::path twice = config.own_problems() / "twice";
  fs::copy(config.own_problems() / "double", twice, fs::copy_options::recursive);
  write_file(twice / "problem.yaml", replaced(read_file(twice / "problem.yaml"), "Double", "Two"));
  add_assignment(teacher(), "cs/w2", {{"problems", "double=100 twice=10"}});
  const Files files{
      {"ada/Double.fake", "wrong"}, {"ada/twice/main.fake", "right"}, {"bo/main.fake", "right"}};
  const auto ids = grade(files, "cs/w2").submissions;
  EXPECT_EQ(load_summary(database, ids.at(0)).filename, "Double.fake");
  EXPECT_THAT(points("cs/w2"), ElementsAre("ada 50", "bo 0"));
  app::place_work(teacher(), event("cs/w2").id, unplaced("cs/w2").at(0).id, {.problem = "twice"});
  grade(files, "cs/w2");
  EXPECT_THAT(unplaced("cs/w2"), ElementsAre());
  EXPECT_THAT(points("cs/w2"), ElementsAre("ada 50", "bo 10"));
  grade(files);
  EXPECT_THAT(points("cs/w1"), ElementsAre("ada 40", "bo 100"));
}

TEST_F(Downloads, NamesThatAreNotUtf8AreReadInTheEncodingThatIsSaid) {
  const std::string zip = replaced(zip_of({{"XXXX.fake", "right"}}), "XXXX", "\x88\xA2\xA0\xAD");
  // Without the flag that says the names are UTF-8.
  write_file(home / "class.zip",
             replaced(zip, std::string("\x08\x08\x08\0", 4), std::string("\x08\0\x08\0", 4)));
  const auto read_as = [&](const std::string& encoding) {
    return app::read_class_folder(teacher(), {home / "class.zip", "", encoding}, {{"double"}});
  };
  EXPECT_THAT(read_as("").notes, ElementsAre(HasSubstr("were read as cp850")));
  EXPECT_EQ(read_as("cp866").work.at(0).sender.name, "Иван");
  EXPECT_THAT(read_as("utf-8").skipped.at(0).reason, HasSubstr("a letter that cannot be read"));
}

TEST_F(Downloads, InPracticeNamesakesAreTwoUsersAndLatenessIsSaid) {
  schedule({.window = {.due = due}});
  app::ClassHandin handin{{folder_of({{"Sam Park_501_assignsubmission_file/a.fake", "right"},
                                      {"Sam Park_502_assignsubmission_file/a.fake", "wrong"}})},
                          "double"};
  const lms::DownloadReport late = app::submit_class_for_practice(as_operator(), handin);
  EXPECT_EQ(load_summary(database, late.submissions.at(1)).user, "Sam Park 502");
  EXPECT_THAT(late.notes, Contains(HasSubstr("--at " + format_timestamp(due))));
  handin.settings.at = due;
  const lms::DownloadReport counted = app::submit_class_for_practice(as_operator(), handin);
  EXPECT_EQ(load_summary(database, counted.submissions.at(0)).submitted_at, due);
  EXPECT_THAT(counted.notes, ::testing::Not(Contains(HasSubstr("deadline"))));
}

TEST_F(Downloads, WorkThatWaitsKeepsItsAssignmentFromBeingRemoved) {
  enroll("Name,Student ID\nAda King,11\n");
  grade({{"Eve_502_assignsubmission_file/a.fake", "right"}});
  const auto remove = [&] { app::remove_assignment(teacher(), event("cs/w1").id); };

  EXPECT_THAT(refusal_of(remove), HasSubstr("waits to be placed"));

  app::drop_work(teacher(), event("cs/w1").id, unplaced().at(0).id);
  EXPECT_NO_THROW(remove());
}

TEST_F(Downloads, OneStudentsZipsHaveALimitThatCostsTheOthersNothing) {
  const std::string filler(33 * mib, 'x');
  const std::string nested = zip_of({{"inner.zip", filler}});
  const std::string with_data = zip_of({{"a.fake", "right"}, {"data.bin", filler}});
  const lms::DownloadReport report = grade({{"Ada_1_assignsubmission_file/1.zip", nested},
                                            {"Ada_1_assignsubmission_file/2.zip", nested},
                                            {"Bo_2_assignsubmission_file/1.zip", with_data},
                                            {"Bo_2_assignsubmission_file/2.zip", with_data}});
  std::vector<std::string> refused;
  for (const lms::Skipped& skipped : report.skipped) {
    if (skipped.reason.ends_with("64 MiB of sources and zips")) refused.push_back(skipped.path);
  }
  EXPECT_THAT(refused, ElementsAre("Ada_1_assignsubmission_file/2.zip"));
  EXPECT_THAT(points(), Contains("Bo 100"));
}

TEST(TypedText, ATagWithEndlessAttributesIsRefused) {
  std::string html = "<p";
  for (int i = 0; i < 3000; ++i) html += fmt::format(" a{}", i);
  EXPECT_THAT(refusal_of([&] { app::text_of_html(html + ">a"); }), HasSubstr("256 attributes"));
}

}  // namespace
}  // namespace grader::testing
