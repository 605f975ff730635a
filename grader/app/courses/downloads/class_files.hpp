#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/courses/downloads/class_folder.hpp"
#include "lms/download.hpp"
#include "lms/problem_files.hpp"

namespace grader::app {

/// Source files that a student handed in together: an attempt, a zip, or a text box.
struct FileBatch {
  /// In rising order of precedence.
  enum class Kind { typed, zipped, loose };

  std::string path;  ///< Within the download.
  std::string name;  ///< For a program of several files, in a plain folder.
  Kind kind = Kind::loose;
  std::string attempt;  ///< As the platform writes it.
  std::string time;
  bool late = false;
  std::string zip;                ///< The student's name for it.
  std::vector<SourceFile> files;  ///< From Canvas, in the order of their upload.
};

struct StudentFiles {
  lms::Identity sender;
  std::string platform;  ///< Empty in a plain folder.
  std::string path;      ///< Of their first entry.
  std::vector<FileBatch> batches;
  std::vector<lms::Skipped> refused;  ///< What could not be read.
};

struct ClassFiles {
  std::vector<StudentFiles> students;
  std::vector<lms::Skipped> skipped;
  std::vector<std::string> notes;
};

/// Finds each student's source files. A file or folder named after one of `problems` is no class.
/// `other_files` are the names, in lower case, of what belongs to a solution besides its sources.
ClassFiles read_class_files(const Caller& caller, const ClassFolder& folder,
                            const std::vector<lms::ProblemName>& problems,
                            const std::set<std::string>& other_files);

}  // namespace grader::app
