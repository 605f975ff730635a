#pragma once

#include <string>
#include <vector>

#include "similarity/tokens.hpp"

namespace grader::app {

/// The files under languages/syntax/, which only a comparison reads.
class Lexers {
 public:
  Lexers();

  /// Returns the lexer for the extension, or else the one for all other files.
  const similarity::Lexer& of(const std::string& extension) const;

 private:
  std::vector<similarity::Lexer> lexers_;
};

}  // namespace grader::app
