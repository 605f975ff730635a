#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

struct TextStyle {
  bool colour = false;
  int width = 100;
  bool every_test = false;  ///< Add a line for each test.
};

/// The verdict, score by subtask, slowest test, peak memory and first failure, on one screen.
std::string report_text(const Report& report, const TextStyle& style);

/// The smallest failing input and the diagnosis, which are printed after report_text() when they
/// arrive.
std::string explanations_text(const Report& report, const TextStyle& style);

/// The lines under "Diagnosis". Empty if there is no cause.
std::string diagnosis_text(const std::vector<Cause>& diagnosis, const TextStyle& style);

/// A cause's line of source, if it has one, and the change that repairs it. Indented.
std::string cause_lines_text(const Cause& cause, const TextStyle& style);

/// The expected output beside the printed one, with their first difference marked. Indented.
std::string difference_text(const Difference& difference, const TextStyle& style);

/// A failed run's message, with its input, output and picture. Indented.
std::string failure_text(const std::string& message, const std::optional<Evidence>& evidence,
                         const TextStyle& style);

/// A checker's picture and its captions, without what its `message` has said already.
std::string marks_text(const checkers::Marks& marks, const std::string& message,
                       const TextStyle& style);

/// One page that needs no other file.
std::string report_page(const Report& report, const Program& source);

}  // namespace grader
