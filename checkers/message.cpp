#include "checkers/message.hpp"

#include <algorithm>

namespace checkers {

std::string printable(std::string_view bytes) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  std::string shown;
  for (const char character : bytes.substr(0, shown_bytes)) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= ' ' && byte <= '~') {
      shown += character;
    } else if (byte == '\n') {
      shown += "\\n";
    } else if (byte == '\r') {
      shown += "\\r";
    } else if (byte == '\t') {
      shown += "\\t";
    } else {
      shown += {'\\', 'x', hex_digits[byte / 16], hex_digits[byte % 16]};
    }
  }
  if (bytes.size() > shown_bytes) shown += "...";
  return shown;
}

std::string in_quotes(std::string_view bytes) {
  return text("\"", printable(bytes), "\"");
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return text(count, " ", noun, count == 1 ? "" : "s");
}

void add_legend(Board& board, std::initializer_list<Board::Key> keys) {
  for (const Board::Key& key : keys) {
    const auto shows_it = [&](const std::string& row) {
      return row.find(static_cast<char>(key.square)) != std::string::npos;
    };
    if (std::any_of(board.rows.begin(), board.rows.end(), shows_it)) board.legend.push_back(key);
  }
}

}  // namespace checkers
