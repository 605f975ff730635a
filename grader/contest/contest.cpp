#include "contest/contest.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

Phase phase_between(Timestamp start, Timestamp end, Timestamp time) {
  if (time < start) return Phase::before;
  return time < end ? Phase::running : Phase::over;
}

}  // namespace

std::string_view name_of(Rules rules) {
  return rules == Rules::icpc ? "icpc" : "ioi";
}

std::string_view name_of(Phase phase) {
  constexpr std::array names{"before", "running", "over"};
  return names.at(static_cast<std::size_t>(phase));
}

std::vector<std::string> Team::users() const {
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const TeamMember& member : members) names.push_back(member.user);
  return names;
}

std::string_view kind_name_of(const Team& team) {
  constexpr std::array names{"contestant", "ghost", "guest"};
  if (team.disqualified) return "disqualified";
  return team.virtual_start ? "virtual" : names.at(static_cast<std::size_t>(team.kind));
}

Phase Contest::phase_at(Timestamp time) const {
  return phase_between(start, last_end(), time);
}

std::optional<ContestTime> Contest::freeze_start() const {
  if (freeze == ContestTime::zero()) return std::nullopt;
  return length - freeze;
}

std::optional<ContestTime> Contest::frozen_from() const {
  if (thawed_at) return std::nullopt;
  return freeze_start();
}

bool Contest::is_frozen_at(Timestamp time) const {
  const auto from = frozen_from();
  return from && time >= start + *from;
}

const ContestProblem* Contest::find_problem(std::string_view label_or_id) const {
  auto found = std::ranges::find(problems, lowercase(label_or_id),
                                 [](const ContestProblem& one) { return lowercase(one.label); });
  if (found == problems.end())
    found = std::ranges::find(problems, label_or_id, &ContestProblem::id);
  return found == problems.end() ? nullptr : &*found;
}

void check_contest(const Contest& contest) {
  if (contest.problems.empty()) throw InputError("a contest needs at least one problem");
  if (contest.length <= ContestTime::zero()) throw InputError("the duration must be more than 0");
  if (contest.freeze < ContestTime::zero() || contest.freeze > contest.length) {
    throw InputError("the freeze is the last part of the contest, so it cannot be longer");
  }
  if (contest.penalty < ContestTime::zero() ||
      contest.penalty % std::chrono::minutes(1) != ContestTime::zero()) {
    throw InputError("the penalty must be whole minutes");
  }
}

std::string format_span(ContestTime span) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(span).count();
  if (seconds % 60 != 0) return fmt::format("{}s", seconds);
  const auto minutes = seconds / 60;
  return minutes % 60 != 0 || minutes == 0 ? fmt::format("{}m", minutes)
                                           : fmt::format("{}h", minutes / 60);
}

std::string label_at(std::size_t position) {
  constexpr std::size_t letters = 26;
  const auto letter = static_cast<char>('A' + position % letters);
  return (position < letters ? "" : label_at(position / letters - 1)) + letter;
}

Timestamp start_for(const Contest& contest, const Team& team) {
  return team.virtual_start.value_or(contest.start);
}

Timestamp end_for(const Contest& contest, const Team& team) {
  return start_for(contest, team) + contest.length + team.extension;
}

Phase Participation::phase_at(Timestamp time) const {
  return phase_between(start(), end(), time);
}

bool Participation::is_virtual_at(Timestamp time) const {
  return team && team->virtual_start && phase_at(time) == Phase::running;
}

bool Participation::is_restricted_at(Timestamp time) const {
  return is_virtual_at(time) || (!jury && contest.phase_at(time) == Phase::running);
}

BoardView Participation::public_view(Timestamp time) const {
  BoardView view{.frozen_from = contest.frozen_from(), .with_problems = time >= contest.start};
  if (!is_virtual_at(time)) return view;
  // They meet the freeze as the others did, however long ago it was thawed.
  view.frozen_from = contest.freeze_start();
  view.as_of = time - start();
  return view;
}

}  // namespace grader
