#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "model/mutants.hpp"
#include "report/render.hpp"

namespace grader {

/// "The tests catch 31 of 35 small changes to sum.cpp." and what follows from that.
std::string mutants_summary(const Mutants& mutants);
nlohmann::json mutants_json(const Mutants& mutants);
std::string mutants_text(const Mutants& mutants, const TextStyle& style);

}  // namespace grader
