#pragma once

#include <string>

#include "model/report.hpp"

// Pictures as markup. Their colours come from report.css, by class.
namespace grader {

std::string board_svg(const checkers::Board& board);

/// One square, for a legend.
std::string square_svg(checkers::Square square);

std::string gauge_svg(const checkers::Gauge& gauge);

enum class Measure { time, memory };

struct Chart {
  std::string svg;
  std::string top;  ///< The value at the top of the scale: "20 ms".
};

/// A bar for each test, in its verdict's colour. The limit is a line, if any test comes near it.
Chart chart_of(const Grading& grading, Measure measure);

}  // namespace grader
