#pragma once

#include <string_view>

#include "checkers/checker.hpp"

namespace checkers {

/// Every checker that compares with an answer takes this flag.
inline constexpr std::string_view ignore_prompts_flag = "ignore_prompts";

/// Accepts what `check` accepts, as it is or without the prompts at the starts of its lines. Both
/// texts are held in memory. `task` must not have the flag.
Result check_ignoring_prompts(const Task& task, Result (*check)(const Task&));

}  // namespace checkers
