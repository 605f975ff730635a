#include <csignal>

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include "base/files.hpp"
#include "operations.hpp"

namespace grader::testing {
namespace {

bool enter_own_mount_namespace() {
  if (::unshare(CLONE_NEWNS) != 0) {
    const std::string user = fmt::format("{0} {0} 1", ::geteuid());
    const std::string group = fmt::format("{0} {0} 1", ::getegid());
    if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
    try {
      write_file("/proc/self/setgroups", "deny");
      write_file("/proc/self/uid_map", user);
      write_file("/proc/self/gid_map", group);
    } catch (const std::system_error&) {
      return false;
    }
  }
  return ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
}

/// The data folder is a small tmpfs that only this test's processes see.
class FullDisk : public Operations {
 protected:
  void SetUp() override {
    mounted_ = enter_own_mount_namespace() &&
               ::mount("tmpfs", grader.data().c_str(), "tmpfs", 0, "size=16m") == 0;
    if (!mounted_) GTEST_SKIP() << "this user may not make a mount namespace";
    install_problem();
    ASSERT_EQ(grader.submit("double", right).at("verdict"), "AC");
  }

  void TearDown() override {
    if (mounted_) ::umount2(grader.data().c_str(), MNT_DETACH);
  }

  void leave_free(Bytes room) const {
    make_room();
    const Fd filler = Fd::open(grader.data() / "filler", O_WRONLY | O_CREAT);
    const auto free = static_cast<Bytes>(fs::space(grader.data()).available);
    ASSERT_EQ(::posix_fallocate(filler.get(), 0, free - room), 0);
  }

  void make_room() const { fs::remove(grader.data() / "filler"); }

  const fs::path right_in_c = grader.write("right.c", R"(#include <stdio.h>
int main(void) { int n; scanf("%d", &n); printf("%d\n", 2 * n); })");

 private:
  bool mounted_ = false;
};

TEST_F(FullDisk, ASubmissionIsRefusedWithTheCauseAndNothingIsLost) {
  leave_free(0);
  expect_refusal(grader.run({"submit", "double", wrong}), "the disk is full", 3);
  make_room();
  EXPECT_THAT(column(listed(), "verdict"), ElementsAre("AC"));
}

TEST_F(FullDisk, HoweverLittleRoomThereIsNoVerdictIsWrong) {
  for (const Bytes room : {40 * kib, 100 * kib, 160 * kib, 400 * kib, 700 * kib}) {
    leave_free(room);
    const Finished finished = grader.run({"submit", "double", right_in_c, "--json"});
    if (finished.status == 0) continue;
    EXPECT_EQ(finished.status, 3) << room << finished.out << finished.err;
    EXPECT_THAT(finished.err, ::testing::ContainsRegex("disk is full|No space left"));
  }
  make_room();
  const Process daemon = grader.serve();
  EXPECT_THAT(await_verdicts(), ::testing::Each(::testing::AnyOf("AC", "JE")));
}

TEST_F(FullDisk, TheDaemonKeepsAResultUntilThereIsRoomForIt) {
  const Process daemon = grader.serve();
  queue(held);
  const pid_t running = await_held();
  leave_free(0);
  release(running);
  ASSERT_TRUE(eventually([&] { return daemon.err().find("disk is full") != std::string::npos; }));
  make_room();
  EXPECT_THAT(await_verdicts(), ElementsAre("AC", "AC"));
  expect_each_graded_once();
}

TEST_F(FullDisk, TheDaemonWaitsForRoomToCompile) {
  const int id = queue(right_in_c);
  // Enough for the database, and too little for a statically linked program.
  leave_free(500 * kib);
  const Process daemon = grader.serve();
  const auto tries = [&] {
    const std::string log = daemon.err();
    int count = 0;
    for (auto at = log.find("No space"); at != log.npos; at = log.find("No space", at + 1)) ++count;
    return count;
  };
  // Any other fault would be a JE by now.
  ASSERT_TRUE(eventually([&] { return tries() >= 3; })) << daemon.err();
  EXPECT_NE(report(id).at("status"), "done");
  make_room();
  EXPECT_THAT(await_verdicts(), ElementsAre("AC", "AC"));
}

TEST_F(FullDisk, AnUpgradeThatDoesNotFitChangesNothing) {
  const std::string old =
      read_file(source_path("tests/compatibility/fixtures/91d169e/data/grader.db"));
  write_file(grader.data() / "grader.db", old);
  // Too little for the copy, and then for the changes.
  for (const Bytes room : {64 * kib, static_cast<Bytes>(old.size()) + 64 * kib}) {
    leave_free(room);
    expect_refusal(grader.run({"list"}), "was left as it is; the upgrade needs", 3);
    EXPECT_TRUE(read_file(grader.data() / "grader.db") == old);
    for (const fs::path& file : files_under(grader.data())) {
      EXPECT_THAT(file.string(), Not(HasSubstr("before-upgrade")));
    }
  }
  make_room();
  EXPECT_THAT(listed(), Not(IsEmpty()));
}

TEST_F(FullDisk, ABackupThatDoesNotFitLeavesTheOneBefore) {
  const fs::path backup = grader.data() / "backup.zip";
  ASSERT_EQ(grader.run({"backup", backup}).status, 0);
  const std::string before = read_file(backup);
  leave_free(64 * kib);
  expect_refusal(grader.run({"backup", backup}), "the disk is full", 3);
  EXPECT_TRUE(read_file(backup) == before);
}

TEST_F(FullDisk, AZipThatDoesNotFitIsNamedWithTheCauseAndLeavesNoPart) {
  const Grader other;
  ASSERT_EQ(other.run({"course", "add", "cs"}).status, 0);
  const fs::path zip = grader.data() / "out.zip";
  leave_free(0);
  for (const Arguments& command :
       {Arguments{"backup", zip}, Arguments{"grades", "cs", "--reports", zip}}) {
    expect_refusal(other.run(command), "out.zip: No space left on device", 3);
    for (const fs::path& file : files_under(grader.data()))
      EXPECT_THAT(file.string(), Not(HasSubstr("out.zip")));
  }
}

}  // namespace
}  // namespace grader::testing
