#include <csignal>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "operations.hpp"
#include "packages/zip/writer.hpp"

namespace grader::testing {
namespace {

using Backup = Operations;

TEST_F(Backup, TakenUnderADaemonItBringsEverythingToANewFolder) {
  ASSERT_EQ(grader.run({"generate", "double", "--seed", "77"}).status, 0);
  ASSERT_EQ(grader.run({"user", "add", "coach", "--admin"}).status, 0);
  Process daemon = grader.serve();
  const nlohmann::json failed = grader.submit("double", wrong, {"--user", "李雷"});
  ASSERT_FALSE(failed.at("counterexample").is_null());
  queue(held);
  const pid_t in_flight = await_held();
  const fs::path file = grader.folder() / "backup.zip";
  EXPECT_EQ(grader.run({"backup", file, "--json"}).json().at("submissions"), 2);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);

  const Grader other;
  EXPECT_TRUE(other.run({"restore", file, "--json"}).json().at("set_aside").is_null());
  EXPECT_EQ(other.run({"report", "1", "--json"}).json(), failed);
  EXPECT_EQ(other.run({"report", "1", "--source"}).out, read_file(wrong));
  for (const Arguments& view : {Arguments{"user", "list"}, Arguments{"scoreboard"}}) {
    EXPECT_EQ(other.run(view).out, grader.run(view).out);
  }
  EXPECT_EQ(other.submit("double", right).at("test_set"), failed.at("test_set"));

  const Process successor = other.serve();
  release(await_held(in_flight));
  EXPECT_TRUE(eventually([&] {
    return other.run({"report", "2", "--json"}).json().at("verdict") == "AC";
  }));
}

TEST_F(Backup, WhatARestoreReplacesIsKeptAsADataFolder) {
  queue(right);
  ASSERT_EQ(grader.run({"backup", "backup.zip"}).status, 0);
  queue(wrong);
  install_problem("later");
  const std::string aside = grader.run({"restore", "backup.zip", "--json"}).json().at("set_aside");
  EXPECT_EQ(listed().size(), 1);
  EXPECT_FALSE(fs::exists(grader.data() / "problems/later"));

  const Finished old = run({bundled_path("bin/grader"), "--data", aside, "list", "--json"});
  EXPECT_THAT(column(old.lines(), "filename"), ElementsAre("right.py", "wrong.py"));
  EXPECT_TRUE(fs::exists(fs::path(aside) / "problems/later/problem.yaml"));
}

TEST_F(Backup, RestoreMendsAFolderWhoseDatabaseIsRuined) {
  queue(right);
  ASSERT_EQ(grader.run({"backup", "backup.zip"}).status, 0);
  grader.write("data/grader.db", std::string(9000, 'x'));
  expect_refusal(grader.run({"list"}), "damaged");
  expect_refusal(grader.run({"backup", "backup.zip"}), "damaged");
  EXPECT_EQ(grader.run({"restore", "backup.zip"}).status, 0);
  EXPECT_EQ(listed().size(), 1);
}

TEST_F(Backup, RestoreIsRefusedWhileADaemonOrASubmitRuns) {
  ASSERT_EQ(grader.run({"user", "add", "ada"}).status, 0);
  ASSERT_EQ(grader.run({"backup", "backup.zip"}).status, 0);
  {
    const Process daemon = grader.serve();
    expect_refusal(grader.run({"restore", "backup.zip"}), "a daemon is already running");
  }
  Process submit = grader.start({"submit", "double", held});
  const pid_t running = await_held();
  expect_refusal(grader.run({"restore", "backup.zip"}), "is at work");
  release(running);
  EXPECT_EQ(submit.wait().status, 0);
  EXPECT_THAT(column(listed(), "verdict"), ElementsAre("AC"));
}

TEST_F(Backup, ABadFileIsRefusedAndChangesNothing) {
  queue(right);
  ASSERT_EQ(grader.run({"backup", "good.zip"}).status, 0);
  const std::string good = read_file(grader.folder() / "good.zip");
  const std::string database = read_file(grader.data() / "grader.db");
  const auto zip_with = [&](const char* name, const std::string& bytes) {
    const TempFolder content;
    write_file(content / name, bytes);
    write_zip(content.path(), grader.folder() / "bad.zip");
    return "bad.zip";
  };
  const auto refused = [&](const fs::path& file, const std::string& words) {
    expect_refusal(grader.run({"restore", file}), words);
  };
  refused("absent.zip", "No such file");
  refused(right, "not a zip");
  refused(grader.write("cut.zip", good.substr(0, good.size() / 2)), "cut short");
  refused(zip_with("notes.txt", "x"), "holds no grader.db");
  refused(zip_with("grader.db", database.substr(0, database.size() / 2)),
          "its grader.db is damaged");
  constexpr std::size_t user_version_offset = 62;
  refused(zip_with("grader.db", std::string(database).replace(user_version_offset, 1, "\1")),
          "newer version");
  EXPECT_TRUE(read_file(grader.data() / "grader.db") == database);
}

TEST_F(Backup, OneThatSaysItIsLargerThanTheDiskIsNotUnpacked) {
  const std::string script = R"(import zipfile
with zipfile.ZipFile("vast.zip", "w", zipfile.ZIP_DEFLATED) as vast:
    vast.open("grader.db", "w", force_zip64=True).close()
    entry = vast.getinfo("grader.db")
    entry.file_size = 2**60
    vast.fp.seek(0)
    vast.fp.write(entry.FileHeader(zip64=True))
)";
  ASSERT_EQ(run({"/usr/bin/python3", "-c", script}, {.folder = grader.folder()}).status, 0);
  const Finished restored = grader.run({"restore", "vast.zip"});
  EXPECT_EQ(restored.status, 3);
  EXPECT_THAT(restored.err, ::testing::HasSubstr("and the data folder's disk has"));
}

