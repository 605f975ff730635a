#pragma once

#include <string>

#include "model/test_set.hpp"

namespace grader {

/// Of the tests' names, groups and content.
std::string digest_of(const TestSet& set);

/// Writes or reads the manifest.json that lists a set's tests.
void write_manifest(const TestSet& set);
TestSet read_manifest(const fs::path& folder);

}  // namespace grader
