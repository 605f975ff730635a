#include "report/csv.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

bool looks_like_formula(std::string_view cell) {
  // In East Asian locales the full-width signs count too.
  constexpr std::array signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  const std::string_view text = trimmed(cell);
  return std::ranges::any_of(signs, [&](auto sign) { return text.starts_with(sign); });
}

std::string csv_cell(std::string_view text) {
  // Most cells of a gradebook are numbers, which need none of the rest.
  const auto is_of_number = [](char one) { return (one >= '0' && one <= '9') || one == '.'; };
  if (std::ranges::all_of(text, is_of_number)) return std::string(text);
  std::string cell = harmless_line(text);
  if (looks_like_formula(cell)) cell.insert(0, "'");
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return '"' + replaced(cell, "\"", "\"\"") + '"';
}

}  // namespace

std::string csv_row(const std::vector<std::string>& cells) {
  std::vector<std::string> escaped(cells.size());
  std::ranges::transform(cells, escaped.begin(), csv_cell);
  return join(escaped, ",") + '\n';
}

std::string csv_download(const std::string& csv) {
  const bool ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
  return ascii ? csv : "\xEF\xBB\xBF" + csv;
}

}  // namespace grader
