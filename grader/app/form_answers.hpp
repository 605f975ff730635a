#pragma once

// Keeps the answer to a form, so that the same form sent again gets the same answer. Whoever knows
// its secret may read it.

#include <optional>
#include <string>
#include <string_view>

#include "app/caller.hpp"

namespace grader::app {

/// Only warns if it cannot be stored, since the answer must still go out.
void keep_form_answer(const Caller& caller, std::string_view secret, std::string_view answer);

std::optional<std::string> form_answer_of(const Caller& caller, std::string_view secret);

}  // namespace grader::app
