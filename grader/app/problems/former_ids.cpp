#include "app/problems/former_ids.hpp"

#include "app/audit.hpp"
#include "base/text.hpp"
#include "judge/tests/added_tests.hpp"
#include "judge/tests/current_set.hpp"
#include "store/removed_problems.hpp"

namespace grader::app {

fs::path removed_folder(const Config& config) {
  return config.data / "removed";
}

void set_tests_aside(const Config& config, const std::string& id, const std::string& former) {
  const fs::path sets = sets_folder(config, Problem{.id = id});
  for (const char* name : {added_tests_file, current_set_files[1], current_set_files[0]}) {
    if (!fs::exists(sets / name)) continue;
    fs::create_directories(removed_folder(config) / former);
    fs::rename(sets / name, removed_folder(config) / former / name);
  }
}

std::string unused_former_id(const Caller& caller, const std::string& id) {
  for (int number = 1;; ++number) {
    std::string former = fmt::format("{}~{}", id, number);
    if (!fs::exists(removed_folder(caller.config()) / former) &&
        use_of_problem(caller.database(), former).submissions == 0) {
      return former;
    }
  }
}

std::optional<std::string> disown_earlier_problem(const Caller& caller, const std::string& id) {
  if (!fs::exists(caller.config().database_file())) return std::nullopt;
  std::optional<std::string> note;
  atomically(caller, [&] {
    const ProblemUse use = use_of_problem(caller.database(), id);
    if (!use.events.empty()) {
      note = fmt::format("it takes the place of the earlier {} in {}, with its results", id,
                         join(use.events, ", "));
      return;
    }
    const std::string former = unused_former_id(caller, id);
    retire_problem(caller.database(), id, former);
    set_tests_aside(caller.config(), id, former);
    if (use.submissions == 0) return;
    note = fmt::format("{} to an earlier problem of this id now {} under {}",
                       counted(use.submissions, "submission"),
                       use.submissions == 1 ? "stands" : "stand", former);
    audit(caller, "problem.remove",
          fmt::format("filed the submissions to a deleted {} under {}", id, former));
  });
  return note;
}

}  // namespace grader::app
