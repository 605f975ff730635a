#pragma once

// Problems that are in this judge's own form already.

#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "catalog/config.hpp"
#include "model/problem.hpp"

namespace grader {

/// Copies a folder that check_folder() has passed, with each link as what it points to.
void copy_own_folder(const fs::path& from, const fs::path& to);

/// Gives a top-level key this value, which is YAML, or removes it if the value is empty. The other
/// lines stay as they are.
void set_yaml_key(const fs::path& file, const std::string& key, const std::string& value);
/// Calls set_yaml_key() on `folder`/problem.yaml.
void set_problem_key(const fs::path& folder, const std::string& key, const std::string& value);

/// Reads a problem that someone has uploaded. Throws InputError, with no path of this machine in
/// it, if it has a mistake or uses a file outside its folder.
Problem load_uploaded_problem(const Config& config, const fs::path& folder);

/// Rewrites the stored tests that have CRLF line ends, a byte order mark or UTF-16.
void convert_stored_tests(const Problem& problem);

/// What differs between two versions of a problem, such as "the time limit (1 s to 2 s)".
std::vector<std::string> changes_between(const Problem& before, const Problem& after);

}  // namespace grader
