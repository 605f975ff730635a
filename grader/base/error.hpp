#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/core.h>

namespace grader {

/// A mistake in what the user gave us: exit code 2, or HTTP 422. Any other exception is the
/// grader's own fault. A solution's failure is never an exception.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// The problem, submission or user that was named does not exist: HTTP 404.
class NotFound : public InputError {
  using InputError::InputError;
};

/// The input is past a stated size: HTTP 413.
class TooLarge : public InputError {
  using InputError::InputError;
};

/// A fault of the grader or its machine, which may pass if the work is tried again.
class JudgeError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit JudgeError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// A fault of one problem, such as a checker that crashes. Trying again cannot help.
class ProblemError : public JudgeError {
  using JudgeError::JudgeError;
};

/// Other programs slow the machine too much for a time limit to be judged. The job should wait.
class MachineBusy : public JudgeError {
  using JudgeError::JudgeError;
};

/// Throws std::system_error for the current errno: "MESSAGE: No space left on device".
template <typename... Args>
[[noreturn]] void throw_errno(fmt::format_string<Args...> message, Args&&... args) {
  const int code = errno;
  throw std::system_error(code, std::generic_category(),
                          fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace grader
