#pragma once

#include <map>
#include <string>

#include "catalog/config.hpp"

namespace grader::app {

/// Counts what is really taken out of the zips in one download. Each student has a limit of their
/// own, so that one cannot use up the class's.
class UnzipBudget {
 public:
  /// Counts a file or folder, or throws TooLarge if it would take the student past their limit.
  void take(const std::string& student, Bytes size);

  /// Throws TooLarge if the class as a whole is past its limit.
  void check_class() const;

 private:
  ArchiveLimits by_class_;
  std::map<std::string, ArchiveLimits> by_student_;
};

}  // namespace grader::app
