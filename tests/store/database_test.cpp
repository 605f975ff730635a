#include <csignal>
#include <functional>
#include <future>
#include <optional>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "store/commits.hpp"
#include "store_fixture.hpp"

namespace grader::testing {
namespace {

void run_sql(const fs::path& file, const std::string& sql) {
  SQLite::Database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

pid_t in_child(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    work();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    _exit(1);
  }
  _exit(0);
}

int wait_status(pid_t child) {
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

void add_one(Database& database) {
  add_submissions(database, {{"sum", find_or_add_user(database, "ada"), program_in()}});
}

TEST(DatabaseFile, ManyProcessesMayOpenANewFileAtOnce) {
  for (int round = 0; round < 5; ++round) {
    const TempFolder folder;
    std::vector<pid_t> children(8);
    for (pid_t& child : children) {
      child = in_child([&] {
        Database database(folder / "grader.db");
        add_one(database);
      });
    }
    for (const pid_t child : children) EXPECT_EQ(wait_status(child), 0);
    Database database(folder / "grader.db");
    EXPECT_EQ(list_submissions(database, {}).size(), children.size());
  }
}

TEST(DatabaseFile, AWriteWaitsForWhoeverHoldsTheLockFile) {
  const TempFolder folder;
  Database database(folder / "grader.db");
  std::optional<FileLock> theirs = FileLock::take(folder / "grader.db-lock");
  auto writing = std::async(std::launch::async, [&] { add_one(database); });
  EXPECT_EQ(writing.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
  theirs.reset();
  writing.get();
  EXPECT_TRUE(FileLock::try_take(folder / "grader.db-lock"));
}

TEST(DatabaseFile, WhatWasAcknowledgedOutlivesAKill) {
  const TempFolder folder;
  const int status = wait_status(in_child([&] {
    Database database(folder / "grader.db");
    add_one(database);
    raise(SIGKILL);
  }));
  ASSERT_TRUE(WIFSIGNALED(status));
  Database database(folder / "grader.db");
  EXPECT_EQ(load_program(database, 1), program_in());
}

TEST(DatabaseFile, HoldsEverythingByItselfOnceClosed) {
  const TempFolder folder;
  {
    Database database(folder / "grader.db");
    add_one(database);
  }
  fs::copy_file(folder / "grader.db", folder / "copy.db");
  Database copy(folder / "copy.db");
  EXPECT_EQ(load_program(copy, 1), program_in());
}

TEST(DatabaseFile, ANewerOneIsRefusedUntouched) {
  const TempFolder folder;
  const fs::path file = folder / "grader.db";
  { const Database made(file); }
  run_sql(file, "PRAGMA user_version = 999");
  const std::string before = read_file(file);
  EXPECT_THAT([&] { Database{file}; }, throws("newer version of grader (schema 999"));
  EXPECT_TRUE(read_file(file) == before);
  EXPECT_THAT(files_under(folder.path()), ElementsAre("grader.db", "grader.db-lock"));
}

TEST(DatabaseFile, ANewerOneIsUntouchedEvenWithALogThatACrashLeft) {
  const TempFolder folder;
  const fs::path file = folder / "grader.db";
  { const Database made(file); }
  wait_status(in_child([&] {
    SQLite::Database newer(file.string(), SQLite::OPEN_READWRITE);
    newer.exec("PRAGMA user_version = 999");
    _exit(0);
  }));
  const auto bytes = [&] { return read_file(file) + read_file(folder / "grader.db-wal"); };
  const std::string before = bytes();
  EXPECT_THAT([&] { Database{file}; }, throws("newer version"));
  EXPECT_TRUE(bytes() == before);
}

TEST(DatabaseFile, AnotherProgramsIsRefusedUntouched) {
  const TempFolder folder;
  const fs::path file = folder / "grader.db";
  run_sql(file, "CREATE TABLE recipes (name)");
  const std::string before = read_file(file);
  EXPECT_THAT([&] { Database{file}; }, throws("another program's database"));
  EXPECT_TRUE(read_file(file) == before);
}

TEST(DatabaseFile, WhatCannotBeOpenedIsNamedWithTheCause) {
  const TempFolder folder;
  write_file(folder / "notes.db", std::string(5000, 'x'));
  EXPECT_THAT([&] { Database{folder / "notes.db"}; }, throws("notes.db is damaged or is not a"));
  EXPECT_EQ(read_file(folder / "notes.db"), std::string(5000, 'x'));
  EXPECT_THAT([&] { Database{folder.path()}; }, throws("Is a directory"));
  EXPECT_THAT([&] { Database{folder / "absent/grader.db"}; }, throws("No such file"));
}

TEST(DatabaseFile, ATruncatedOneIsCalledDamaged) {
  const TempFolder folder;
  const fs::path file = folder / "grader.db";
  { const Database made(file); }
  fs::resize_file(file, fs::file_size(file) / 2);
  EXPECT_THAT([&] { Database{file}; }, throws<std::exception>("grader.db is damaged"));
}

TEST_F(StoreTest, AFullDiskStoresNothingAndWorkGoesOnOnceThereIsRoom) {
  add("ada");
  const NewSubmission large{
      "sum", person("bob"), {"a.c", "c", {{"a.c", std::string(2 * mib, 'x')}}}};
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{mib, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  EXPECT_THAT([&] { add_submissions(database, {large}); }, throws<DiskFull>("the disk is full"));
  setrlimit(RLIMIT_FSIZE, &usual);

  EXPECT_EQ(list_submissions(database, {}).size(), 1);
  EXPECT_THAT(add_submissions(database, {large}), ElementsAre(2));
  database.check_integrity();
}

TEST_F(StoreTest, ACopyHoldsWhatIsStillInTheLog) {
  const SubmissionId id = add_graded("ada", "sum", 40);
  database.copy_to(folder / "copy.db");
  Database copy(folder / "copy.db");
  copy.check_integrity();
  EXPECT_EQ(load_report(copy, id), load_report(database, id));
}

TEST_F(StoreTest, TheIntegrityCheckFindsAMissingRow) {
  add("ada");
  run_sql(file, "DELETE FROM users");
  EXPECT_THAT([&] { database.check_integrity(); }, throws("a row of submissions"));
}

TEST_F(StoreTest, EveryForeignKeyIsIndexed) {
  const SQLite::Database db(file.string());
  SQLite::Statement keys(db,
                         "SELECT t.name, k.\"from\" FROM sqlite_schema t, "
                         "pragma_foreign_key_list(t.name) k WHERE t.type = 'table'");
  int count = 0;
  for (; keys.executeStep(); ++count) {
    const std::string sql = fmt::format("EXPLAIN QUERY PLAN SELECT 1 FROM {} WHERE {} = ?",
                                        keys.getColumn(0).getText(), keys.getColumn(1).getText());
    SQLite::Statement plan(db, sql);
    plan.executeStep();
    EXPECT_THAT(plan.getColumn("detail").getString(), ::testing::StartsWith("SEARCH")) << sql;
  }
  EXPECT_GT(count, 50);
}

TEST_F(StoreTest, LongChangesAreCommittedInPartsUnlessInsideAnother) {
  const auto add_two = [&](const char* name, std::chrono::milliseconds work) {
    commit_in_parts(database, [&](const MayCommit& may_commit) {
      person(name);
      std::this_thread::sleep_for(work);
      may_commit();
      person("last");
      throw InputError("no");
    });
  };
  EXPECT_THAT([&] { add_two("first", std::chrono::milliseconds(50)); }, throws("no"));
  EXPECT_THAT(
      [&] { commit_as_one(database, [&] { add_two("inner", std::chrono::milliseconds(50)); }); },
      throws("no"));
  EXPECT_THAT(list_users(database), ElementsAre(::testing::Field(&User::name, "first")));
}

}  // namespace
}  // namespace grader::testing
