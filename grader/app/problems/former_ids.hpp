#pragma once

// What belonged to a removed problem is kept under a former id, such as "sums~1".

#include <optional>
#include <string>

#include "app/caller.hpp"

namespace grader::app {

fs::path removed_folder(const Config& config);

std::string unused_former_id(const Caller& caller, const std::string& id);

/// Moves the records of a problem's generated and added tests to its former id. They lie outside
/// its folder, where a new problem of the id would find them.
void set_tests_aside(const Config& config, const std::string& id, const std::string& former);

/// Sets aside what is left of a problem whose folder was deleted, so that a new one with its id
/// inherits nothing. Returns a note if there were submissions.
std::optional<std::string> disown_earlier_problem(const Caller& caller, const std::string& id);

}  // namespace grader::app
