#include <sqlite3.h>

#include "store/commits.hpp"
#include "store/connection.hpp"
#include "store/counts.hpp"
#include "store/identities.hpp"
#include "store_fixture.hpp"

namespace grader::testing {
namespace {

using namespace std::literals;
using Submissions = StoreTest;

Evidence evidence_with_marks() {
  return {.input = "11\n",
          .output = "K.é",
          .errors = "debug",
          .marks = {.board = checkers::Board{11, 11, 2, 3, {"K.", "?*"}},
                    .gauge = checkers::Gauge{"knights", 33, 30}}};
}

Grading detailed_grading() {
  return {.verdict = Verdict::wrong_answer,
          .score = 100.0 / 3,
          .message = "message",
          .compile_log = "warning: 'x' is unused",
          .subtasks = {{"small", 100.0 / 3, 40}, {"large", 0, 60}},
          .tests = {{"z", "small", true, Verdict::accepted, 1, 400us, 700us, 1320 * kib},
                    {"a", "large", false, Verdict::wrong_answer, 0.5, 2s, 3s, 5 * gib, "no",
                     evidence_with_marks()},
                    {"b", "large"}},
          .time_limit = 2s,
          .memory_limit = 256 * mib,
          .test_set = "tests",
          .fingerprint = "fingerprint",
          .toolchain = "g++ 12",
          .graded_at = system_clock().now()};
}

std::vector<SubmissionId> ids_of(const std::vector<Report>& reports) {
  std::vector<SubmissionId> ids;
  ids.reserve(reports.size());
  for (const Report& report : reports) ids.push_back(report.id);
  return ids;
}

TEST_F(Submissions, SourcesComeBackByteForByte) {
  const Program program{"r\xe9sum\xe9\x1b", "c", {{"z\xff.c", "a\0\xff\r\n"s}, {"empty.h", ""}}};
  const SubmissionId id = add_submissions(database, {{"sum", person("ada"), program, true}}).at(0);
  EXPECT_EQ(load_program(database, id), program);
  EXPECT_EQ(load_report(database, id).filename, "r\\xe9sum\\xe9\\x1b");
  const Job job = claim();
  EXPECT_EQ(job.subject.program, program);
  EXPECT_EQ(job.subject.problem, "sum");
  EXPECT_TRUE(job.subject.all_tests);
}

TEST_F(Submissions, AReportFollowsItsSubmissionFromQueueToCounterexample) {
  const SubmissionId id = add("Robert'); DROP TABLE users;--");
  Report expected{id, "sum", PersonId{1}, "Robert'); DROP TABLE users;--", "cpp", "a.cpp"};
  expected.submitted_at = last_time;
  EXPECT_EQ(load_report(database, id), expected);

  const Job job = claim();
  expected.status = Status::running;
  EXPECT_EQ(load_report(database, id), expected);

  finish_grading(database, job, expected.grading.emplace(detailed_grading()), true);
  expected.status = Status::done;
  expected.searching = true;
  EXPECT_EQ(load_report(database, id), expected);

  expected.counterexample = {Verdict::runtime_error, "crashed", evidence_with_marks()};
  finish_search(database, claim(), expected.counterexample);
  expected.searching = false;
  EXPECT_EQ(load_report(database, id), expected);
}

TEST_F(Submissions, ARejudgeMovesTheResultToTheHistoryAndDropsItsCounterexample) {
  const SubmissionId id = add("ada");
  finish_grading(database, claim(), scored(10), true);
  finish_search(database, claim(), Counterexample{});
  queue_rejudges(database, {id});
  EXPECT_EQ(load_report(database, id).status, Status::queued);
  EXPECT_FALSE(load_report(database, id).grading);
  grade(id, scored(20));
  regrade(id, scored(100));

  const Report report = load_report(database, id);
  EXPECT_EQ(report.grading, scored(100));
  EXPECT_FALSE(report.counterexample);
  EXPECT_THAT(report.history, ElementsAre(PastResult{Verdict::wrong_answer, 10},
                                          PastResult{Verdict::wrong_answer, 20}));
}

TEST_F(Submissions, RejudgedOnesAreListedOnceEachLatestFirst) {
  for (int i = 0; i < 3; ++i) add_graded("ada", "sum", 10);
  for (const SubmissionId id : {1, 2, 1}) regrade(id, scored(100));
  const auto reports = list_rejudged(database, 10);
  ASSERT_THAT(ids_of(reports), ElementsAre(1, 2));
  EXPECT_THAT(reports[1].history, ElementsAre(PastResult{Verdict::wrong_answer, 10}));
}

TEST_F(Submissions, ABatchIsStoredWholeOrNotAtAll) {
  const std::vector<NewSubmission> batch{{"sum", person("ada"), program_in()},
                                         {"sum", PersonId{99}, program_in()}};
  EXPECT_THAT([&] { add_submissions(database, batch); }, throws<NotFound>("has been deleted"));
  EXPECT_THAT(list_submissions(database, {}), IsEmpty());
  EXPECT_THAT(drain(), IsEmpty());
}

TEST_F(Submissions, AnUnknownIdIsNotFound) {
  EXPECT_THAT([&] { load_report(database, 7); }, throws<NotFound>("no submission 7"));
  EXPECT_THROW(load_program(database, 7), NotFound);
  EXPECT_THROW(queue_rejudges(database, {7}), NotFound);
}

TEST_F(Submissions, TheUnfinishedLimitIsPerUserAndIgnoresSearchesAndRejudges) {
  const auto add_limited = [&](const char* user) {
    add_submissions(database, {{"sum", person(user), program_in()}}, 2);
  };
  queue_rejudges(database, {add_graded("ada", "sum", 0)});
  add_limited("ada");
  add_limited("ada");
  const Job running = claim();
  EXPECT_THAT([&] { add_limited("ADA"); }, throws<TooManyUnfinished>("2 unfinished submissions"));
  EXPECT_NO_THROW(add_limited("bob"));
  finish_grading(database, running, scored(0), true);
  EXPECT_NO_THROW(add_limited("ada"));
}

TEST_F(Submissions, ListsFilterAndPageInBothDirections) {
  add_graded("ada", "sum", 100);
  add_graded("bob", "sum", 0);
  add_graded("ada", "max", 0);
  add_graded("ada", "sum", 0);
  add("ada", "sum");
  const auto listed = [&](const SubmissionFilter& filter) {
    return ids_of(list_submissions(database, filter));
  };
  constexpr Verdict wrong = Verdict::wrong_answer;
  EXPECT_THAT(listed({.problem = "sum"}), ElementsAre(1, 2, 4, 5));
  EXPECT_THAT(listed({.author = person("Ada")}), ElementsAre(1, 3, 4, 5));
  EXPECT_THAT(listed({.verdict = wrong}), ElementsAre(2, 3, 4));
  EXPECT_THAT(listed({.problem = "sum", .author = person("ada"), .verdict = wrong}),
              ElementsAre(4));
  EXPECT_THAT(listed({.author = person("nobody")}), IsEmpty());
  EXPECT_THAT(listed({.after = 2, .limit = 2}), ElementsAre(3, 4));
  EXPECT_THAT(listed({.newest_first = true, .limit = 2}), ElementsAre(5, 4));
  EXPECT_THAT(listed({.author = person("ada"), .newest_first = true, .after = 4}),
              ElementsAre(3, 1));
}

TEST_F(Submissions, CountsIncludeRejudges) {
  regrade(add_graded("ada", "sum", 0), scored(100));
  add_graded("bob", "sum", 100);
  add("bob");
  const StoreCounts counts = store_counts(database);
  EXPECT_EQ(counts.submissions, 3);
  EXPECT_EQ(counts.users, 2);
  EXPECT_THAT(counts.gradings, ElementsAre(::testing::Pair(Verdict::accepted, 2),
                                           ::testing::Pair(Verdict::wrong_answer, 1)));
}

TEST_F(StoreTest, OnePersonsListAndDeletionCostTheSameInALargeClass) {
  Connection& db = database.connection();
  const EventId event{db.insert("INSERT INTO events (name, title, released) VALUES ('e', '', 0)")};
  const auto add_student = [&](const std::string& name) {
    commit_as_one(
        database,
        [&] {
          const NewSubmission work{"sum", person(name), program_in(), false, {}, event};
          add_result(database, add_submissions(database, {work}).at(0), scored(100));
        },
        Durability::lazy);
  };
  // SQLite's own count of its steps does not depend on the machine.
  const auto steps_for = [&](const std::string& name) {
    int steps = 0;
    sqlite3_progress_handler(
        db.handle(), 1,
        [](void* count) {
          ++*static_cast<int*>(count);
          return 0;
        },
        &steps);
    const User user = load_user(database, name);
    EXPECT_EQ(
        list_submissions(database, {.problem = "sum", .author = user.id, .event = event}).size(),
        1);
    delete_user(database, user);
    sqlite3_progress_handler(db.handle(), 0, nullptr, nullptr);
    return steps;
  };
  for (const char* name : {"first", "ada", "bob", "last"}) add_student(name);
  // This prepares the statements.
  steps_for("first");
  const int among_few = steps_for("ada");
  for (int i = 0; i < 300; ++i) add_student(fmt::format("s{}", i));
  EXPECT_LT(steps_for("bob"), among_few + 300);
}

}  // namespace
}  // namespace grader::testing
