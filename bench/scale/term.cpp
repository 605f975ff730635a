#include "term.hpp"

#include <array>
#include <random>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "model/codec.hpp"
#include "model/report.hpp"

namespace grader::bench {
namespace {

constexpr int weeks = 40;
constexpr int contest_id = weeks + 1;
constexpr int contest_problems = 5;
constexpr std::int64_t day_ms = 86'400'000;
constexpr int patience_ms = 60'000;

/// The last assignment is due in six days.
std::int64_t due_time(int week) {
  static const std::int64_t now = system_clock().now().time_since_epoch().count();
  return now + ((week - weeks) * 7 + 6) * day_ms;
}

Grading grading_with(int score, const std::string& fingerprint) {
  Grading grading{.verdict = score == 100 ? Verdict::accepted : Verdict::wrong_answer,
                  .score = static_cast<double>(score),
                  .subtasks = {{"all", static_cast<double>(score), 100}}};
  grading.fingerprint = fingerprint;
  for (int test = 0; test < 10; ++test) {
    const bool passes = test < score / 10;
    grading.tests.push_back({fmt::format("test-{}", test), "all", test == 0,
                             passes ? Verdict::accepted : Verdict::wrong_answer, passes ? 1.0 : 0.0,
                             Duration(14'000 + test), Duration(15'000 + test), 9 * mib,
                             passes ? "" : "expected 3, got 4"});
    if (test == score / 10) grading.tests.back().evidence = {.input = "1 2\n", .output = "4\n"};
  }
  return grading;
}

void add_course_and_contest(SQLite::Database& db, int students) {
  SQLite::Statement user(db,
                         "INSERT INTO users (id, name, name_key, created_at, full_name, email) "
                         "VALUES (?1, 's' || ?1, 's' || ?1, 0, ?2, ?1 || '@school.example')");
  for (int id = 1; id <= students; ++id) {
    SQLite::bind(user, id, Term::full_name(id));
    user.exec();
    user.reset();
  }
  db.exec(fmt::format(R"sql(
    INSERT INTO courses (id, name, title, time_zone, rules)
    VALUES (1, 'cs', 'cs', 'UTC', '[3,[["labs",60,2],["projects",40,0]]]');
    INSERT INTO members (course_id, user_id, role) SELECT 1, id, 0 FROM users;
    INSERT INTO section_members SELECT 1, id, 'S' || (id % 10) FROM users;
    WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < {weeks})
    INSERT INTO events (id, course_id, name, title, due_at, policy, released)
    SELECT i, 1, 'week' || i, 'Week ' || i, {first} + (i - 1) * 7 * {day},
      json_array(10, json_array(), NULL, NULL, 0, iif(i % 4, 'labs', 'projects'), 1,
                 json(iif(i % 4, '[]', '[["style",5]]'))), 1 FROM n;
    INSERT INTO event_problems (event_id, position, problem, points)
    SELECT id, 0, 'p' || id, 10 FROM events;
    INSERT INTO extensions SELECT e.id, u.id, due_at + 2 * {day}, NULL FROM events e, users u
    WHERE (u.id + e.id * 3) % 20 = 0;
    INSERT INTO adjustments SELECT event_id, id, problem, 5, 'Nearly right', 0
    FROM event_problems, users WHERE (id + event_id * 7) % 50 = 0;
    INSERT INTO rubric_marks SELECT e.id, u.id, 'style', (u.id + e.id) % 6, 'tom', 0
    FROM events e, users u WHERE e.id % 4 = 0;

    INSERT INTO events (id, name, title, opens_at, due_at, released)
    VALUES ({contest}, 'cup', 'Cup', {first}, {first} + 10 * {day}, 0);
    INSERT INTO contests (event_id, rules, freeze, penalty, open, revision)
    VALUES ({contest}, 0, 0, 0, 0, 1);
    INSERT INTO event_problems SELECT {contest}, id - 1, 'p' || id, 100, char(64 + id), ''
    FROM events WHERE id <= {problems};
    INSERT INTO teams (id, event_id, kind, extension, external_id)
    SELECT id, {contest}, 0, 0, '' FROM users;
    INSERT INTO event_members SELECT id, {contest}, id FROM users)sql",
                      fmt::arg("weeks", weeks), fmt::arg("day", day_ms),
                      fmt::arg("first", due_time(1)), fmt::arg("contest", contest_id),
                      fmt::arg("problems", contest_problems)));
}

/// Stores submissions with their results, as grading them would.
class WorkWriter {
 public:
  WorkWriter(SQLite::Database& db, const std::string& fingerprint)
      : submission_(db,
                    "INSERT INTO submissions (id, event_id, user_id, problem, submitted_at, "
                    "standing_score, verdict, result_id, language, filename, all_tests) "
                    "VALUES (?1, ?, ?, ?, ?, ?, ?, ?1, 'python3', 'a.py', 0)"),
        source_(db, "INSERT INTO sources VALUES (?, 0, 'a.py', CAST(? AS BLOB))"),
        grading_(db, "INSERT INTO gradings VALUES (?, ?)"),
        improvement_(db, "INSERT INTO improvements VALUES (?, ?, ?, ?, ?, ?)") {
    for (int score = 0; score <= 100; score += 10)
      packed_.push_back(pack(grading_with(score, fingerprint)));
  }

