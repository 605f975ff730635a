#pragma once

#include <memory>
#include <string>

#include "cli/command.hpp"
#include "contest/course.hpp"

namespace grader {

struct GradesOptions {
  std::string path;
  std::string section;
  bool csv = false;
};

/// It also says if any grade may yet change.
Gradebook noted_gradebook(Context& context, const GradesOptions& options);

/// `grades` as far as it only prints the gradebook.
Command plain_grades_command(const std::shared_ptr<GradesOptions>& options);

}  // namespace grader
