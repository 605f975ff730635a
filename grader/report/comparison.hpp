#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "model/review.hpp"
#include "report/render.hpp"

namespace grader {

/// How many pairs the self-contained page shows side by side.
inline constexpr std::size_t most_pairs_on_page = 50;

/// Returns an object for each pair.
nlohmann::json pairs_json(const Comparison& comparison);
std::string comparison_text(const Comparison& comparison, const TextStyle& style);

/// For comparison.mustache. The first `linked` pairs link to `link` and their number from 1.
nlohmann::json comparison_view(const Comparison& comparison, const std::string& link,
                               std::size_t linked);

/// For side_by_side.mustache.
nlohmann::json side_by_side_view(const Comparison& comparison, std::size_t pair,
                                 const SideBySide& both);

/// Makes one page that needs no other file. `shown` has the sources of the first pairs.
std::string comparison_page(const std::string& title, const Comparison& comparison,
                            const std::vector<SideBySide>& shown);

}  // namespace grader
