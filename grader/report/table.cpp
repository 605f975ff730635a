#include "report/table.hpp"

#include <algorithm>

#include "report/style.hpp"

namespace grader {
namespace {

std::string table_line(const std::vector<Column>& columns, const std::vector<int>& widths,
                       const TableRow& row) {
  std::string line;
  for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
    const std::string gap(widths[i] - display_width(row[i]), ' ');
    line += columns[i].align == Align::left ? row[i] + gap : gap + row[i];
    line += "  ";
  }
  return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

std::string table_text(const std::vector<Column>& columns, const std::vector<TableRow>& rows,
                       bool colour) {
  TableRow headings;
  std::vector<int> widths;
  for (const Column& column : columns) {
    headings.push_back(painted(column.heading, Colour::bold, colour));
    widths.push_back(display_width(column.heading));
  }
  const bool has_headings = std::ranges::any_of(widths, [](int width) { return width > 0; });
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < std::min(row.size(), columns.size()); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string text = has_headings ? table_line(columns, widths, headings) : "";
  for (const TableRow& row : rows) text += table_line(columns, widths, row);
  return text;
}

}  // namespace grader
