#include "judge/workspace.hpp"

#include <gtest/gtest.h>

#include "base/file_lock.hpp"
#include "base/temp_folder.hpp"

namespace grader {
namespace {

TEST(Workspace, RemovesWhatADeadProcessLeftButNotWhatALiveOneUses) {
  const TempFolder data;
  const Workspace live(data.path());
  fs::create_directories(data / "work/dead/deep");
  const Workspace later(data.path());
  EXPECT_FALSE(fs::exists(data / "work/dead"));
  EXPECT_FALSE(later.is_alive("dead"));
  EXPECT_TRUE(later.is_alive(live.name()));
}

TEST(Workspace, DiscardsAFolderOnlyOnceNobodyUsesIt) {
  const TempFolder data;
  const Workspace workspace(data.path());
  fs::create_directory(data / "set");
  {
    const FileLock user = FileLock::take(data / "set", FileLock::Mode::shared);
    EXPECT_FALSE(workspace.discard_unless_in_use(data / "set"));
  }
  EXPECT_TRUE(workspace.discard_unless_in_use(data / "set"));
  EXPECT_FALSE(fs::exists(data / "set"));
}

}  // namespace
}  // namespace grader
