#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct SheetRow {
  int number = 0;                  ///< As a spreadsheet counts them, from 1.
  std::vector<std::string> cells;  ///< On one line each, with no space at the ends.
  bool after_gap = false;          ///< The row above is empty.
  bool unclosed_quote = false;

  std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
  std::size_t filled() const;
};

/// The rows of CSV `text` that are not empty.
std::vector<SheetRow> parse_sheet(std::string_view text, char delimiter);

}  // namespace grader
