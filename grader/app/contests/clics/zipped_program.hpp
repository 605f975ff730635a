#pragma once

// The CLICS API sends a solution's files as a zip.

#include <string>
#include <string_view>

#include "app/caller.hpp"
#include "model/problem.hpp"
#include "model/program.hpp"

namespace grader::app {

/// Throws InputError if the bytes are no zip, or what it holds cannot be graded.
Program unzip_program(const Caller& caller, const Problem& problem, std::string_view zip,
                      const std::string& language);

/// Makes the program start with that file or, in Java and Kotlin, that class. An empty name changes
/// nothing, and nor does any name in a language such as C++. Throws InputError.
void set_entry_point(const Config& config, Program& program, const std::string& entry_point);

std::string zip_program(const Caller& caller, const Program& program);

}  // namespace grader::app
