#pragma once

#include <cstdint>
#include <optional>

#include "sandbox/sandbox.hpp"

namespace grader::sandbox {

/// Loads the allow-list for this process and all that it starts, and returns the descriptor on
/// which the filter's questions arrive.
///
/// A launcher needs a few calls that programs must not have, and a second filter for each run would
/// be slow. So those calls are allowed when their fifth argument, which they ignore, is `pass`: a
/// random number that no program can read, as exec clears memory and registers.
Fd load_allow_list(Role role, bool in_namespaces, std::uint64_t pass);

/// A system call that waits for the supervisor's word.
struct Question {
  std::uint64_t id = 0;
  bool starts_thread = false;  ///< Otherwise it sends a signal to `target`.
  int target = 0;
};

/// Takes the next question from the filter. Returns nothing if its call was interrupted meanwhile.
std::optional<Question> next_question(const Fd& listener);
void answer(const Fd& listener, const Question& question, bool allowed);

}  // namespace grader::sandbox
