#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/temp_folder.hpp"
#include "judge/build/builder.hpp"
#include "judge/workspace.hpp"

namespace grader {

/// Copies of builds, for runs that need files of their own beside the program. Each serves one run
/// at a time and is then used again, which saves the copy and keeps the sandbox set up for the
/// folder. Safe for several threads.
class BuildCopies {
 public:
  class Copy {
   public:
    Copy(const Workspace& workspace, const Build& build);

    /// Where the program runs.
    fs::path folder() const { return root_ / "files"; }
    /// A file that the program cannot reach by name.
    fs::path outside(const fs::path& name) const { return root_ / name; }
    /// Removes what a run has added to the build.
    void clear() const;

   private:
    TempFolder root_;
    fs::path build_;
  };

  explicit BuildCopies(const Workspace& workspace) : workspace_(workspace) {}

  /// Lends a clean copy of the build. It becomes free again when the pointer is dropped.
  std::shared_ptr<const Copy> borrow(const Build& build);

 private:
  const Workspace& workspace_;
  std::mutex mutex_;
  std::multimap<fs::path, std::unique_ptr<const Copy>> idle_;
};

}  // namespace grader
