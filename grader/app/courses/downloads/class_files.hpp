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
  std::string name;  ///< Names a program of several files, in a plain folder.
  Kind kind = Kind::loose;
  std::string attempt;  ///< As the platform writes it.
  std::string time;
  bool late = false;
  std::string zip;                ///< The name of the student's zip, if the files came in one.
  std::vector<SourceFile> files;  ///< In a Canvas download, they are in the order of their upload.
};

struct StudentFiles {
  lms::Identity sender;
  std::string platform;  ///< Empty in a plain folder.
  std::string path;      ///< Their first file or folder in the download.
  std::vector<FileBatch> batches;
  std::vector<lms::Skipped> refused;  ///< What could not be read.
};

struct ClassFiles {
  std::vector<StudentFiles> students;
  std::vector<lms::Skipped> skipped;
  std::vector<std::string> notes;
};

/// Finds each student's source files. A lone folder is taken to hold the whole class, unless
/// something in it is named after one of `problems`. `other_files` are the names, in lower case, of
/// what belongs to a solution besides its sources.
ClassFiles read_class_files(const Caller& caller, const ClassFolder& folder,
                            const std::vector<lms::ProblemName>& problems,
                            const std::set<std::string>& other_files);

}  // namespace grader::app
