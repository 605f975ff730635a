#pragma once

#include <string>

#include "base/error.hpp"

namespace grader::testing {

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

}  // namespace grader::testing
