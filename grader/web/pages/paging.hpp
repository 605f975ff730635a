#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "web/call.hpp"

namespace grader::web {

/// Shows a long list a page at a time, with the partial `pager`.
struct Pager {
  std::string_view path;
  std::string_view query;  ///< The links keep its other parameters.
  std::int64_t size = 0;
  std::string_view parameter = "after";  ///< Counts the items before the page.
  std::string_view noun;                 ///< What the items are, if a page has two pagers.
  std::int64_t around = 0;               ///< The item to show if the query names no page.

  /// Drops the items of other pages. Returns the partial's values, or null if all fit on one.
  template <typename Item>
  Json keep_page(std::vector<Item>& items) const {
    const std::int64_t count = std::ssize(items);
    const std::int64_t first = first_of(count);
    items.erase(items.begin() + std::min(first + size, count), items.end());
    items.erase(items.begin(), items.begin() + first);
    return view(first, count);
  }

  /// Returns the index of the page's first item. A number past the end gives the last page. Throws
  /// InputError if the parameter is no number.
  std::int64_t first_of(std::int64_t count) const;
  Json view(std::int64_t first, std::int64_t count) const;
};

}  // namespace grader::web
