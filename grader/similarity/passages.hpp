#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "similarity/tokens.hpp"

namespace grader::similarity {

struct Lines {
  std::size_t file = 0;
  int first = 0;  ///< Counted from 1.
  int last = 0;
};

/// Code that two sources share.
struct Passage {
  Lines a;
  Lines b;
};

/// Returns the passages in the order of `a`, leaving out code that `starter` has. No token is in
/// two of them.
std::vector<Passage> shared_passages(const Lexer& lexer, const std::vector<std::string>& a,
                                     const std::vector<std::string>& b,
                                     const std::vector<std::string>& starter);

}  // namespace grader::similarity
