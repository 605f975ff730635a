#include <gmock/gmock.h>

#include "base/text.hpp"
#include "lms/entry_name.hpp"
#include "lms/problem_files.hpp"
#include "lms/roster.hpp"
#include "support/refusal.hpp"

namespace grader::lms {
namespace {

std::string said_by(const std::string& name) {
  const auto entry = parse_entry_name(name);
  if (!entry) return "plain";
  return join({entry->platform, entry->sender.name, entry->sender.id, entry->file, entry->time,
               entry->late ? "late" : ""},
              "|");
}

TEST(EntryName, EachPlatformsNamesAreRead) {
  EXPECT_EQ(said_by("Ada King_47_assignsubmission_file_"), "Moodle|Ada King|47|||");
  EXPECT_EQ(said_by("Ada King_47_assignsubmission_file_a_1.py"), "Moodle|Ada King|47|a_1.py||");
  EXPECT_EQ(said_by("Participant_47_assignsubmission_file"), "Moodle||47|||");
  EXPECT_EQ(said_by("kingada_LATE_11_901_a_b-1.py"), "Canvas|kingada|11|a_b-1.py||late");
  EXPECT_EQ(said_by("anon_11_901_a.py"), "Canvas||11|a.py||");
  EXPECT_EQ(said_by("Week_1_aking_attempt_2026-03-01-09-30-00_a.py"),
            "Blackboard||aking|a.py|2026-03-01T09:30:00|");
  EXPECT_EQ(said_by("11-22 - Ada King-Li - Dec 5, 2026 926 PM - a - b.py"),
            "Brightspace|Ada King-Li|11|a - b.py|2026-12-05T21:26:00|");
  EXPECT_EQ(said_by("11-22 - Ada King- 5 March 2026 1205 AM"),
            "Brightspace|Ada King|11||2026-03-05T00:05:00|");
  EXPECT_EQ(said_by("ada_2026_03_01.py"), "plain");
  EXPECT_EQ(sender_in_receipt("Name: Ada King (a_k)\r\nAssignment: Week 1 (new)\n"),
            (Identity{"Ada King", "a_k"}));
}

std::string sorted_files(const std::vector<SourceFile>& files, bool only_sum = false) {
  Language python;
  python.extensions = {".py"};
  python.sources.imports = {"import"};
  std::string text;
  for (const auto& [problem, program] : sort_by_problem(files,
                                                        {{"sum", "A plus B"},
                                                         {"two-sum", "Pairs", !only_sum},
                                                         {"max", "Max", !only_sum},
                                                         {"hello", "", false, false}},
                                                        {python})) {
    text += problem + ":";
    for (const SourceFile& file : program) text += " " + file.name;
    text += "; ";
  }
  return text;
}

TEST(ProblemFiles, ProgramsThatShareTooMuchAreRefused) {
  std::vector<SourceFile> files{{"util.py", std::string(100'000, '#')}};
  const auto refusal = [&] { return testing::refusal_of([&] { sorted_files(files); }); };
  while (files.size() <= 40) files.push_back({fmt::format("a{}.py", files.size()), "import util"});
  EXPECT_EQ(refusal(), "(not refused)");
  while (files.size() <= 110) files.push_back({fmt::format("a{}.py", files.size()), "import util"});
  EXPECT_THAT(refusal(), ::testing::HasSubstr("share more than 4 MiB"));

  std::string everything = "import";
  for (const SourceFile& file : files) everything += " " + file.name;
  for (SourceFile& file : files) file.bytes = everything;
  EXPECT_THAT(refusal(), ::testing::HasSubstr("more than 1000000 imports"));
}

TEST(ProblemFiles, EachFileGoesToTheProblemThatItNamesWithItsImports) {
  EXPECT_EQ(
      sorted_files({{"hw_Two_Sum.py", "import util"},
                    {"AplusB.py", ""},
                    {"util.py", ""},
                    {"max/main.py", "summary = 1"},
                    {"summary.py", "import io2"},
                    {"io2.py", ""}}),
      "sum: AplusB.py; two-sum: hw_Two_Sum.py util.py; max: max/main.py; : summary.py io2.py; ");
}

TEST(ProblemFiles, ASoleProblemTakesAllButOtherProblemsFiles) {
  EXPECT_EQ(sorted_files({{"a.py", ""}, {"b.py", ""}}, true), "sum: a.py b.py; ");
  EXPECT_EQ(sorted_files({{"max.py", ""}}, true), "max: max.py; ");
  EXPECT_EQ(sorted_files({{"hello.py", ""}}, true), "sum: hello.py; ");
  EXPECT_EQ(sorted_files({{"a.py", ""}, {"max.py", ""}}, true), "sum: a.py; max: max.py; ");
  EXPECT_EQ(sorted_files({{"a.py", "import max"}, {"max.py", ""}}, true),
            "sum: a.py max.py; max: max.py; ");
}

std::string matched_users(const std::vector<Identity>& people) {
  const Roster roster({{.user = "Sam Park", .full_name = "Sam Park", .lms_id = "1"},
                       {.user = "Sam Park 2", .full_name = "Sam Park", .other_ids = {"2"}},
                       {.user = "zd", .full_name = "Zoé van Dijk", .lms_id = "3"}});
  std::string users;
  for (const Match& match : match_people(people, roster, OtherIds::may_be_renumbered)) {
    users += (match.account != nullptr ? match.account->user : "?") + "; ";
  }
  return users;
}

TEST(Matching, AnIdDecidesAndANameOnlyWhereItFitsOne) {
  EXPECT_EQ(matched_users({{"Sam Park", "", "2"}, {"", "", "1"}}), "Sam Park 2; ?; ");
  EXPECT_EQ(matched_users({{"Sam Park", "", "8"}, {"vandijkzoe", "", "9"}}), "?; zd; ");
  EXPECT_EQ(matched_users({{"Sam Park", "Sam Park"}, {"zd", "zd"}}), "?; zd; ");
}

TEST(Matching, NobodyIsMatchedAgainstTheEvidence) {
  // Another's id, two ids for one name, and a new id where the others' are those of the list.
  EXPECT_EQ(matched_users({{"Zoé van Dijk", "", "1"}}), "?; ");
  EXPECT_EQ(matched_users({{"Zoé van Dijk", "", "8"}, {"Zoe van Dijk", "", "9"}}), "?; ?; ");
  EXPECT_EQ(matched_users({{"Sam Park", "", "1"}, {"Zoé van Dijk", "", "9"}}), "?; ?; ");
}

}  // namespace
}  // namespace grader::lms
