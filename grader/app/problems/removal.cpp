#include "app/problems/removal.hpp"

#include <algorithm>

#include "app/audit.hpp"
#include "app/previews.hpp"
#include "app/problems/former_ids.hpp"
#include "app/problems/problems.hpp"
#include "base/file_lock.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/removed_problems.hpp"

namespace grader::app {
namespace {

Removal plan_removal(const Caller& caller, const std::string& id) {
  require_owner(caller, id);
  const std::vector<std::string> ids = caller.catalog().ids();
  if (std::ranges::count(ids, id) == 0) {
    throw NotFound("unknown problem \"{}\"{}", preview(id, 100), suggestion(id, ids));
  }
  if (!fs::exists(caller.config().own_problems() / id)) {
    throw InputError("{} lies outside the data folder, so it is not removed; hide it instead", id);
  }
  const ProblemUse use = use_of_problem(caller.database(), id);
  if (!use.events.empty()) {
    throw InputError("results in {} depend on {}; take it out of there first, or hide it instead",
                     join(use.events, ", "), id);
  }
  if (use.jobs > 0)
    throw InputError("work on {} is waiting to be graded; try again once it is done", id);
  return {id, use.submissions, unused_former_id(caller, id)};
}

}  // namespace

std::string Removal::consequences() const {
  const std::string work =
      submissions == 0
          ? "It has no submissions."
          : fmt::format(
                "Its {} can still be read, under the name {}, and no longer {} towards any score.",
                counted(submissions, "submission"), kept_as, submissions == 1 ? "counts" : "count");
  return fmt::format("{} Its files are kept in the data folder, as removed/{}.", work, kept_as);
}

Removal remove_problem(const Caller& caller, const std::string& id) {
  const Config& config = caller.config();
  Removal removal = plan_removal(caller, id);
  fs::create_directories(removed_folder(config));
  const FileLock against_imports = FileLock::take(config.own_problems());
  atomically(caller, [&] {
    removal = plan_removal(caller, id);
    const std::string question = fmt::format("Remove {}? {}", id, removal.consequences());
    previewed(caller, {.practice = {id}, .question = question}, [&] {
      retire_problem(caller.database(), id, removal.kept_as);
      audit(caller, "problem.remove",
            fmt::format("removed the problem {}, which is kept as {}", id, removal.kept_as));
    });
    fs::rename(config.own_problems() / id, removed_folder(config) / removal.kept_as);
  });
  set_tests_aside(config, id, removal.kept_as);
  return removal;
}

}  // namespace grader::app