  /// Up to six tries, the first soon after `time`.
  void add_tries(int event, int user, int problem, std::int64_t time) {
    const std::string id = fmt::format("p{}", problem);
    for (int tries = 0, best = -1; tries < 6 && best < 100; ++tries) {
      time += 1 + static_cast<std::int64_t>(random_() % (2 * day_ms));
      const int score = std::array{0, 0, 10, 30, 40, 70, 100, 100, 100, 100}.at(random_() % 10);
      insert(submission_, ++last_, event, user, id, time, score, score == 100 ? "AC" : "WA");
      // One student in twenty copies from a neighbour.
      const int author = user % 20 == 0 ? user - 1 : user;
      insert(source_, last_, Term::source(author * 100 + problem) + fmt::format("# {}\n", tries));
      insert(grading_, last_, packed_.at(score / 10));
      if (score > best) insert(improvement_, event, user, id, last_, time, best = score);
    }
  }

 private:
  static void insert(SQLite::Statement& statement, const auto&... values) {
    SQLite::bind(statement, values...);
    statement.exec();
    statement.reset();
  }

  SQLite::Statement submission_;
  SQLite::Statement source_;
  SQLite::Statement grading_;
  SQLite::Statement improvement_;
  std::vector<std::string> packed_;
  std::minstd_rand random_;
  int last_ = 0;
};

void add_work(SQLite::Database& db, int students, const std::string& fingerprint) {
  WorkWriter writer(db, fingerprint);
  for (int week = 1; week <= weeks; ++week) {
    for (int user = 1; user <= students; ++user) {
      if (week <= contest_problems) writer.add_tries(contest_id, user, week, due_time(1));
      if (week % 10 == 0) writer.add_tries(0, user, week, due_time(1));
      if (week < weeks) writer.add_tries(week, user, week, due_time(week) - 4 * day_ms);
    }
  }
  db.exec(fmt::format(R"sql(
    INSERT INTO results SELECT id, id, 0, verdict, standing_score, submitted_at, '' FROM submissions;
    INSERT INTO contest_submissions SELECT id, event_id, 1, verdict, standing_score, submitted_at,
      '[]' FROM submissions WHERE event_id = {})sql",
                      contest_id));
}

/// That of a real result on the problem which is rejudged. Without it, the made-up results of the
/// rejudge would be refused as out of date.
std::string real_fingerprint(const testing::Grader& grader) {
  const fs::path file = grader.write("a.py", "print(0)");
  std::string fingerprint = grader.run({"submit", "p20", file.string(), "--no-explain", "--json"})
                                .json()
                                .at("fingerprint");
  for (const char* name : {"grader.db", "grader.db-wal", "grader.db-shm"})
    fs::remove(grader.data() / name);
  return fingerprint;
}

SQLite::Database open_store(const testing::Grader& grader) {
  return {(grader.data() / "grader.db").string(), SQLite::OPEN_READWRITE, patience_ms};
}

}  // namespace

Term::Term(int size) : students(size) {
  grader.write("config.yaml",
               "idle_stress_time: 0 s\n"
               "server: {requests_per_second: 1000000, unfinished_submissions: 1000000}\n");
  for (int week = 1; week <= weeks; ++week) run({"new", fmt::format("p{}", week), "--open"});
  const std::string fingerprint = real_fingerprint(grader);
  // This makes the database.
  run({"course", "list"});
  {
    SQLite::Database db = open_store(grader);
    db.exec("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000; BEGIN");
    add_course_and_contest(db, students);
    add_work(db, students, fingerprint);
    db.exec("COMMIT");
  }
  run({"user", "add", "boss", "--admin"});
  daemon.emplace(grader.serve({"--workers", "0", "--json"}));
  const auto client_of = [&](const std::string& name) {
    const std::string token = grader.run({"user", "token", name, "--json"}).json().at("token");
    return testing::Client{nlohmann::json::parse(daemon->out()).at("url"),
                           {"Authorization: Bearer " + token}};
  };
  admin = client_of("boss");
  student = client_of("s2");
  senders.resize(10);
  for (int id = 11; testing::Client & sender : senders)
    sender = client_of(fmt::format("s{}", id++));
}

void Term::run(const testing::Arguments& arguments) const {
  const testing::Finished finished = grader.run(arguments);
  if (finished.status > 1) throw JudgeError("{}: {}", join(arguments, " "), finished.err);
}

void Term::execute(const std::string& sql) const {
  open_store(grader).exec(sql);
}

std::string Term::value(const std::string& sql) const {
  return open_store(grader).execAndGet(sql).getString();
}

std::string Term::full_name(int id) {
  constexpr std::array syllables{"ba", "de", "fi", "go", "ku", "la", "mé", "no", "pi", "ro"};
  const auto word = [&](const char* start, int number) {
    return fmt::format("{}{}{}", start, syllables.at(number % 10), syllables.at(number / 10 % 10));
  };
  return word("A", id) + " " + word(id < 10'000 ? "O" : "U", id / 100);
}

std::string Term::source(unsigned seed) {
  constexpr std::array names{"n", "total", "best", "i", "left", "right", "step", "1", "2", "10"};
  constexpr std::array signs{"+", "-", "*", "//", "%", "<", ">", "==", "and", "^"};
  constexpr std::array lines{"n = {}\n",
                             "total += {}\n",
                             "if {}:\n    best = i\n",
                             "print({})\n",
                             "while {}:\n    i += 1\n",
                             "for i in range({}):\n    step -= n\n",
                             "left = max(right, {})\n"};
  std::minstd_rand random(seed + 1);
  const auto any = [&](const auto& all) { return all.at(random() / 7 % all.size()); };
  std::string text = "n = int(input())\n";
  for (int line = 0; line < 16; ++line) {
    std::string value = any(names);
    for (auto terms = random() / 7 % 3 + 1; terms > 0; --terms)
      value.append(" ").append(any(signs)).append(" ").append(any(names));
    text += fmt::format(fmt::runtime(any(lines)), value);
  }
  return text;
}

}  // namespace grader::bench
