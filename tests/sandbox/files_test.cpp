// A program reads only what it was given, and writes only where it may.

#include "base/files.hpp"

#include <sys/stat.h>
#include <sys/xattr.h>

#include "mode.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST_P(InEveryMode, CannotReadOtherFiles) {
  const fs::path answer = unprotected_file("tests/answer");
  for (const Role role : both_roles) {
    for (const fs::path& name :
         {answer, fs::path("../tests/answer"), "/proc/self/root" / answer.relative_path(),
          fs::path("/proc/self/cwd/../tests/answer")}) {
      EXPECT_EQ(output_of(probe("read", name, role)), "refused") << name;
    }
    EXPECT_EQ(output_of(probe("list", answer.parent_path(), role)), "refused");
    RunRequest allowed = probe("read", answer, role);
    allowed.readable = {answer};
    EXPECT_EQ(output_of(allowed), "secret");
  }
}

TEST_P(InEveryMode, ACompilerCannotIncludeOtherFiles) {
  const std::string answer = unprotected_file("tests/answer");
  RunRequest request = probe("", "", Role::tool);
  request.command = {"/usr/bin/gcc", "-c", "a.c"};
  request.environment = {"PATH=/usr/bin"};
  for (const std::string& source : {fmt::format("#include \"{}\"\n", answer),
                                    fmt::format(R"(asm(".incbin \"{}\"");)", answer)}) {
    write_file(folder / "a.c", source);
    const RunOutcome outcome = run(request).outcome;
    EXPECT_EQ(status_of(outcome), 1);
    EXPECT_THAT(outcome.errors, HasSubstr(answer));
    EXPECT_THAT(outcome.errors, Not(HasSubstr("secret")));
  }
}

TEST_P(InEveryMode, WhatIsHiddenStaysSoInsideAReadableFolder) {
  const fs::path library = unprotected_file("opt/library");
  const fs::path config = unprotected_file("opt/config.yaml");
  const fs::path database = unprotected_file("opt/judge/data/grader.db");
  const fs::path header = unprotected_file("opt/judge/data/headers/all.h");
  Sandbox::Options hiding = options();
  hiding.hidden = {config, database.parent_path()};
  sandbox.emplace(hiding);
  const auto read = [&](const fs::path& path) {
    RunRequest request = probe("read", path);
    request.readable = {header.parent_path(), *home / "opt"};
    return output_of(request);
  };
  EXPECT_EQ(read(library), "secret");
  EXPECT_EQ(read(header), "secret");
  EXPECT_NE(read(config), "secret");
  EXPECT_EQ(read(database), "refused");
}

TEST_P(InEveryMode, WhatIsHiddenStaysSoUnderUsr) {
  Sandbox::Options hiding = options();
  hiding.hidden = {"/usr/include/linux"};
  sandbox.emplace(hiding);
  EXPECT_EQ(output_of(probe("read", "/usr/include/linux/errno.h")), "refused");
  EXPECT_EQ(output_of(probe("read", "/usr/include/errno.h")), read_file("/usr/include/errno.h"));
}

TEST_P(InEveryMode, OnlyAToolWritesAndOnlyInItsFolder) {
  const fs::path outside = unprotected_file("open/file").parent_path();
  ::chmod(folder.c_str(), 0777);
  EXPECT_EQ(output_of(probe("create", "note")), "refused");
  EXPECT_EQ(output_of(probe("make-folder", "note")), "refused");
  EXPECT_FALSE(fs::exists(folder / "note"));
  EXPECT_EQ(output_of(probe("create", "note", Role::tool)), "done");
  for (const Role role : both_roles) {
    RunRequest request = probe("create", outside / "note", role);
    EXPECT_EQ(output_of(request), "refused");
    request.readable = {outside};
    EXPECT_EQ(output_of(request), "refused");
    // With namespaces this is the root, which the next run would see.
    EXPECT_EQ(output_of(probe("create", "../note", role)), "refused");
  }
}

TEST_P(InEveryMode, CannotChangeAFileThatItMayRead) {
  const fs::path file = unprotected_file("tests/input");
  const std::string stamp = file_stamp(file);
  for (const Role role : both_roles) {
    RunRequest request = probe("change", file, role);
    request.readable = {file.parent_path()};
    EXPECT_EQ(output_of(request), "");
  }
  EXPECT_EQ(file_stamp(file), stamp);
  EXPECT_EQ(fs::status(file).permissions(), static_cast<fs::perms>(0666));
  EXPECT_LT(::getxattr(file.c_str(), "user.note", nullptr, 0), 0);
}

TEST_P(InEveryMode, CannotChangeItsInput) {
  const fs::path file = unprotected_file("tests/input");
  for (const Bytes size : {Bytes{100}, 9 * mib}) {
    const std::string content(size, 'i');
    write_file(file, content);
    RunRequest request = probe("change-input");
    request.input = file;
    EXPECT_TRUE(output_of(request) == content) << size;
    EXPECT_TRUE(read_file(file) == content) << size;
  }
}

TEST_P(InEveryMode, AToolLeavesNoTrapsInItsFolder) {
  EXPECT_EQ(output_of(probe("link", unprotected_file("tests/answer"), Role::tool)), "refused");
  EXPECT_EQ(output_of(probe("make-folder", "closed", Role::tool)), "done");
  EXPECT_EQ(fs::status(folder / "closed").permissions(), static_cast<fs::perms>(0755));
}

}  // namespace
}  // namespace grader::testing
