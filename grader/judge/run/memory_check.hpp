#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/explain/own_source.hpp"
#include "judge/judge.hpp"

// `check_memory`: each test runs once more, in a build that has tracers/memory.cpp.
namespace grader {

inline constexpr std::string_view memory_profile = "memory";
/// The checks make a program use up to this many times its memory.
inline constexpr int memory_check_growth = 6;

struct CheckedBuild {
  Build build;
  OwnSource source;
};

/// Widens the limits for the checks, which make a program several times as slow and as large.
Limits limits_for_memory_check(Limits limits);

struct MemoryFault {
  bool is_leak = false;  ///< Otherwise memory was misused.
  std::string message;   ///< It names the author's line, if that is known.
};

/// The leak or misuse that a run of the checked build reported, if it reported one.
std::optional<MemoryFault> memory_fault_in(Judge& judge, const CheckedBuild& checked,
                                           const RunOutcome& outcome);

/// Whether the run came as far as the search for leaks, and that found none.
bool ended_without_leaks(const RunOutcome& outcome);

/// The leak that a test's message tells of, as a diagnosis.
std::optional<Cause> leak_in(const std::string& message, const OwnSource& source);

}  // namespace grader
