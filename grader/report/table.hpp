#pragma once

#include <string>
#include <vector>

namespace grader {

enum class Align { left, right };

struct Column {
  std::string heading;
  Align align = Align::left;
};

using TableRow = std::vector<std::string>;

/// Rows as aligned columns, each line ending in a line end, under a line of headings unless all of
/// those are empty. Cells may be painted(); users' text must be harmless_line() already.
std::string table_text(const std::vector<Column>& columns, const std::vector<TableRow>& rows,
                       bool colour);

}  // namespace grader
