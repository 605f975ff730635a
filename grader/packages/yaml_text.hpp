#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

// Values as they are written in a YAML file, each on one line.
namespace grader {

/// Quotes and escapes the text, unless it reads back the same without that.
std::string yaml_text(std::string_view text);
std::string yaml_list(const std::vector<std::string>& texts);
std::string yaml_size(Bytes size);
std::string yaml_numbers(const std::map<std::string, double>& numbers);
std::string yaml_time(Duration time);

}  // namespace grader
