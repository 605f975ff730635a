#pragma once

#include "timing.hpp"

namespace grader::bench {

/// Gives it the problem `stats`, and what `grader precompile` builds.
void prepare_for_new_sources(const testing::Grader& grader);

/// The mean times of `grader run` and of `g++ -O2`.
struct NewCppFigures {
  Figure unseen;
  Figure edited;
  Figure with_everything;  ///< Those that include <bits/stdc++.h>.
};

/// Of `count` sources with ordinary includes, and a few with <bits/stdc++.h>. The former are those
/// under $GRADER_BENCH_SOURCES, if that is set.
NewCppFigures time_new_cpp_sources(const testing::Grader& grader, std::size_t count);

/// A third each are in C++, Python and Java, and one in three is wrong.
Figure time_mixed_rush(const testing::Grader& grader, std::size_t count);

}  // namespace grader::bench
