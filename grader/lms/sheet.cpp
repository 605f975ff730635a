#include "lms/sheet.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <csv.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::lms {
namespace {

struct SheetBuilder {
  std::vector<SheetRow> rows;
  SheetRow row{.number = 1};

  static void add_cell(void* bytes, std::size_t size, void* builder) {
    std::string text(size == 0 ? "" : std::string_view(static_cast<const char*>(bytes), size));
    text = replaced(replaced(text, "\u00a0", " "), "\u200b", "");
    // Exports write ="007" to keep a spreadsheet from reading the text as a number.
    if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) {
      text = text.substr(2, text.size() - 3);
    }
    static_cast<SheetBuilder*>(builder)->row.cells.push_back(join(words_of(text), " "));
  }

  static void end_row(int, void* builder) {
    auto& [rows, row] = *static_cast<SheetBuilder*>(builder);
    const bool empty = row.filled() == 0;
    // A spreadsheet may write every column that it has.
    while (row.cells.size() > most_sheet_columns && row.cells.back().empty()) row.cells.pop_back();
    SheetRow ended = std::exchange(row, {.number = row.number + 1, .after_gap = empty});
    if (!empty) rows.push_back(std::move(ended));
  }
};

}  // namespace

std::string SheetRow::id(std::optional<std::size_t> column) const {
  const std::string text = cell(column);
  if (lowercase(text).find("e+") != std::string::npos && cell_number(text)) {
    throw InputError(
        "row {} has the id {}, whose last digits a spreadsheet has rounded away; export the file "
        "again, and do not save it from a spreadsheet",
        number, text);
  }
  const std::size_t point = text.find_first_not_of("0123456789");
  const std::string rest = point == std::string::npos || point == 0 ? "" : text.substr(point);
  const bool is_whole = rest == ".0" || rest == ",0" || rest == ".00" || rest == ",00";
  return is_whole ? text.substr(0, point) : text;
}

std::size_t SheetRow::filled() const {
  return cells.size() - std::ranges::count(cells, std::string());
}

std::string SheetRow::shown() const {
  std::vector<std::string> texts = cells;
  std::erase(texts, "");
  return preview(join(texts, " | "), 100);
}

void SheetRow::require_closed_quotes() const {
  if (unclosed_quote) throw InputError("row {} opens a quote and never closes it", number);
}

void require_table_size(const SheetRow& headings, std::size_t rows) {
  if (headings.cells.size() > most_sheet_columns) {
    throw TooLarge("it has {} columns, and the limit is {}", headings.cells.size(),
                   most_sheet_columns);
  }
  if (rows > most_sheet_rows)
    throw TooLarge("it has {} rows, and the limit is {}", rows, most_sheet_rows);
}

SheetText decode_sheet(std::string_view bytes, const std::string& encoding) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError("it is a workbook; in the spreadsheet, choose Save As and then CSV");
  }
  auto text = bytes.starts_with("%PDF") ? std::nullopt : decode_text(bytes, encoding);
  if (!text) throw InputError("it is not text; save it as CSV");
  // Excel's hint at the delimiter, which is not a row.
  if (text->starts_with("sep=")) text->erase(0, text->find('\n') + 1);
  return {std::move(*text), encoding.empty() ? encoding_of(bytes) : encoding};
}

std::string without_fence(std::string text) {
  if (text.starts_with("```")) return replaced(text.erase(0, text.find('\n')), "```", "");
  return text;
}

std::optional<double> cell_number(std::string_view cell) {
  std::string text = replaced(replaced(replaced(cell, "\u202f", ""), "\u2019", ""), " ", "");
  if (const std::size_t mark = text.find_last_of(".,"); mark != std::string::npos) {
    text = replaced(replaced(text, text[mark] == '.' ? "," : ".", ""), ",", ".");
  }
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::vector<SheetRow> parse_sheet(std::string_view text, char delimiter) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, delimiter);
  SheetBuilder builder;
  const auto feed = [&](std::string_view part) {
    csv_parse(&parser, part.data(), part.size(), SheetBuilder::add_cell, SheetBuilder::end_row,
              &builder);
  };
  feed(text);
  // Only an open quote keeps a line end from ending its row.
  const int last_row = builder.row.number;
  feed("\n");
  builder.row.unclosed_quote = builder.row.number == last_row;
  csv_fini(&parser, SheetBuilder::add_cell, SheetBuilder::end_row, &builder);
  csv_free(&parser);
  return std::move(builder.rows);
}

}  // namespace grader::lms
