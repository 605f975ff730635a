#include "judge/run/scratch.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/repetition.hpp"

namespace grader {
namespace {

/// Removes whatever of the solution's own files would keep `name` from being written.
void clear_way(const fs::path& folder, const fs::path& name) {
  for (fs::path up = name.parent_path(); !up.empty(); up = up.parent_path()) {
    if (fs::is_regular_file(folder / up)) fs::remove(folder / up);
  }
  remove_tree(folder / name);
}

}  // namespace

RunRequest in_scratch(RunRequest request, const fs::path& folder) {
  request.role = Role::tool;
  request.folder = folder;
  for (const std::string variable : {"HOME={folder}", "PATH=/usr/bin:/bin"}) {
    const auto sets_it = [&](const std::string& given) {
      return given.starts_with(variable.substr(0, variable.find('=') + 1));
    };
    if (std::ranges::none_of(request.environment, sets_it)) request.environment.push_back(variable);
  }
  return request;
}

ScratchRun run_in_scratch(Judge& judge, const RunRequest& request,
                          const std::vector<SourceFile>& added,
                          const std::vector<std::string>& removed) {
  ScratchRun run;
  const RunOutcome outcome =
      repeat_if_unlucky(judge.runner, request, [&](const RunRequest& attempt) {
        run.folder = std::make_unique<TempFolder>(judge.workspace.new_folder());
        fs::copy(request.folder, run.folder->path(), fs::copy_options::recursive);
        for (const SourceFile& file : added) clear_way(run.folder->path(), file.name);
        for (const std::string& name : removed) clear_way(run.folder->path(), name);
        write_sources(added, run.folder->path());
        run.result = judge.runner.run(in_scratch(attempt, run.folder->path()));
        return run.result.outcome;
      });
  run.result.outcome = with_memory_limit(outcome, request);
  return run;
}

}  // namespace grader
