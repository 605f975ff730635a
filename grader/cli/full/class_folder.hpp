#pragma once

#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "model/program.hpp"

namespace grader {

struct ClassWork {
  struct Solution {
    std::string student;
    Program program;
  };

  struct Skipped {
    std::string path;  ///< Within the class's folder.
    std::string reason;
    bool stray = true;  ///< False for a student's work that cannot be graded.
  };

  std::vector<Solution> solutions;
  std::vector<Skipped> skipped;
};

/// Takes each file, subfolder or zip in the folder or zip `path` as one student's solution. Zips
/// are unpacked under `scratch`. `language`, unless empty, is for the files whose extension it has.
ClassWork read_class_folder(const Config& config, const fs::path& path, const std::string& language,
                            const fs::path& scratch);

}  // namespace grader
