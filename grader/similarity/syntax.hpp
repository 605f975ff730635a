#pragma once

#include <string>
#include <vector>

// Nothing in this folder reads a file or names a language.
namespace grader::similarity {

struct Delimiters {
  std::string open;
  std::string close;
};

/// As much of a language as a comparison needs. languages/syntax/other.yaml has the keys.
struct Syntax {
  /// What ends a statement and marks a block.
  enum class Layout { semicolons, lines, indentation };

  std::vector<std::string> extensions;
  Layout layout = Layout::semicolons;
  bool ignores_case = false;
  std::vector<std::string> line_comments;
  std::vector<Delimiters> block_comments;
  std::vector<Delimiters> long_strings;  ///< They may span lines.
  std::string quotes;                    ///< Each opens a string that ends on its line.
  std::string directive;                 ///< It starts a statement that ends with its line.
  std::string entry;                     ///< The function that is called first, if one is.
  std::vector<std::string> imports;      ///< Words that start a statement to ignore.
  std::vector<std::string> ignored;      ///< Words that can be added without effect.
  std::vector<std::string> control;      ///< Words that start a statement which defines nothing.
  std::vector<std::string> types;        ///< They count as one word.
  std::vector<std::string> words;        ///< Other names that an author cannot change.
};

}  // namespace grader::similarity
