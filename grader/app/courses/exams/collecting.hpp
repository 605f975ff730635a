#pragma once

#include <thread>

#include "app/caller.hpp"

namespace grader::app {

/// Hands in the draft that each student had last saved when their time ended, as of that moment.
/// It goes by what is stored, so it catches up after any stop. A draft is left out if it is empty,
/// is their last submission again, has no try left, or would be refused.
void collect_drafts(Backend& backend);

/// Calls collect_drafts() every second.
std::jthread keep_collecting_drafts(Service& service);

}  // namespace grader::app
