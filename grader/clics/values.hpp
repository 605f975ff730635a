#pragma once

// CLICS is the ICPC's set of formats for contests: an API, its event feed, and a package.

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "contest/contest.hpp"

namespace grader::clics {

using Json = nlohmann::json;

/// "4:05:09.250"
std::string format_reltime(ContestTime time);

/// The fraction may be missing. Nothing for any other text.
std::optional<ContestTime> parse_reltime(std::string_view text);

bool is_id(std::string_view text);

/// Returns the problem's own id if CLICS allows that, and else its label.
std::string id_of(const ContestProblem& problem);

}  // namespace grader::clics