TEST_F(Backup, NeverOverwritesWhatIsNoBackupNorSavesAnEmptyFolder) {
  expect_refusal(grader.run({"backup", "backup.zip"}), "nothing to back up");
  queue(right);
  expect_refusal(grader.run({"backup", "data/grader.db"}), "is not a backup");
  for (const Arguments& names : {Arguments{"thesis.tex"}, Arguments{"grader.db", "notes.txt"}}) {
    const TempFolder content;
    for (const std::string& name : names) write_file(content / name, "x");
    write_zip(content.path(), grader.folder() / "other.zip");
    const std::string before = read_file(grader.folder() / "other.zip");
    expect_refusal(grader.run({"backup", "other.zip"}), "is not a backup");
    EXPECT_EQ(read_file(grader.folder() / "other.zip"), before);
  }
  for (const char* release : {"e897598", "91d169e"}) {
    grader.write("old.zip",
                 read_file(source_path("tests/compatibility/fixtures") / release / "backup.zip"));
    EXPECT_EQ(grader.run({"backup", "old.zip"}).status, 0);
    EXPECT_EQ(grader.run({"backup", "old.zip"}).status, 0);
  }
  expect_refusal(grader.run({"backup", "data"}), "is a folder");
  expect_refusal(grader.run({"backup", "absent/backup.zip"}), "No such file");
  EXPECT_EQ(listed().size(), 1);
}

/// A judge with settings of its own, and the problem "club", whose files lie in three folders.
class WholeBackup : public Operations {
 protected:
  WholeBackup() {
    const fs::path problem = grader.folder() / "sets/club";
    fs::create_directories(grader.folder() / "sets/common");
    fs::copy(source_path("tests/operations/fixtures/double"), problem, fs::copy_options::recursive);
    fs::rename(problem / "generator.py", problem / "../common/generator.py");
    fs::rename(problem / "solutions", grader.folder() / "answers");
    write_file(problem / "problem.yaml", replaced(read_file(problem / "problem.yaml"),
                                                  "generator.py", "../common/generator.py") +
                                             "solutions: ../../answers\n");
    grader.write("sets/private.txt", "no part of a problem");
    grader.write("config.yaml", settings);
    tests = grader.submit("club", right).at("test_set");
  }

  /// From a folder that has no config.yaml.
  Finished bare(const Grader& judge, const Arguments& arguments) const {
    return judge.run(arguments, {.folder = nowhere.path()});
  }

  void expect_whole(const Grader& judge) const {
    const nlohmann::json graded = bare(judge, {"submit", "club", right, "--json"}).json();
    EXPECT_EQ(graded.at("verdict"), "AC");
    EXPECT_EQ(graded.at("test_set"), tests);
    expect_refusal(bare(judge, {"submit", "club", judge.write("long.py", std::string(2000, '#'))}),
                   "1 KiB");
  }

