#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "base/fd.hpp"

namespace grader {

/// Any bytes as text inside an element or a quoted attribute.
std::string escape_html(std::string_view text);

/// The NAME.mustache files of some folders, parsed once. Safe for several threads.
class Templates {
 public:
  explicit Templates(const std::vector<fs::path>& folders);
  ~Templates();

  /// In `view`, null and "" are false, as an empty list is. {{{name}}} is for our own markup alone.
  std::string render(const std::string& name, const nlohmann::json& view) const;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace grader
