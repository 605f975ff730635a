#include "app/contests/contests.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/audit.hpp"
#include "app/contests/admission.hpp"
#include "app/courses/teachers.hpp"
#include "app/events.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "app/problems/problems.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "store/contests.hpp"
#include "store/submissions.hpp"
#include "store/teams.hpp"

namespace grader::app {
namespace {

constexpr std::size_t most_contest_problems = 100;
constexpr std::size_t longest_label = 10;

ContestProblem typed_contest_problem(const Caller& caller, const std::string& word,
                                     const Contest& before) {
  const std::size_t sign = word.find('=');
  ContestProblem problem{.id = word.substr(sign == std::string::npos ? 0 : sign + 1)};
  const auto known = std::ranges::find(before.problems, problem.id, &ContestProblem::id);
  const bool is_known = known != before.problems.end();
  if (sign != std::string::npos) {
    problem.label = typed_name(word.substr(0, sign), "a label");
    if (problem.label.size() > longest_label) {
      throw InputError("a label may have at most {} characters", longest_label);
    }
  } else if (is_known && before.phase_at(caller.arrived_at) != Phase::before) {
    // Teams know it by that label.
    problem.label = known->label;
  }
  const auto here =
      is_known ? problem_if_visible(caller, problem.id) : find_problem(caller, problem.id);
  problem.title = here ? here->title : known->title;
  return problem;
}

void apply_edit(const Caller& caller, const ContestEdit& edit, Contest& contest) {
  const std::vector<std::string> had = ids_of(contest.problems);
  edit(contest);
  if (contest.title.empty()) contest.title = contest.name;
  require_assignable(caller, ids_of(contest.problems), had);
  check_contest(contest);
}

/// Throws if `after` would show what was submitted in the freeze of `before`.
void check_freeze_holds(const Contest& before, const Contest& after, Timestamp now) {
  if (!before.is_frozen_at(now) || after.thawed_at) return;
  const Timestamp began = before.end() - before.freeze;
  if (after.is_frozen_at(began)) return;
  throw InputError(
      "the board has been frozen since {}, and this would show what was submitted after that; "
      "lengthen the freeze as well, or thaw the board first",
      format_timestamp(began));
}

std::string contest_in_words(const Contest& contest) {
  std::vector<std::string> problems;
  problems.reserve(contest.problems.size());
  for (const ContestProblem& problem : contest.problems) {
    problems.push_back(problem.label + '=' + problem.id);
  }
  return fmt::format("{}: {}, {} to {}, freeze {}, {} rules, {}", contest.name, join(problems, " "),
                     format_timestamp(contest.start), format_timestamp(contest.end()),
                     format_span(contest.freeze), name_of(contest.rules),
                     contest.open ? "open" : "by invitation");
}

Contest update_contest(const Caller& caller, EventId event, std::string_view action,
                       std::string_view verb, const ContestEdit& change,
                       const std::string& question = "") {
  Contest contest = find_contest_as_jury(caller, event).contest;
  previewed(caller, {{contest.ref()}, {}, question}, [&] {
    const Contest before = contest = find_contest_as_jury(caller, event).contest;
    apply_edit(caller, change, contest);
    check_freeze_holds(before, contest, caller.arrived_at);
    save_contest(caller.database(), contest);
    if (contest.end() > before.end()) admit_guests(caller, contest);
    audit(caller, action, fmt::format("{} {}", verb, contest_in_words(contest)));
  });
  return contest;
}

}  // namespace

bool has_contests(const Caller& caller) {
  return is_teacher(caller) || !contests_known_to(caller, {.limit = 1}).empty();
}

std::vector<std::string> exposed_problems(const Caller& caller, const Contest& contest) {
  std::vector<std::string> ids;
  if (contest.phase_at(caller.arrived_at) != Phase::before) return ids;
  for (const ContestProblem& entry : contest.problems) {
    const auto problem = problem_if_visible(caller, entry.id);
    const ProblemSettings settings = load_problem_settings(caller.database(), entry.id);
    if (problem && !is_hidden(*problem, settings) && problem->embargo_until < contest.start &&
        settings.window.has_opened(contest.start - ContestTime(1))) {
      ids.push_back(entry.id);
    }
  }
  return ids;
}

std::string typed_contest_name(const std::string& text) {
  constexpr std::size_t longest = 36;
  std::string name = typed_name(text, "a contest's name");
  if (name.size() > longest || name.ends_with('.')) {
    throw InputError("a contest's name may have at most {} characters, and not end in a dot",
                     longest);
  }
  return name;
}

void set_problems(const Caller& caller, const std::vector<std::string>& words, Contest& contest) {
  if (words.size() > most_contest_problems) {
    throw TooLarge("a contest may have at most {} problems", most_contest_problems);
  }
  std::vector<ContestProblem> problems;
  const auto is_taken = [&](const std::string& label) {
    return std::ranges::any_of(problems, [&](const ContestProblem& other) {
      return lowercase(other.label) == lowercase(label);
    });
  };
  for (const std::string& word : words) {
    ContestProblem problem = typed_contest_problem(caller, word, contest);

    if (!problem.label.empty() && is_taken(problem.label)) {
      throw InputError("two problems have the label {}", problem.label);
    }
    problems.push_back(std::move(problem));
  }
  std::size_t next = 0;
  for (ContestProblem& problem : problems) {
    if (!problem.label.empty()) continue;
    while (is_taken(label_at(next))) ++next;
    problem.label = label_at(next);
  }
  contest.problems = std::move(problems);
}

Contest add_contest(const Caller& caller, const std::string& name, const ContestEdit& edit) {
  require_teacher(caller);
  Contest contest{.name = typed_contest_name(name)};
  apply_edit(caller, edit, contest);
  atomically(caller, [&] {
    contest.id = save_contest(caller.database(), contest);
    if (!is_admin(caller.actor))
      add_event_member(caller.database(), contest.id, person_of(caller.actor), std::nullopt);
    audit(caller, "contest.add", "added " + contest_in_words(contest));
  });
  return contest;
}

Contest change_contest(const Caller& caller, EventId event, const ContestEdit& edit) {
  return update_contest(caller, event, "contest.set", "changed", edit);
}

Contest link_problem(const Caller& caller, EventId event, const std::string& label,
                     const std::string& problem) {
  return update_contest(caller, event, "contest.set", "changed", [&](Contest& contest) {
    const std::string chosen = problem_in({contest}, label).label;
    std::vector<std::string> words;
    words.reserve(contest.problems.size());
    for (const ContestProblem& one : contest.problems) {
      words.push_back(one.label + '=' + (one.label == chosen ? problem : one.id));
    }
    set_problems(caller, words, contest);
  });
}

Contest extend_contest(const Caller& caller, EventId event, Duration span) {
  const auto more = std::chrono::duration_cast<ContestTime>(span);
  return update_contest(caller, event, "contest.extend", "moved the end of", [&](Contest& contest) {
    if (contest.is_frozen_at(caller.arrived_at)) {
      contest.freeze = std::max(contest.freeze + more, ContestTime::zero());
    }
    contest.length += more;
  });
}

Contest set_thawed(const Caller& caller, EventId event, bool thawed) {
  const Contest now = find_contest_as_jury(caller, event).contest;
  const bool is_early =
      thawed && now.frozen_from() && now.phase_at(caller.arrived_at) != Phase::over;
  return update_contest(
      caller, event, "contest.thaw", thawed ? "thawed" : "froze again",
      [&](Contest& contest) {
        if (thawed != contest.thawed_at.has_value()) {
          contest.thawed_at = thawed ? std::optional(caller.arrived_at) : std::nullopt;
        }
      },
      is_early
          ? now.name + " is not over. Show the whole board to the teams that are still competing?"
          : "");
}

Contest remove_contest(const Caller& caller, EventId event) {
  Contest contest;
  atomically(caller, [&] {
    const Participation part = find_contest(caller, event);
    if (!capabilities(caller, part).remove) throw Forbidden("only an admin may do that");
    contest = part.contest;
    if (!list_submissions(caller.database(), {.limit = 1, .event = contest.id}).empty()) {
      throw InputError("{} holds submissions, so it cannot be removed", contest.name);
    }
    delete_contest(caller.database(), contest.id);
    audit(caller, "contest.remove", "removed " + contest_in_words(contest));
  });
  return contest;
}

}  // namespace grader::app
