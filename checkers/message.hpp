#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "checkers/checker.hpp"

namespace checkers {

/// How many bytes of a word or line a message shows.
inline constexpr std::size_t shown_bytes = 40;

/// Strings and integers, joined.
template <typename... Parts>
std::string text(const Parts&... parts) {
  std::string joined;
  const auto append = [&](const auto& part) {
    if constexpr (std::is_integral_v<std::decay_t<decltype(part)>>) {
      joined += std::to_string(part);
    } else {
      joined += part;
    }
  };
  (append(parts), ...);
  return joined;
}

/// Any bytes as visible text in UTF-8, ending in "..." if there are more than `shown_bytes`.
/// What would not show, such as a no-break space, is spelled out.
std::string printable(std::string_view bytes);
/// printable(), in double quotes.
std::string in_quotes(std::string_view bytes);

/// "1 row", "2 rows".
std::string count_of(std::int64_t count, std::string_view noun);

/// Lists in the board's legend those of `keys` whose square occurs on it.
void add_legend(Board& board, std::initializer_list<Board::Key> keys);

inline Result rejection(std::string message, Marks marks = {}) {
  return {false, std::move(message), std::move(marks)};
}

inline Result rejection_at(Mismatch mismatch, std::string message, Marks marks = {}) {
  return {false, std::move(message), std::move(marks), mismatch};
}

}  // namespace checkers
