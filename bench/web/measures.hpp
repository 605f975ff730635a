#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace grader::testing {

using SteadyClock = std::chrono::steady_clock;

Duration since(SteadyClock::time_point start);

/// The number that follows `label` in `text`.
std::int64_t number_after(const std::string& text, const std::string& label);

Bytes peak_memory(int process);

/// Returns their p99.
Duration print_times(std::string_view what, std::vector<Duration> times);

// Each is false if a target is missed.
bool measure_burst(int submissions, int stream_count);
bool measure_contest(int teams, int submissions, bool ioi);
bool measure_editor(int fewer_tests);
bool measure_exam(int student_count);

}  // namespace grader::testing
