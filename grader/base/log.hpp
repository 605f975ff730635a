#pragma once

#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace grader {

/// Turns on log_info(). Long-running commands do; the others show warnings alone.
void enable_info_log();

/// Writes one harmless line to standard error, whatever `message` holds.
void write_log(bool warning, std::string_view message);

template <typename... Args>
void log_info(fmt::format_string<Args...> message, Args&&... args) {
  write_log(false, fmt::format(message, std::forward<Args>(args)...));
}

template <typename... Args>
void log_warning(fmt::format_string<Args...> message, Args&&... args) {
  write_log(true, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace grader
