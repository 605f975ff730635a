#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/fields.hpp"

// Every string in this file is harmless() text.
namespace grader {

/// A small change to a right solution that still passes every test.
struct Mutant {
  std::string file;
  int line = 0;
  std::string code;
  std::string change;   ///< The line as changed. Empty if its statement is removed.
  std::string mistake;  ///< "a wrong comparison"
  std::optional<std::string>
      input;  ///< The start of a valid input that it fails, if one was found.
  std::vector<std::string> arguments;  ///< The generator's, for that input.
};
GRADER_FIELDS(Mutant, file, line, code, change, mistake, input, arguments);

struct Mutants {
  std::string solution;
  int caught = 0;
  int unchecked = 0;              ///< The time was up before they had run on every test.
  int fresh_inputs = 0;           ///< On which the survivors were tried.
  std::vector<Mutant> survivors;  ///< Those with an input first.
};
GRADER_FIELDS(Mutants, solution, caught, unchecked, fresh_inputs, survivors);

}  // namespace grader
