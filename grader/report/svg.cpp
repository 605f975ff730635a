#include "report/svg.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/facts.hpp"
#include "report/templates.hpp"

namespace grader {
namespace {

constexpr int square_side = 24;

/// Each kind of square differs in shape as well as in colour.
std::string square_markup(checkers::Square square, int x, int y, bool dark) {
  using checkers::Square;
  const bool fault =
      square != Square::empty && square != Square::piece && square != Square::attacked;
  std::string ground = fmt::format(R"(<rect class="{}" x="{}" y="{}" width="24" height="24"/>)",
                                   fault ? "fault" : (dark ? "dark" : "light"), x, y);
  if (square == Square::empty) return ground;
  if (square == Square::attacked) {
    return ground + fmt::format(R"(<circle cx="{}" cy="{}" r="3"/>)", x + 12, y + 12);
  }
  const char* glyph = square == Square::piece     ? "♞"
                      : square == Square::missing ? "?"
                      : square == Square::extra   ? "!"
                                                  : "×";
  return ground + fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)",
                              fault ? "sign" : "piece", x + 12, y + (fault ? 18 : 20), glyph);
}

/// The least of 1, 2 or 5 times a power of ten that is at least `value`.
double round_up_nicely(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  for (const double step : {1.0, 2.0, 5.0}) {
    if (step * power >= value) return step * power;
  }
  return 10 * power;
}

double amount_of(const TestResult& test, Measure measure) {
  return static_cast<double>(measure == Measure::time ? test.cpu_time.count() : test.peak_memory);
}

std::string amount_text(double amount, Measure measure) {
  const std::int64_t whole = std::llround(amount);
  return measure == Measure::time ? format_duration(Duration(whole)) : format_bytes(whole);
}

std::string bar_markup(const TestResult& test, std::size_t index, Measure measure, double top) {
  const double amount = amount_of(test, measure);
  const double height = std::clamp(100 * amount / top, 2.0, 100.0);
  const std::string value = test.verdict == Verdict::skipped ? "" : amount_text(amount, measure);
  return fmt::format(
      R"(<rect class="{}" x="{}" y="{:.1f}" width="8" height="{:.1f}"><title>{}: {} {}</title></rect>)",
      lowercase(code_of(test.verdict)), index * 10 + 1, 100 - height, height,
      escape_html(test.name), code_of(test.verdict), value);
}

}  // namespace

std::string board_svg(const checkers::Board& board) {
  if (board.rows.empty()) return "";
  const int rows = static_cast<int>(board.rows.size());
  const int columns = static_cast<int>(board.rows[0].size());
  const int left = 8 + 7 * static_cast<int>(std::to_string(board.top + rows - 1).size());
  constexpr int top = 16;
  std::string svg = fmt::format(
      R"(<svg class="board" role="img" aria-label="The board, {0}" width="{1}" height="{2}" viewBox="0 0 {1} {2}">)",
      board_caption(board), left + columns * square_side, top + rows * square_side);
  const int label_every = board.left + columns > 100 ? 2 : 1;
  for (int column = 0; column < columns; column += label_every) {
    svg += fmt::format(R"(<text class="ruler" x="{}" y="10">{}</text>)",
                       left + column * square_side + 12, board.left + column);
  }
  for (int row = 0; row < rows; ++row) {
    const int y = top + row * square_side;
    svg += fmt::format(R"(<text class="ruler row" x="{}" y="{}">{}</text>)", left - 6, y + 16,
                       board.top + row);
    int column = 0;
    for (const char square : board.rows[row]) {
      const bool dark = (board.top + row + board.left + column) % 2 != 0;
      svg += square_markup(static_cast<checkers::Square>(square), left + column * square_side, y,
                           dark);
      ++column;
    }
  }
  return svg + "</svg>";
}

std::string square_svg(checkers::Square square) {
  return R"(<svg class="board" aria-hidden="true" width="20" height="20" viewBox="0 0 24 24">)" +
         square_markup(square, 0, 0, true) + "</svg>";
}

std::string gauge_svg(const checkers::Gauge& gauge) {
  const auto most = static_cast<double>(std::max<std::int64_t>({gauge.used, gauge.limit, 1}));
  const double used = 99 * static_cast<double>(gauge.used) / most;
  const double limit = 99 * static_cast<double>(gauge.limit) / most;
  return fmt::format(R"(<svg class="gauge" aria-hidden="true" width="100%" height="20">)"
                     R"(<rect class="skipped" y="5" width="99%" height="10"/>)"
                     R"(<rect class="wa" y="5" width="{0:.2f}%" height="10"/>)"
                     R"(<rect class="ac" y="5" width="{1:.2f}%" height="10"/>)"
                     R"(<line x1="{2:.2f}%" x2="{2:.2f}%" y1="0" y2="20"/></svg>)",
                     used, std::min(used, limit), limit);
}

Chart chart_of(const Grading& grading, Measure measure) {
  const bool time = measure == Measure::time;
  const auto limit = static_cast<double>(time ? grading.time_limit.count() : grading.memory_limit);
  const double unit = time ? 1000 : mib;
  double most = unit;
  for (const TestResult& test : grading.tests) most = std::max(most, amount_of(test, measure));
  const bool near_limit = most * 2 >= limit;
  const double top = near_limit ? std::max(most, limit) : round_up_nicely(most / unit) * unit;

  constexpr std::size_t fewest_slots = 16;
  const std::size_t width = std::max(grading.tests.size(), fewest_slots) * 10;
  std::string svg = fmt::format(
      R"(<svg class="chart" role="img" aria-label="{} of each test" viewBox="0 0 {} 100" preserveAspectRatio="none">)",
      time ? "Time" : "Memory", width);
  for (std::size_t i = 0; i < grading.tests.size(); ++i) {
    svg += bar_markup(grading.tests[i], i, measure, top);
  }
  if (near_limit) {
    svg +=
        fmt::format(R"(<line x2="{0}" y1="{1:.1f}" y2="{1:.1f}"><title>The limit</title></line>)",
                    width, 100 - 100 * limit / top);
  }
  return {.svg = svg + "</svg>", .top = amount_text(top, measure)};
}

}  // namespace grader
