#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/caller.hpp"
#include "app/courses/downloads/class_folder.hpp"
#include "app/courses/downloads/intake.hpp"
#include "lms/download.hpp"

namespace grader::app {

struct ClassHandin {
  ClassFolder folder;
  std::string problem;  ///< Empty for all of the assignment's.
  DownloadSettings settings;
};

/// For the operator: hands in a class's work as practice. A new name makes a user.
lms::DownloadReport submit_class_for_practice(const Caller& caller, const ClassHandin& handin);

/// For a course's staff: hands in a class's work for an assignment. See place_download().
lms::DownloadReport submit_class_to(const Caller& caller, EventId event, const ClassHandin& handin);

/// The same for the bytes of a zip, in place of `handin.folder.path`.
lms::DownloadReport submit_upload_to(const Caller& caller, EventId event, ClassHandin handin,
                                     std::string_view zip);

}  // namespace grader::app
