#pragma once

// What Judge0 calls a submission is a run on one input.

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/submissions/runs.hpp"
#include "web/call.hpp"

namespace grader::web::judge0 {

inline double in_seconds(Duration time) {
  return std::chrono::duration<double>(time).count();
}

struct Reading {
  app::RunApplication run;  ///< Valid only if there are no mistakes.
  std::map<std::string, std::vector<std::string>> mistakes;  ///< By field.
};

/// `languages` are the available ones.
Reading read_submission(const app::Caller& caller, const std::map<int, const Language*>& languages,
                        const Json& body, bool base64);

/// What is kept with a run, for the fields that give back what was sent.
struct KeptRequest {
  int language_id = 0;
  std::string language_name;
  std::string source;
  std::optional<std::string> input;
  std::optional<std::string> expected_output;
  std::optional<std::string> arguments;
  Limits limits;
  bool errors_in_output = false;
};
GRADER_FIELDS(KeptRequest, language_id, language_name, source, input, expected_output, arguments,
              limits, errors_in_output);

}  // namespace grader::web::judge0
