#include <SQLiteCpp/SQLiteCpp.h>

#include "base/files.hpp"
#include "base/time.hpp"
#include "store/accounts.hpp"
#include "store/assignments.hpp"
#include "store/contests.hpp"
#include "store/courses.hpp"
#include "store/problem_grants.hpp"
#include "store/problem_settings.hpp"
#include "store/reviews.hpp"
#include "store/teams.hpp"
#include "store_fixture.hpp"
#include "support/process.hpp"

namespace grader::testing {
namespace {

fs::path database_from(const std::string& fixture, const fs::path& file,
                       const std::string& more = "") {
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(read_file(source_path("tests/store/fixtures") / fixture) + more);
  return file;
}

std::string schema_of(const fs::path& file) {
  return SQLite::Database(file.string())
      .execAndGet(
          "SELECT group_concat(sql, ';\n') FROM (SELECT sql FROM sqlite_schema ORDER BY name)")
      .getString();
}

class FirstSchema : public StoreTest {
 protected:
  Database old{database_from("schema-1.sql", folder / "old.db")};
};

TEST_F(FirstSchema, EndsUpAsANewDatabaseIs) {
  old.check_integrity();
  EXPECT_EQ(schema_of(folder / "old.db"), schema_of(file));
}

TEST_F(FirstSchema, KeepsNoRoomForTheTablesThatItDrops) {
  const fs::path large = database_from("schema-1.sql", folder / "large.db", R"sql(
    WITH RECURSIVE n(i) AS (VALUES (100) UNION ALL SELECT i + 1 FROM n WHERE i < 4000)
    INSERT INTO test_results SELECT 1, i, 'test', '', 0, 'AC', 1, 0, 0, 0, hex(zeroblob(250)), NULL
    FROM n)sql");
  const auto before = fs::file_size(large);
  Database(large).check_integrity();
  EXPECT_EQ(SQLite::Database(large.string()).execAndGet("PRAGMA freelist_count").getInt(), 0);
  EXPECT_LT(fs::file_size(large), before * 3 / 2);
}

TEST_F(FirstSchema, KeepsEveryReportAndSource) {
  std::vector<std::string> lines;
  for (const Report& summary : list_submissions(old, {})) {
    const Report report = load_report(old, summary.id);
    const Grading grading = report.grading.value_or(Grading{.verdict = Verdict::skipped});
    lines.push_back(fmt::format(
        "{} {} {}: {} tests, {} before, {} files{}{}", report.user, code_of(grading.verdict),
        grading.score, grading.tests.size(), report.history.size(),
        load_program(old, report.id).files.size(),
        load_problem_settings(old, report.problem).window.is_late(report.submitted_at) ? ", late"
                                                                                       : "",
        report.struck ? ", struck" : ""));
  }
  EXPECT_THAT(lines, ElementsAre("ada AC 100: 1 tests, 1 before, 1 files",
                                 "李雷 WA 0: 1 tests, 1 before, 1 files",
                                 "ada CE 0: 0 tests, 0 before, 2 files",
                                 "ada WA 0: 17 tests, 0 before, 1 files, late",
                                 "李雷 AC 100: 1 tests, 0 before, 1 files, struck",
                                 "ada SKIPPED 0: 0 tests, 0 before, 1 files"));
  EXPECT_EQ(load_program(old, 2).files.at(0).bytes, "# caf\xe9\r\nprint(3 * int(input()))\r\n");
  EXPECT_EQ(
      load_report(old, 4).counterexample.value_or(Counterexample{}).evidence,
      (Evidence{
          .input = "1\n3\n", .output = "1\n", .marks = {.wrong_case = {{1, "N = 3", "2", "1"}}}}));
}

TEST_F(FirstSchema, KeepsAccountsSettingsScoresAndTheQueue) {
  const auto coach = user_of_token(old, "ed56b2d444f7a64cf94b9abccb45a39fd56d12df10ec489f");
  EXPECT_TRUE(coach && coach->admin && password_matches(coach->password, "t8dz-6pws-v8jx-uupn"));
  EXPECT_TRUE(load_user(old, "GONE").disabled);
  EXPECT_EQ(load_problem_settings(old, "pooks").hidden, true);
  EXPECT_THAT(improvements(old), ElementsAre("double #1: 100", "pooks #4: 0", "double #2: 0"));

  const Job waiting = claim_job(old, "worker", {}).value_or(Job{});
  EXPECT_EQ(waiting.subject.submission, 6);
  EXPECT_TRUE(finish_grading(old, waiting, scored(100), false));
  EXPECT_THAT(add_submissions(old, {{"double", load_user(old, "ada").id, program_in()}}),
              ElementsAre(7));
}

TEST_F(FirstSchema, LeavesEveryProblemWithTheAdmins) {
  for (const User& user : list_users(old)) EXPECT_THAT(tenures_of(old, user.id), IsEmpty());
  EXPECT_FALSE(load_report(old, 1).to);
}

/// tess teaches cs, which has assigned "double" and the hidden "exam", and from which bob was
/// removed. cy teaches art, and is in a team of the contest cup with ada. june is on its jury.
class SecondSchema : public StoreTest {
 protected:
  PersonId known(const char* name) { return load_user(old, name).id; }

