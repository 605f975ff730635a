#pragma once

#include <string>
#include <vector>

#include "checkers/checker.hpp"
#include "checkers/row_kernels.hpp"

namespace checkers {

/// Compares the output, square by square, with the attack map of the input's 8 × 8 board.
Result check_attack_map(const Task& task);

/// Accepts any N × N board that few enough knights occupy or attack in full.
Result check_domination(const Task& task);
/// Does the same with the given kernels instead of the quickest ones.
Result check_domination_with(const RowKernels& kernels, const Task& task);

/// Accepts an output that equals the answer byte for byte.
Result check_exact(const Task& task);

/// Does the same, but ignores white space at the ends of lines and of the output.
Result check_text(const Task& task);

/// Compares as CMS does by default: each line must have the same words, and blank lines at the end
/// do not count.
Result check_lines(const Task& task);

/// Compares each answer with the formula for its N.
Result check_pooks(const Task& task);

/// The default output validator of the ICPC package format.
Result check_tokens(const Task& task);
void check_token_flags(const std::vector<std::string>& flags);

}  // namespace checkers
