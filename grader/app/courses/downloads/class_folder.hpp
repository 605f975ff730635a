#pragma once

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "lms/download.hpp"
#include "lms/entry_name.hpp"
#include "lms/problem_files.hpp"

namespace grader::app {

struct ClassFolder {
  fs::path path;              ///< A folder or a zip.
  std::string language;       ///< If set, the language of the files that have its extension.
  std::string encoding;       ///< If set, the encoding of the names that are not in UTF-8.
  bool all_attempts = false;  ///< Otherwise only the latest for each problem is read.
  lms::LoginTest is_login;    ///< Tells whether a login is a student's, where that is known.
};

/// Each student's programs for the wanted `problems`, the latest first, from a learning platform's
/// download or a folder with a file, subfolder or zip for each student. `languages` are those that
/// are allowed, or empty for all.
lms::ClassWork read_class_folder(const Caller& caller, const ClassFolder& folder,
                                 const std::vector<lms::ProblemName>& problems,
                                 const std::vector<std::string>& languages = {});

/// Each student's sources as one program, to be compared. They need no problem and no toolchain.
lms::ClassWork read_class_sources(const Caller& caller, const fs::path& path);

}  // namespace grader::app
