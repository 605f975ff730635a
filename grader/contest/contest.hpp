#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"
#include "contest/event.hpp"
#include "model/ids.hpp"

namespace grader {

/// How long after a team's start.
using ContestTime = Timestamp::duration;

inline std::int64_t minute_of(ContestTime time) {
  return std::chrono::floor<std::chrono::minutes>(time).count();
}

/// The numbers are stored.
enum class Rules { icpc = 0, ioi = 1 };

std::string_view name_of(Rules rules);

struct ContestProblem {
  std::string label;  ///< "A"
  std::string id;     ///< In an imported contest, this judge may have no such problem.
  std::string title;
};

struct TeamMember {
  PersonId id{};
  std::string user;
};

struct Team {
  /// The numbers are stored.
  enum class Kind {
    contestant = 0,
    ghost = 1,  ///< It competed on another judge.
    guest = 2,  ///< It came after the end, to upsolve or to race virtually.
  };

  TeamId id{};
  std::string name;  ///< For someone who competes alone, their user name.
  bool alone = false;
  Kind kind = Kind::contestant;
  std::optional<Timestamp> virtual_start;
  ContestTime extension{};
  std::string external_id;  ///< A ghost's id on its own judge.
  std::vector<TeamMember> members;
  bool disqualified = false;
  /// In a ContestRecord, the record's revision when one of the team's attempts last changed.
  std::int64_t revision = 0;

  /// Whether it was entered for the contest itself and is not disqualified, even if it stayed away
  /// and raced virtually later.
  bool is_in_field() const { return kind != Kind::guest && !disqualified; }
  /// Whether it takes a place in the standings.
  bool is_official() const { return is_in_field() && !virtual_start; }
  std::vector<std::string> users() const;
};

/// "contestant", "ghost", "guest", "virtual" or "disqualified".
std::string_view kind_name_of(const Team& team);

enum class Phase { before, running, over };

std::string_view name_of(Phase phase);

/// An event that belongs to no course, and ranks teams.
struct Contest {
  EventId id{};
  std::string name;
  std::string title;
  std::vector<ContestProblem> problems;
  Rules rules = Rules::icpc;
  Timestamp start{};
  ContestTime length{};
  ContestTime freeze{};                            ///< How long the board is frozen before the end.
  ContestTime penalty = std::chrono::minutes(20);  ///< For each failed try at a solved problem.
  bool open = false;                               ///< Anyone may enter, with no invitation.
  std::optional<Timestamp> thawed_at;
  ContestTime longest_extension{};  ///< The most extra time that an official team has.
  Policy policy;

  EventRef ref() const { return {id, no_course, name}; }
  Timestamp end() const { return start + length; }
  /// When the last official team's time is up.
  Timestamp last_end() const { return end() + longest_extension; }
  Phase phase_at(Timestamp time) const;
  /// When the freeze begins, even if it has been thawed since. Nothing if there is none.
  std::optional<ContestTime> freeze_start() const;
  /// Like freeze_start(), but nothing once it has been thawed.
  std::optional<ContestTime> frozen_from() const;
  bool is_frozen_at(Timestamp time) const;
  /// Finds a problem by its label, in upper or lower case, or else by its id. Null if there is
  /// none.
  const ContestProblem* find_problem(std::string_view label_or_id) const;
};

/// Throws InputError if its settings contradict each other.
void check_contest(const Contest& contest);

/// "5h", "90m" or "45s", as a span is typed.
std::string format_span(ContestTime span);

/// "A" to "Z", then "AA".
std::string label_at(std::size_t position);

Timestamp start_for(const Contest& contest, const Team& team);
/// The first moment that no longer counts.
Timestamp end_for(const Contest& contest, const Team& team);

/// Which attempts a board shows.
struct BoardView {
  std::optional<ContestTime> frozen_from;  ///< Attempts from then on are shown as pending.
  std::optional<ContestTime> as_of;        ///< Later ones have not been made yet.
  bool with_problems = true;

  bool has(ContestTime time) const { return !as_of || time <= *as_of; }
  bool is_frozen(ContestTime time) const { return frozen_from && time >= *frozen_from; }
  bool operator==(const BoardView&) const = default;
};

/// One person's part in a contest.
struct Participation {
  Contest contest;
  bool jury = false;
  std::optional<Team> team;  ///< Without its members.

  /// These go by the person's own clock, with their team's extension or virtual start.
  Timestamp start() const { return team ? start_for(contest, *team) : contest.start; }
  Timestamp end() const { return team ? end_for(contest, *team) : contest.end(); }
  Window window() const { return {start(), end() - ContestTime(1)}; }
  Phase phase_at(Timestamp time) const;
  bool is_virtual_at(Timestamp time) const;
  /// Whether they may be told no more than a team may learn. That holds while they race virtually
  /// and, unless they are on the jury, while the contest runs.
  bool is_restricted_at(Timestamp time) const;
  /// What they see when they are not shown the jury's board.
  BoardView public_view(Timestamp time) const;
};

}  // namespace grader
