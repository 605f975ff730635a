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
  return std::ranges::any_of(signs, [&](auto sign) { return trimmed(cell).starts_with(sign); });
}

std::string csv_cell(std::string_view text) {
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
