#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "contest/board.hpp"

namespace grader {

/// One key press: the lowest team that is not yet final shows a frozen problem, or becomes final.
struct RevealStep {
  std::size_t from = 0;  ///< The row's position before and after.
  std::size_t to = 0;
  std::optional<std::size_t> problem;
  BoardRow row;  ///< As it is afterwards, but for its rank.
};

struct Reveal {
  Board frozen;  ///< Of the official teams.
  std::vector<RevealStep> steps;
  int unjudged = 0;  ///< Attempts that stay pending to the end.
};

/// Plans the steps from the frozen board to the final one, whether or not it has been thawed since.
Reveal plan_reveal(const std::shared_ptr<const ContestRecord>& record);

}  // namespace grader
