#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace grader::lms {

/// The largest class list or gradebook that is read.
inline constexpr Bytes sheet_limit = 4 * mib;

inline constexpr std::size_t most_sheet_columns = 2000;
inline constexpr std::size_t most_sheet_rows = 20'000;

inline constexpr char no_delimiter = '\0';
inline constexpr std::array delimiters{no_delimiter, ',', ';', '\t', '|'};

/// A title above a table takes no more rows than this.
inline constexpr std::size_t rows_searched_for_headings = 20;

struct SheetRow {
  int number = 0;                  ///< As a spreadsheet counts them, from 1.
  std::vector<std::string> cells;  ///< On one line each, with no space at the ends.
  bool after_gap = false;          ///< The row above is empty.
  bool unclosed_quote = false;

  std::string cell(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? cells[*column] : "";
  }
  /// A cell that says who someone is, without the ".0" that a spreadsheet may have added. Throws
  /// InputError if one has rounded it, as in 2.02612E+11.
  std::string id(std::optional<std::size_t> column) const;
  std::size_t filled() const;
  /// Its filled cells, short enough for a message.
  std::string shown() const;
  /// Throws InputError if it has an `unclosed_quote`.
  void require_closed_quotes() const;
};

/// Throws TooLarge. Call it once the headings are found: with a wrong delimiter, one long cell can
/// look like many rows or columns.
void require_table_size(const SheetRow& headings, std::size_t rows);

struct SheetText {
  std::string text;
  std::string encoding;  ///< The encoding that the file was read in.
};

/// A CSV file as text, read in `encoding` or else in encoding_of() it. Throws InputError for a
/// workbook, or whatever else is not text.
SheetText decode_sheet(std::string_view bytes, const std::string& encoding);

/// Drops the fence round a list that was copied from a chat. Rows keep their numbers.
std::string without_fence(std::string text);

/// The rows of CSV `text` that are not empty.
std::vector<SheetRow> parse_sheet(std::string_view text, char delimiter);

/// Reads "7", "7.5", "7,5", "1,000.50", "1.000,50" and "1 000,50". The last mark is the decimal
/// one.
std::optional<double> cell_number(std::string_view cell);

struct CellChange {
  int row = 0;  ///< SheetRow::number.
  std::size_t column = 0;
  std::string text;  ///< In ASCII, without quotes.
};

/// The file `bytes` with other text in some cells, given in the file's order. Every other byte
/// stays as it is.
std::string with_cells(std::string_view bytes, const std::string& encoding, char delimiter,
                       const std::vector<CellChange>& changes);

}  // namespace grader::lms
