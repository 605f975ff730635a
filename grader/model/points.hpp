#pragma once

// The arithmetic of scores and points. They are fractions, held as doubles and never rounded on the
// way to a sum or a rank. So compare them with compare_points(), and round them only to show them.

#include <algorithm>
#include <compare>
#include <functional>
#include <vector>

namespace grader {

/// Compares two values, ignoring the last bits, in which 0.1 + 0.2 differs from 0.3.
std::weak_ordering compare_points(double one, double other);

/// Sorts the rows from the highest down, and makes the points of tied rows the same to the bit, so
/// that a later sort can compare them plainly.
template <typename Row>
void level_ties(std::vector<Row>& rows, double Row::*points) {
  std::ranges::sort(rows, std::greater(), points);
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const double above = rows[i - 1].*points;
    if (std::is_eq(compare_points(above, rows[i].*points))) rows[i].*points = above;
  }
}

/// The score that a stored one stands for. Results from before 0.3 and imported contests have six
/// decimals, so 33.333333 is a third of 100.
double exact_score(double stored);

/// Returns the value to store for a score, which exact_score() will not mistake for a rounded one.
double storable_score(double score);

/// Whether two stored scores are the same, though only one of them may have been rounded.
bool is_same_score(double one, double other);

inline constexpr int text_decimals = 2;
inline constexpr int json_decimals = 6;

/// Rounds points for showing, with halves going up. Less than full points never round to `most`,
/// and more than none never round to 0. Pass 0 as `most` if there is no maximum.
double rounded_points(double points, double most, int decimals);

}  // namespace grader
