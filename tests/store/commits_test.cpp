#include "store/commits.hpp"

#include <future>
#include <set>

#include <gmock/gmock.h>

#include "base/temp_folder.hpp"
#include "store/audit_log.hpp"
#include "store/connection.hpp"

namespace grader {
namespace {

TEST(GroupCommit, AChangeThatFailsUndoesItselfAlone) {
  const TempFolder folder;
  Database reader(folder / "grader.db");
  const auto write = [&](int number) {
    Database own(folder / "grader.db");
    commit_in_group(own, [&](Database& database) {
      add_audit_entry(database, {}, "test", std::to_string(number));
      if (number % 2 == 1) throw InputError("odd");
    });
  };
  std::vector<std::future<void>> writers(8);
  // The writers pile up behind this transaction, and so form a group.
  commit_as_one(reader, [&] {
    for (int i = 0; i < 8; ++i) writers[i] = std::async(std::launch::async, write, i);
    writers.back().wait_for(std::chrono::milliseconds(50));
  });
  for (int i = 0; i < 8; i += 2) {
    EXPECT_NO_THROW(writers[i].get());
    EXPECT_THROW(writers[i + 1].get(), InputError);
  }
  std::multiset<std::string> stored;
  for (const AuditEntry& entry : list_audit_entries(reader, {})) stored.insert(entry.description);
  EXPECT_THAT(stored, ::testing::ElementsAre("0", "2", "4", "6"));
}

TEST(Durability, ALoneStatementIsDurableAfterALazyTransaction) {
  const TempFolder folder;
  Database database(folder / "grader.db");
  Connection& db = database.connection();
  const auto level = [&] { return db.value<int>("SELECT * FROM pragma_synchronous"); };
  commit_as_one(
      database, [] {}, Durability::lazy);
  EXPECT_EQ(level(), 1);
  db.run("DELETE FROM sittings");
  EXPECT_EQ(level(), 2);
}

}  // namespace
}  // namespace grader
