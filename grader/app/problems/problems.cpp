#include "app/problems/problems.hpp"

#include <algorithm>
#include <map>

#include "app/audit.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"
#include "app/problems/assignment_limits.hpp"
#include "app/problems/former_ids.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dispatch/job_kind.hpp"
#include "judge/workspace.hpp"
#include "store/activity.hpp"

namespace grader::app {
namespace {

struct OpenEvent {
  EventRef event;
  bool counts_work = true;
  bool is_practice = false;  ///< A past contest, in which the caller had no part.
  Timestamp due{};           ///< What orders assignments.
};

using EventsByProblem = std::map<std::string, std::vector<OpenEvent>>;

void add_contests(const Caller& caller, EventsByProblem& open) {
  for (const Participation& part : visible_contests(caller)) {
    const bool competes =
        part.phase_at(caller.arrived_at) == Phase::running && (part.team || !part.jury);
    const bool is_practice = part.contest.phase_at(caller.arrived_at) == Phase::over &&
                             !part.jury && !(part.team && part.team->is_official());
    for (const ContestProblem& problem : part.contest.problems) {
      std::vector<OpenEvent>& events = open[problem.id];
      events.insert(competes ? events.begin() : events.end(),
                    {part.contest.ref(), competes, is_practice});
    }
  }
}

bool counts_work(const Caller& caller, const Membership& membership, const Assignment& assignment) {
  const EventCapabilities may = capabilities(membership);
  return may.see_work ||
         (may.hand_in && assignment.may_earn(person_of(caller.actor), caller.arrived_at));
}

EventsByProblem open_events(const Caller& caller) {
  EventsByProblem open;
  if (!caller.actor.user) return open;
  for (const Membership& membership : visible_courses(caller)) {
    if (is_admin(caller.actor)) break;
    for (const Assignment& assignment : visible_assignments(caller, membership)) {
      const bool counts = counts_work(caller, membership, assignment);
      const Window window = window_for(assignment.event, person_of(caller.actor));
      // What is due soonest comes first, and what is overdue last.
      const Timestamp due = window.is_late(caller.arrived_at)
                                ? Timestamp::max()
                                : window.due.value_or(Timestamp::max() - std::chrono::seconds(1));
      for (const EventProblem& problem : assignment.event.problems) {
        std::vector<OpenEvent>& events = open[problem.id];
        events.insert(std::ranges::upper_bound(events, due, {}, &OpenEvent::due),
                      {assignment.ref(), counts, false, due});
      }
    }
  }
  add_contests(caller, open);
  return open;
}

std::optional<VisibleProblem> if_visible(const Caller& caller,
                                         const std::shared_ptr<const Problem>& problem,
                                         const ProblemSettings& settings, Tenure tenure,
                                         const AssignmentLimits& limits,
                                         std::vector<OpenEvent> open) {
  const bool hidden = is_hidden(*problem, settings);
  Window window = settings.window;
  window.opens = std::max(window.opens, problem->embargo_until);
  const bool is_open = !hidden && window.has_opened(caller.arrived_at) && limits.allow_practice();
  if (limits.has_unopened) std::erase_if(open, std::mem_fn(&OpenEvent::is_practice));
  const ProblemTies ties = limits.is_in_exam ? ProblemTies{.in_event = !open.empty()}
                                             : ProblemTies{is_open, tenure, !open.empty()};
  VisibleProblem entry{problem, hidden, window, capabilities(caller, ties)};
  if (!entry.may.read) return std::nullopt;
  std::ranges::stable_partition(open, &OpenEvent::counts_work);
  for (OpenEvent& one : open) {
    if (one.counts_work || !entry.may.practise) entry.events.push_back(std::move(one.event));
  }
  return entry;
}

std::vector<VisibleProblem> all_visible(const Caller& caller,
                                        std::map<std::string, AssignmentLimits> limits,
                                        EventsByProblem open) {
  std::map<std::string, Tenure> tenures = tenures_of(caller.database(), person_of(caller.actor));
  std::map<std::string, ProblemSettings> settings = all_problem_settings(caller.database());
  const bool is_in_exam = running_exam(caller).has_value();
  std::vector<VisibleProblem> visible;
  for (const auto& problem : caller.catalog().listing()) {
    limits[problem->id].is_in_exam = is_in_exam;
    if (auto entry = if_visible(caller, problem, settings[problem->id], tenures[problem->id],
                                limits[problem->id], open[problem->id]))
      visible.push_back(std::move(*entry));
  }
  return visible;
}

fs::path parent_for(const Config& config, const std::optional<std::string>& named) {
  if (!named) {
    prepare_data_folder(config.data);
    fs::create_directories(config.own_problems());
    return config.own_problems();
  }
  fs::path parent = fs::weakly_canonical(fs::absolute(*named));
  std::error_code missing;
  for (const fs::path& folder : config.problem_folders) {
    if (fs::equivalent(folder, parent, missing)) return parent;
  }
  throw InputError("{} is not among the folders under `problems` in {}", *named,
                   config.file.string());
}

fs::path skeleton_of(const std::string& kind) {
  if (kind == "generator" || kind == "batch") return shared_file("skeleton");
  std::vector<std::string> kinds{"generator"};
  for (const auto& entry : fs::directory_iterator(shared_file("skeletons"))) {
    if (entry.path().filename() == kind) return entry.path();
    kinds.push_back(entry.path().filename().string());
  }
  std::ranges::sort(kinds);
  throw InputError("unknown kind of problem \"{}\"{}; the kinds are {}", preview(kind, 40),
                   suggestion(kind, kinds), join(kinds, ", "));
}

}  // namespace

bool is_hidden(const Problem& problem, const ProblemSettings& settings) {
  return settings.hidden.value_or(problem.hidden.value_or(!settings.is_earlier));
}

void list_earlier_problems(Database& database, const Catalog& catalog) {
  if (lacks_earlier_problems(database)) save_earlier_problems(database, catalog.ids());
}

Tenure tenure_of(const Caller& caller, const std::string& problem) {
  if (running_exam(caller)) return Tenure::none;
  return tenures_of(caller.database(), person_of(caller.actor))[problem];
}

std::vector<VisibleProblem> visible_problems(const Caller& caller) {
  return all_visible(caller, assignment_limits(caller, person_of(caller.actor)),
                     open_events(caller));
}

std::vector<VisibleProblem> problems_on_scoreboard(const Caller& caller) {
  return all_visible(caller, {}, {});
}

VisibleProblem visible_problem(const Caller& caller, const std::string& id) {
  try {
    auto entry =
        if_visible(caller, caller.catalog().problem(id),
                   load_problem_settings(caller.database(), id), tenure_of(caller, id),
                   assignment_limits(caller, person_of(caller.actor), id), open_events(caller)[id]);
    if (entry) return std::move(*entry);
  } catch (const NotFound&) {
    // The catalog's message may suggest a hidden problem, or a command.
    if (caller.actor.is_operator) throw;
  } catch (const InputError&) {
    if (may_change_problem(caller, id)) throw;
  }
  if (const auto exam = sealed_exam_with(caller, id)) refuse_sealed(caller, *exam);
  std::vector<std::string> ids;
  for (const VisibleProblem& entry : visible_problems(caller)) ids.push_back(entry.problem->id);
  throw NotFound("unknown problem \"{}\"{}", preview(id, 100), suggestion(id, ids));
}

std::shared_ptr<const Problem> find_problem(const Caller& caller, const std::string& id) {
  return caller.actor.is_operator ? caller.catalog().problem(id)
                                  : visible_problem(caller, id).problem;
}

std::shared_ptr<const Problem> problem_for(const Caller& caller, const std::string& id,
                                           ProblemRight right) {
  if (caller.actor.is_operator) return find_problem(caller, id);
  require_user(caller.actor);
  const VisibleProblem entry = visible_problem(caller, id);
  if (entry.may.*right) return entry.problem;
  if (right != &ProblemCapabilities::assign)
    throw Forbidden("only the owner of {} or an admin may do that", id);
  throw Forbidden("{} is hidden, and is not yours; ask its owner or an admin to share it", id);
}

bool may_change_problem(const Caller& caller, const std::string& id) {
  return capabilities(caller, ProblemTies{.tenure = tenure_of(caller, id)}).change;
}

void require_owner(const Caller& caller, const std::string& id) {
  if (!may_change_problem(caller, id)) problem_for(caller, id, &ProblemCapabilities::change);
}

std::vector<VisibleProblem> problems_for(const Caller& caller, ProblemRight right) {
  std::vector<VisibleProblem> problems = visible_problems(caller);
  std::erase_if(problems, [&](const VisibleProblem& entry) { return !(entry.may.*right); });
  return problems;
}

std::shared_ptr<const Problem> problem_if_visible(const Caller& caller, const std::string& id) {
  try {
    const ProblemSettings settings = load_problem_settings(caller.database(), id);
    const auto problem = caller.catalog().problem(id);
    const Tenure tenure = tenure_of(caller, id);
    const AssignmentLimits limits = assignment_limits(caller, person_of(caller.actor), id);
    auto entry = if_visible(caller, problem, settings, tenure, limits, {});
    if (!entry)
      entry = if_visible(caller, problem, settings, tenure, limits, open_events(caller)[id]);
    return entry ? entry->problem : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

std::vector<Catalog::Mistake> problem_mistakes(const Caller& caller) {
  if (!is_admin(caller.actor)) return {};
  return caller.catalog().mistakes();
}

void set_problem_hidden(const Caller& caller, const std::string& id, bool hidden) {
  problem_for(caller, id, &ProblemCapabilities::change);
  atomically(caller, [&] {
    ProblemSettings settings = load_problem_settings(caller.database(), id);
    settings.hidden = hidden;
    if (!hidden && !settings.window.has_opened(caller.arrived_at)) settings.window.opens.reset();
    save_problem_settings(caller.database(), id, settings);
    audit(caller, hidden ? "problem.hide" : "problem.open", (hidden ? "hid " : "opened ") + id);
  });
}

JobId queue_regeneration(const Caller& caller, const std::string& id) {
  if (!problem_for(caller, id, &ProblemCapabilities::change)->generator) {
    throw InputError("{} has fixed tests, and no generator", id);
  }
  JobId job = 0;
  atomically(caller, [&] {
    job = start_activity(caller.database(),
                         {.kind = std::string(generate_kind.name),
                          .priority = Priority::upkeep,
                          .user = require_user(caller.actor).id,
                          .subject = {.problem = id}},
                         "New tests for " + id);
    audit(caller, "problem.generate", "asked for new tests for " + id);
  });
  return job;
}

fs::path create_problem(const Caller& caller, const NewProblem& problem) {
  require_operator(caller.actor);
  const std::string& id = problem.id;
  const fs::path skeleton = skeleton_of(problem.kind);
  if (!is_plain_name(id)) {
    throw InputError(
        "\"{}\" cannot be a problem's id: use letters, digits, _ and -, as in two-sums", id);
  }
  if (std::ranges::count(caller.catalog().ids(), id) > 0) {
    throw InputError("there is a problem \"{}\" already", id);
  }
  fs::path folder = parent_for(caller.config(), problem.parent) / id;
  const TempFolder scratch(folder.parent_path());
  const fs::path draft = scratch / id;
  for (const fs::path& file : files_under(skeleton)) {
    fs::create_directories((draft / file).parent_path());
    write_file(draft / file, replaced(read_file(skeleton / file), "@ID@", id));
  }
  write_file(draft / "problem.yaml",
             fmt::format("{}hidden: {}\n", read_file(draft / "problem.yaml"), !problem.open));
  if (const auto note = disown_earlier_problem(caller, id)) log_warning("{}: {}", id, *note);
  if (problem.owner) save_owner(caller.database(), id, problem.owner);
  std::error_code error;
  fs::rename(draft, folder, error);
  if (error) throw InputError("cannot create {}: {}", folder.string(), error.message());
  audit_files(caller, "problem.new", "made the problem " + id);
  return folder;
}

}  // namespace grader::app
