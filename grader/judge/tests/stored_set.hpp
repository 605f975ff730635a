#pragma once

#include <cstdint>
#include <string>

#include "catalog/config.hpp"
#include "model/problem.hpp"
#include "model/test_set.hpp"

// Stored tests are read where they lie, in the problem's folder. The data folder remembers their
// digest for as long as the files' stamps stay the same, and has a copy only of the files that
// need conversion.
namespace grader {

/// The problem's stored tests, with the digest of their content. Throws JudgeError if they have
/// changed since the problem was loaded and the digest has to be computed.
TestSet open_stored_set(const Config& config, const Problem& problem);

/// Like open_stored_set(), but reads every test again. The seed is only recorded.
TestSet read_stored_set_again(const Config& config, const Problem& problem, std::uint64_t seed);

/// The digest of open_stored_set(). If it is remembered, no test is read.
std::string stored_digest(const Config& config, const Problem& problem);

/// Where the converted copies lie, under sets_folder().
fs::path converted_folder(const fs::path& sets, const std::string& stamp);

/// Throws JudgeError if the files of `set`, of any kind, have been touched since it was opened.
/// Call it after using them: what came of that belongs to neither version, and the work can be done
/// again.
void require_unchanged(const Problem& problem, const TestSet& set);

}  // namespace grader