  Database old{database_from("schema-2.sql", folder / "old.db", R"sql(
    INSERT INTO reviews VALUES
      (11, 'similar', '', 'cs/w1', '', 0, '', 'result'), (12, 'similar', '', 'cup', '', 0, '', ''),
      (13, 'stress', 'double', '', '', 0, '', ''), (14, 'similar', '', 'cs/gone', '', 0, '', '');
  )sql")};
  const Course cs = load_course(old, "cs").value();
};

TEST_F(SecondSchema, EndsUpAsANewDatabaseIs) {
  old.check_integrity();
  EXPECT_EQ(schema_of(folder / "old.db"), schema_of(file));
}

TEST_F(SecondSchema, AVirtualTeamStaysOutOfASeasonsField) {
  Database raced{
      database_from("schema-2.sql", folder / "raced.db", "UPDATE teams SET virtual_start = 1;")};
  EXPECT_TRUE(load_team(old, TeamId{1}).is_in_field());
  EXPECT_FALSE(load_team(raced, TeamId{1}).is_in_field());
}

TEST_F(SecondSchema, KeepsEachAssignmentsRulesAndMarks) {
  const std::vector<Assignment> all = list_assignments(old, cs);
  const Policy& strict = all.at(0).event.policy;
  EXPECT_EQ(strict.late_penalty, 12.5);
  EXPECT_THAT(strict.languages, ElementsAre("cpp", "python3"));
  EXPECT_EQ(strict.feedback, Feedback::verdict);
  EXPECT_EQ(strict.tries, 3);
  EXPECT_EQ(all[0].event.adjustments.at({known("ada"), "double"}).points, 5);
  const Policy& plain = all.at(1).event.policy;
  EXPECT_FALSE(plain.late_penalty || plain.feedback || plain.tries || !plain.languages.empty());
  EXPECT_EQ(name_of(load_report(old, 1).to), "cs/w2");
}

class SecondSchemasTimes : public StoreTest {
 protected:
  /// The last minute of Saturday, before the clocks of Paris went forward.
  static Timestamp due() { return parse_time("2020-03-28T23:59+01:00").value(); }

  Database due_at(Timestamp time) {
    return Database{database_from("schema-2.sql", folder / "old.db",
                                  fmt::format(R"sql(
    UPDATE events SET due_at = {0} WHERE id = 1;
    UPDATE events SET due_at = {0} + 20000 WHERE id = 2;
    INSERT INTO extensions SELECT 1, id, {0} + 60000 FROM users WHERE name = 'ada';
    UPDATE problem_settings SET deadline = {0};
  )sql",
                                              time.time_since_epoch().count()))};
  }
};

TEST_F(SecondSchemasTimes, APastDueTimeStaysAsItWas) {
  using namespace std::chrono_literals;
  Database old = due_at(due());
  const Event event = list_assignments(old, load_course(old, "cs").value()).at(0).event;
  EXPECT_EQ(event.window.due, due());
  EXPECT_EQ(event.extensions.begin()->second, due() + 1min);
  EXPECT_EQ(load_problem_settings(old, "exam").window.due, due());
}

TEST_F(SecondSchemasTimes, AComingDueTimeGainsItsMinuteButAContestDoesNot) {
  using namespace std::chrono_literals;
  const Timestamp coming = parse_time("2199-03-28T23:59Z").value();
  Database old = due_at(coming);
  const auto all = list_assignments(old, load_course(old, "cs").value());
  EXPECT_EQ(all.at(0).event.window.due, coming + 1min - 1ms);
  EXPECT_EQ(all.at(0).event.extensions.begin()->second, coming + 2min - 1ms);
  EXPECT_EQ(all.at(1).event.window.due, coming + 20s);
  EXPECT_EQ(load_problem_settings(old, "exam").window.due, coming + 1min - 1ms);
  EXPECT_EQ(list_contests(old, load_user(old, "ada").id).at(0).contest.length, 5h);
}

TEST_F(SecondSchemasTimes, ACourseGetsAZoneOnceAndEarlierWorkLosesNothingByAShortDay) {
  using namespace std::chrono_literals;
  Database old = due_at(due());
  adopt_time_zone(old, "Europe/Paris");
  adopt_time_zone(old, "Asia/Tokyo");
  Window window = list_assignments(old, load_course(old, "cs").value()).at(0).event.window;
  EXPECT_EQ(window.calendar.zone, "Europe/Paris");
  EXPECT_EQ(window.days_late(due() + 23h + 30min), 1);
  window.calendar.since = due();
  EXPECT_EQ(window.days_late(due() + 23h + 30min), 2);
}

TEST_F(SecondSchema, KeepsAContestsTeamsAndJuryAndPublishesNoTests) {
  const Participation adas = list_contests(old, known("ada")).at(0);
  EXPECT_EQ(adas.team.value_or(Team{}).name, "Rooks");
  EXPECT_EQ(adas.contest.policy.feedback, std::nullopt);
  EXPECT_TRUE(list_contests(old, known("june")).at(0).jury);
}

TEST_F(SecondSchema, SharesWithEachCourseWhatItHasAssigned) {
  using ::testing::Pair;
  EXPECT_THAT(tenures_of(old, known("tess")),
              ElementsAre(Pair("double", Tenure::shared), Pair("exam", Tenure::shared)));
  for (const char* name : {"ada", "cy", "june"})
    EXPECT_THAT(tenures_of(old, known(name)), IsEmpty());
}

TEST_F(SecondSchema, KnowsWhoHasLeftACourse) {
  for (const User& user : list_users(old))
    EXPECT_EQ(is_former_member(old, cs.id, user.id), user.name == "bob") << user.name;
}

TEST_F(SecondSchema, KeepsTheReviewsOfEventsThatStillExist) {
  EXPECT_EQ(find_review(old, 11).value().result, "result");
  EXPECT_EQ(name_of(find_review(old, 11).value().event), "cs/w1");
  EXPECT_EQ(name_of(find_review(old, 12).value().event), "cup");
  EXPECT_FALSE(find_review(old, 13).value().event);
  EXPECT_FALSE(find_review(old, 14));
}

}  // namespace
}  // namespace grader::testing
