#pragma once

#include <string>
#include <vector>

namespace grader {

/// One line of CSV, with its line end. A cell that a spreadsheet would run as a formula gets an
/// apostrophe in front.
std::string csv_row(const std::vector<std::string>& cells);

/// `csv` as a file for a spreadsheet. Unless it is ASCII it gets a byte order mark, without which
/// Excel misreads UTF-8.
std::string csv_download(const std::string& csv);

}  // namespace grader
