#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "model/program.hpp"
#include "model/report.hpp"

// The public view of the model, for scripts. Keys may be added, but never renamed or removed.
// Reading back what was written gives an equal value, but for the rounding of scores. from_json
// throws nlohmann::json::exception or InputError on any other shape.

namespace checkers {

void to_json(nlohmann::json& json, const Marks& marks);
void from_json(const nlohmann::json& json, Marks& marks);

}  // namespace checkers

namespace grader {

void to_json(nlohmann::json& json, Verdict verdict);
void to_json(nlohmann::json& json, const Excerpt& excerpt);
void to_json(nlohmann::json& json, const Difference& difference);
void to_json(nlohmann::json& json, const Evidence& evidence);
void to_json(nlohmann::json& json, const TestResult& test);
void to_json(nlohmann::json& json, const SubtaskScore& subtask);
void to_json(nlohmann::json& json, const Grading& grading);
void to_json(nlohmann::json& json, const Counterexample& counterexample);
void to_json(nlohmann::json& json, const Cause& cause);
void to_json(nlohmann::json& json, const PastResult& result);
void to_json(nlohmann::json& json, const Comment& comment);
void to_json(nlohmann::json& json, const Marking& marking);
void to_json(nlohmann::json& json, const Progress& progress);
void to_json(nlohmann::json& json, const Report& report);
void to_json(nlohmann::json& json, const SourceFile& file);
void to_json(nlohmann::json& json, const Program& program);

void from_json(const nlohmann::json& json, Verdict& verdict);
void from_json(const nlohmann::json& json, Excerpt& excerpt);
void from_json(const nlohmann::json& json, Difference& difference);
void from_json(const nlohmann::json& json, Evidence& evidence);
void from_json(const nlohmann::json& json, TestResult& test);
void from_json(const nlohmann::json& json, SubtaskScore& subtask);
void from_json(const nlohmann::json& json, Grading& grading);
void from_json(const nlohmann::json& json, Counterexample& counterexample);
void from_json(const nlohmann::json& json, Cause& cause);
void from_json(const nlohmann::json& json, PastResult& result);
void from_json(const nlohmann::json& json, Comment& comment);
void from_json(const nlohmann::json& json, Marking& marking);
void from_json(const nlohmann::json& json, Progress& progress);
void from_json(const nlohmann::json& json, Report& report);

/// A report's top-level values alone, for lists.
nlohmann::json summary_json(const Report& report);

/// A whole number as an integer, so that a score prints as 10 and not as 10.0.
nlohmann::json json_number(double value);

/// A score, or points out of `most`, to six decimals: see rounded_points().
nlohmann::json json_score(double score);
nlohmann::json json_points(double points, double most = 0);

/// Returns the duration in milliseconds, as a json_number().
nlohmann::json json_ms(Duration duration);

/// "queued", "running", "done".
std::string_view name_of(Status status);

/// One line with no line end. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const nlohmann::json& json);

}  // namespace grader
