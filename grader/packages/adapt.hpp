#pragma once

#include "catalog/config.hpp"
#include "packages/package.hpp"

namespace grader {

/// Fits a package to this judge: gives each program a language, each test and group a name of its
/// own, and the scores a total of 100. What cannot be used is left out with a note, unless
/// verdicts depend on it; then it throws InputError.
void adapt_package(const Config& config, Package& package);

}  // namespace grader
