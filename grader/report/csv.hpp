#pragma once

#include <string>
#include <vector>

namespace grader {

/// One line of CSV, with its line end. A cell that a spreadsheet would run as a formula gets an
/// apostrophe in front.
std::string csv_row(const std::vector<std::string>& cells);

/// `csv` as a file to download: Excel reads UTF-8 only after a byte order mark.
std::string csv_download(const std::string& csv);

}  // namespace grader
