#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "similarity/tokens.hpp"

namespace grader::similarity {

struct Source {
  std::vector<std::string> files;  ///< Their texts.
  std::int64_t owner = 0;          ///< Two sources of one owner are never paired.
  bool earlier = false;            ///< It is from an earlier class. Two such are never paired.
};

struct Pair {
  std::size_t a = 0;  ///< The lesser index.
  std::size_t b = 0;
  double similarity = 0;  ///< From 0 to 1.
  /// It links a group that has one program, whose code is so common that it says little about any
  /// two of them. `similarity` then weighs common code like any other.
  bool is_common = false;
  bool is_short = false;
};

/// Up to this many sources, every pair is scored. With more, only pairs that share rare code are.
inline constexpr std::size_t most_sources_in_full = 500;

/// Returns the pairs that are at least `least` alike, the most alike first. Two owners get only
/// their closest pair. Code in `starter` does not count, and code that many owners have counts
/// little. The list ends with just enough common pairs to link each group.
std::vector<Pair> compare(const Lexer& lexer, const std::vector<Source>& sources,
                          const std::vector<std::string>& starter, double least);

/// The sets of sources that pairs link, in the order of their first pairs.
std::vector<std::vector<std::size_t>> clusters_of(const std::vector<Pair>& pairs);

}  // namespace grader::similarity
