// Times `grader grades COURSE --csv`, from its start to its exit, on terms of three sizes, and on
// the middle one with every rule in use. An argument is its number of students.

#include <algorithm>
#include <array>
#include <chrono>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include "base/error.hpp"
#include "store/database.hpp"
#include "support/grader.hpp"
#include "support/median.hpp"

namespace grader::bench {
namespace {

constexpr int assignments = 10;
constexpr int problems_in_each = 5;
constexpr std::int64_t day_ms = 86'400'000;
constexpr int rounds = 21;
constexpr double target_ms = 100;

void add_course(SQLite::Database& db, int students) {
  db.exec(fmt::format(R"sql(
    INSERT INTO courses (id, name, title) VALUES (1, 'cs', 'cs');
    WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < {students})
    INSERT INTO users (id, name, name_key, created_at, full_name, email)
    SELECT i, 'user' || i, 'user' || i, 0, 'Zoé ' || hex(i * 7919 % 10007), i || '@school.example'
    FROM n;
    INSERT INTO members (course_id, user_id, role, external_id) SELECT 1, id, 0, 's' || id FROM users;
    WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < {assignments})
    INSERT INTO events (id, course_id, name, title, due_at, policy, released)
    SELECT i, 1, 'week' || i, 'Week', i * 7 * {day}, json_array(iif(i % 3, 10, NULL)), 1 FROM n;
    WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {problems})
    INSERT INTO event_problems (event_id, position, problem, points)
    SELECT id, i, 'problem-' || id || '-' || i, 10 + i FROM events, n;
    INSERT INTO extensions SELECT e.id, u.id, due_at + 2 * {day}, NULL FROM events e, users u
    WHERE (u.id + e.id * 3) % 20 = 0;
    INSERT INTO adjustments SELECT event_id, id, problem, 5, 'Nearly right', 0
    FROM event_problems, users
    WHERE (id + event_id * 5 + position) % 50 = 0)sql",
                      fmt::arg("students", students), fmt::arg("assignments", assignments),
                      fmt::arg("problems", problems_in_each), fmt::arg("day", day_ms)));
}

/// Up to six tries at each problem, about one in six of them late. Returns how many there are.
int add_work(SQLite::Database& db, int students) {
  SQLite::Statement add(db,
                        "INSERT INTO submissions (problem, user_id, language, filename, all_tests, "
                        "submitted_at, event_id) VALUES (?, ?, 'cpp', 'a.cpp', 0, ?, ?)");
  SQLite::Statement grade(db, "UPDATE submissions SET standing_score = ? WHERE id = ?");
  std::mt19937 random(students);
  int count = 0;
  for (int cell = 0; cell < assignments * problems_in_each * students; ++cell) {
    const int problem = cell / students;
    const int week = 1 + problem / problems_in_each;
    std::int64_t time = (week * 7 - 3) * day_ms + static_cast<std::int64_t>(random() % day_ms);
    int score = 0;
    for (int tries = random() % 20 == 0 ? 0 : 6; tries > 0 && score < 100; --tries) {
      time += static_cast<std::int64_t>(random() % (3 * day_ms / 2));
      score = std::array{0, 0, 10, 30, 40, 70, 100, 100, 100, 100}.at(random() % 10);
      SQLite::bind(add, fmt::format("problem-{}-{}", week, problem % problems_in_each),
                   1 + cell % students, time, week);
      add.exec();
      SQLite::bind(grade, score, ++count);
      grade.exec();
      add.reset();
      grade.reset();
    }
  }
  return count;
}

