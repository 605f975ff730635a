#pragma once

// Our contests as the objects of the CLICS Contest API, version 2026-01.

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "clics/values.hpp"
#include "contest/board.hpp"
#include "model/language.hpp"

namespace grader::clics {

struct ProblemFacts {
  Duration time_limit{};
  Bytes memory_limit = 0;
  std::size_t tests = 0;
};

/// A contest as one reader may see it now. Only its official teams are in it.
struct Source {
  std::shared_ptr<const ContestRecord> record;
  Participation reader;
  BoardView view;
  Timestamp now{};
  std::span<const Language> languages;
  std::map<std::string, ProblemFacts> facts;  ///< Of the problems that this judge has.
  std::map<SubmissionId, std::string> entry_points;

  bool shows(const ContestAttempt& attempt) const;
  bool shows_verdict_of(const ContestAttempt& attempt) const;
  bool is_readers(const ContestAttempt& attempt) const;
};

/// The collections that submissions refer to, each after those that it refers to itself.
inline constexpr std::array setup_collections{"judgement-types", "languages", "problems", "teams"};

Json api_json();
Json access_json(const Participation& reader);
Json contest_json(const Contest& contest);
Json state_json(const Source& source);

/// `query` filters by the ids of other objects, where "" stands for null. Throws NotFound if there
/// is no collection of that name.
Json collection_json(const Source& source, std::string_view name,
                     const std::map<std::string, std::string>& query = {});

/// A judgement has the id of its submission.
std::string id_of(const ContestAttempt& attempt);
Json submission_json(const Source& source, const ContestAttempt& attempt);
Json submission_json(const Contest& contest, const ContestProblem& problem, TeamId team,
                     const ContestAttempt& attempt, bool with_files);
Json judgement_json(const Source& source, const ContestAttempt& attempt);

Json scoreboard_json(const Source& source, const Board& board);

}  // namespace grader::clics
