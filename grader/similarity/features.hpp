#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "similarity/tokens.hpp"

namespace grader::similarity {

/// A source is compared twice. Dead code that was added to a copy must not count against a match,
/// and dead code that was copied counts for it.
struct Readings {
  Tokens whole;
  Tokens live;
};

/// Reads the files both ways. Punctuation is dropped, since Token::starts_statement keeps what it
/// tells.
Readings readings_of(const Lexer& lexer, const std::vector<std::string>& files);

/// Returns a hash of the token that does not depend on a name's spelling or a literal's value.
Hash shape_of(const Token& token);

/// The digest of a run of tokens or of a literal. No renaming changes it. Its lowest `spare_bits`
/// are 0.
using Feature = Hash;
inline constexpr unsigned spare_bits = 26;

/// The run that starts at `first` and stays within its statement, with its literals.
Feature run_at(const Tokens& tokens, std::size_t first);

/// Returns the features, sorted and without repeats.
std::vector<Feature> features_of(const Tokens& tokens);

/// How much a feature says before it is known how common it is. `size` goes from 0 in a class of
/// short programs to 1 in one of long programs.
double weight_of(Feature feature, double size);

}  // namespace grader::similarity