/// Three late days, three categories with drops, and eight sections. Every assignment but the last
/// closes, and seven sections have their own times in it. Half count the last submission, half have
/// a rubric, three are done in pairs, and the last is a timed exam.
void add_rules(SQLite::Database& db) {
  db.exec(fmt::format(R"sql(
    UPDATE courses SET rules = '[3,[["labs",40,2],["projects",35,1],["exam",25,0]]]';
    INSERT INTO section_members SELECT 1, id, 'Section ' || (id / 2 % 8) FROM users;
    UPDATE events SET closes_at = due_at + 4 * {day}, policy = json_array(policy ->> 0,
      json_array(), NULL, NULL, id % 2, iif(id % 3, 'labs', 'projects'), iif(id % 3, 1, 2),
      json(iif(id <= 5, '[["style",5],["design",5]]', '[]'))) WHERE id < {exam};
    UPDATE events SET policy = json_array(NULL, json_array(), NULL, NULL, 0, 'exam', 1, json_array(),
      2 * {day} * 1000) WHERE id = {exam};
    INSERT INTO section_times SELECT DISTINCT e.id, section, NULL,
      due_at + substr(section, -1) * {day} / 12, NULL FROM events e, section_members
    WHERE e.id < {exam} AND section != 'Section 0';
    INSERT INTO teams (id, event_id, kind, extension, external_id)
    SELECT e.id * 100000 + u.id / 2, e.id, 0, 0, '' FROM events e, users u
    WHERE e.id % 3 = 0 AND u.id % 2 = 0;
    INSERT INTO event_members (event_id, user_id, team_id) SELECT event_id, u.id, t.id
    FROM users u, events e JOIN teams t ON t.id = e.id * 100000 + u.id / 2;
    INSERT INTO rubric_marks (event_id, user_id, item, points, author, seen)
    SELECT e.id, u.id, value, (u.id + e.id) % 6, 'tom', 0
    FROM events e, users u, json_each('["style","design"]') WHERE e.id <= 5;
    INSERT INTO sittings (event_id, user_id, started_at, factor, extra)
    SELECT {exam}, id, ({exam} * 7 - 3) * {day} + id * 60000, iif(id % 20, 1, 1.5), 0 FROM users)sql",
                      fmt::arg("day", day_ms), fmt::arg("exam", assignments)));
}

struct Term {
  explicit Term(int size, bool with_rules = false) : students(size) {
    fs::create_directories(grader.data());
    { const Database made(grader.data() / "grader.db"); }
    SQLite::Database db((grader.data() / "grader.db").string(), SQLite::OPEN_READWRITE);
    db.exec("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN");
    add_course(db, students);
    if (with_rules) add_rules(db);
    submissions = add_work(db, students);
    db.exec("COMMIT");
  }

  double time_ms(const testing::Arguments& arguments, int lines) const {
    const auto start = std::chrono::steady_clock::now();
    const testing::Finished finished = grader.run(arguments);
    const auto elapsed = std::chrono::steady_clock::now() - start;
    if (finished.status != 0 || std::ranges::count(finished.out, '\n') != lines) {
      throw JudgeError("the command failed: {}", finished.err);
    }
    return std::chrono::duration<double, std::milli>(elapsed).count();
  }

  testing::Grader grader;
  int students;
  int submissions = 0;
  std::vector<double> whole;
  std::vector<double> past_start;
};

bool measure(int students) {
  std::array terms{Term(students / 4), Term(students), Term(students * 4), Term(students, true)};
  for (int round = 0; round < rounds; ++round) {
    for (Term& term : terms) {
      const double start = term.time_ms({"list", "--user", "nobody", "--json"}, 0);
      term.whole.push_back(term.time_ms({"grades", "cs", "--csv"}, term.students + 1));
      term.past_start.push_back(term.whole.back() - start);
    }
  }
  const Term& usual = terms[1];
  const auto for_each_student = [](const Term& term) {
    return testing::median(term.past_start) / term.students;
  };
  for (const Term& term : std::span(terms).first(3)) {
    fmt::print(
        "{} students x {} problems, {} submissions: {:.1f} ms, {:.1f} ms past the start-up; "
        "{:.2f}x for each cell\n",
        term.students, assignments * problems_in_each, term.submissions,
        testing::median(term.whole), testing::median(term.past_start),
        for_each_student(term) / for_each_student(usual));
  }
  const Term& ruled = terms[3];
  const double with_rules = testing::median(ruled.whole) / testing::median(usual.whole);
  fmt::print("{} students with every rule: {:.1f} ms, {:.2f}x; past the start-up, {:.2f}x\n",
             ruled.students, testing::median(ruled.whole), with_rules,
             for_each_student(ruled) / for_each_student(usual));
  return with_rules <= 1.5 && testing::median(usual.whole) < target_ms &&
         for_each_student(terms[2]) < 1.25 * for_each_student(usual);
}

}  // namespace
}  // namespace grader::bench

int main(int argc, char** argv) {
  try {
    return grader::bench::measure(argc > 1 ? std::stoi(argv[1]) : 1000) ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 3;
  }
}
