#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "model/language.hpp"
#include "model/program.hpp"

namespace grader::lms {

struct ProblemName {
  std::string id;
  std::string title;
  bool wanted = true;  ///< False for one that students may have added, but that is not graded now.
  bool is_assigned = true;  ///< If not, a file may have its name only by chance.
};

struct ProblemFiles {
  std::string problem;  ///< Empty if nothing tells.
  std::vector<SourceFile> files;
};

/// The problem whose id or title is in the file's name, or else in its folder's. Null if none is.
const ProblemName* problem_of(const fs::path& file, const std::vector<ProblemName>& problems);

/// Sorts one student's files into programs. A file goes to problem_of() it, and takes along the
/// files that it imports. If just one problem is wanted, that one gets the rest as well. Throws
/// TooLarge if very many programs would each take along very much.
std::vector<ProblemFiles> sort_by_problem(const std::vector<SourceFile>& files,
                                          const std::vector<ProblemName>& problems,
                                          const std::vector<Language>& languages);

}  // namespace grader::lms