  const std::string settings =
      "data: elsewhere\nproblems: [sets]\nlimits: {source: 1 KiB}\nlanguages:\n  go: off\n"
      "  c: {linkers: [{program: /usr/bin/ld.bfd, flags: -fuse-ld=bfd}]}\n";
  const TempFolder nowhere;
  const fs::path zip = nowhere / "judge.zip";
  std::string tests;
};

TEST_F(WholeBackup, BringsTheSettingsAndOutsideProblemsToAnEmptyMachineAndOnFromThere) {
  ASSERT_EQ(grader.run({"problem", "remove", "double", "--yes"}).status, 0);
  ASSERT_EQ(grader.run({"backup", zip}).status, 0);
  const std::string seed = read_file(grader.data() / "seed");
  remove_tree(grader.folder() / "sets");
  remove_tree(grader.folder() / "answers");

  const Grader second;
  EXPECT_THAT(bare(second, {"restore", zip}).out, HasSubstr("They are in use"));
  expect_whole(second);
  EXPECT_EQ(read_file(second.data() / "seed"), seed);
  EXPECT_TRUE(fs::exists(second.data() / "removed/double~1/problem.yaml"));
  for (const fs::path& file : files_under(second.data())) EXPECT_NE(file.filename(), "private.txt");

  ASSERT_EQ(bare(second, {"backup", zip}).status, 0);
  remove_tree(second.data());
  const Grader third;
  ASSERT_EQ(bare(third, {"restore", zip}).status, 0);
  expect_whole(third);
}

TEST_F(WholeBackup, TakenFromAnotherFolderItHasTheDaemonsSettings) {
  const Process daemon = grader.serve();
  EXPECT_EQ(bare(grader, {"backup", zip, "--json"}).json().at("config"),
            (grader.folder() / "config.yaml").string());
  const Grader other;
  ASSERT_EQ(bare(other, {"restore", zip}).status, 0);
  expect_whole(other);
}

TEST_F(WholeBackup, ARestoreChangesNoFileOutsideTheDataFolderAndSaysWhatDiffers) {
  ASSERT_EQ(grader.run({"backup", zip}).status, 0);
  EXPECT_TRUE(grader.run({"restore", zip, "--json"}).json().at("config").is_null());
  EXPECT_FALSE(fs::exists(grader.data() / "config.yaml"));

  const fs::path edited = grader.write("answers/accepted/double.py", "print(int(input()) << 1)");
  grader.write("data/config.yaml", "workers: 7");
  const std::string config = read_file(grader.folder() / "config.yaml");
  const nlohmann::json restored = grader.run({"restore", zip, "--json"}).json();
  EXPECT_EQ(restored.at("overriding_config"), (grader.folder() / "config.yaml").string());
  EXPECT_EQ(read_file(edited), "print(int(input()) << 1)");
  EXPECT_EQ(read_file(grader.folder() / "config.yaml"), config);
  EXPECT_EQ(read_file(fs::path(restored.at("set_aside").get<std::string>()) / "config.yaml"),
            "workers: 7");
}

TEST_F(WholeBackup, AnEarlierReleasesBackupSaysWhatANewMachineStillLacks) {
  const Grader other;
  const Finished old =
      bare(other, {"restore", source_path("tests/compatibility/fixtures/e897598/backup.zip")});
  EXPECT_THAT(old.out, HasSubstr("holds no settings"));
}

TEST_F(WholeBackup, AnEarlierReleasesBackupLeavesTheRestoredSettingsInPlace) {
  ASSERT_EQ(grader.run({"backup", zip}).status, 0);
  const Grader other;
  ASSERT_EQ(bare(other, {"restore", zip}).status, 0);
  const Finished old =
      bare(other, {"restore", source_path("tests/compatibility/fixtures/e897598/backup.zip")});
  EXPECT_THAT(old.err, HasSubstr("from format 1"));
  EXPECT_THAT(old.out, ::testing::Not(HasSubstr("holds no settings")));
  EXPECT_EQ(bare(other, {"submit", "club", right, "--json"}).json().at("verdict"), "AC");
}

}  // namespace
}  // namespace grader::testing
