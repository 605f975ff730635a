#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "app/caller.hpp"
#include "contest/contest.hpp"

namespace grader::app {

/// For the jury: how many of the contest's results came from other tests or limits than their
/// problem has now, by the problem's label.
std::map<std::string, std::size_t> stale_results(const Caller& caller, const Participation& part);

}  // namespace grader::app
