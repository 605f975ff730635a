#pragma once

#include <map>

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/grader.hpp"

namespace grader::testing {

/// A problem with one test, which is also its sample.
struct Task {
  std::string input = "go\n";
  std::string answer = "right\n";
  std::string time_limit = "10 s";
  std::string memory_limit = "256 MiB";
  std::string checker = "tokens";
};

/// Hands files to the real binary, for a problem called "task".
class Student : public Grader {
 public:
  explicit Student(const Task& task = {}) { set(task); }

  void set(const Task& task) const;
  void configure(std::string_view yaml) const { write("config.yaml", yaml); }

  /// The report of `grader submit`.
  nlohmann::json hand_in(const fs::path& name, std::string_view source,
                         const Arguments& more = {}) const;
  nlohmann::json hand_in_folder(const std::map<std::string, std::string>& files,
                                const Arguments& more = {}) const;
};

/// "AC", or the verdict with all that explains it: "RTE: exit code 3".
std::string told(const nlohmann::json& report);

/// A C program with `body` as its main, which then prints "right".
std::string c_doing(std::string_view body, std::string_view above = "");

/// False if the language's toolchain is missing, unless this is CI, where nothing may be skipped.
bool should_test(const std::string& language);

}  // namespace grader::testing
