#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "similarity/syntax.hpp"

namespace grader::similarity {

using Hash = std::uint64_t;

constexpr Hash mixed(Hash hash, Hash value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 29U);
}

constexpr Hash hash_of(std::string_view text) {
  Hash hash = 1;
  for (const char letter : text) hash = mixed(hash, static_cast<unsigned char>(letter));
  return hash;
}

struct Token {
  /// A `name` is the author's choice, and a `word` the language's.
  enum class Kind : std::uint8_t { name, word, control, type, import, sign, number, text };

  Hash hash = 0;  ///< Of its spelling.
  int line = 0;
  std::uint16_t file = 0;
  Kind kind = Kind::sign;
  std::uint8_t words = 0;  ///< How many words a text has.
  bool starts_statement = false;

  bool is(std::string_view spelling) const { return hash == hash_of(spelling); }
  bool is_literal() const { return kind == Kind::number || kind == Kind::text; }
};

using Tokens = std::vector<Token>;

/// Splits texts of one language. Any bytes will do.
class Lexer {
 public:
  explicit Lexer(Syntax syntax);

  const Syntax& syntax() const { return syntax_; }

  /// Returns the tokens, without comments, imports and ignored words. Whatever the layout, `;` ends
  /// each statement and braces enclose each block.
  Tokens tokens_of(const std::vector<std::string>& files) const;

 private:
  class Scan;

  Syntax syntax_;
  std::unordered_map<Hash, Token::Kind> kinds_;
  std::vector<Hash> ignored_;
};

}  // namespace grader::similarity
