#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a framework's driver tells of its run. docs/extending.md gives the format.
namespace grader {

struct FoundTest {
  std::string id;                 ///< The driver's own name for it.
  std::vector<std::string> name;  ///< Its file, any classes or suites, and last the test.
  std::string file;
  std::string source;
  std::size_t line = 0;  ///< Where its source starts, if the driver does not give that.
  double points = 1;
  bool hidden = false;  ///< By the framework's own marks.
};

struct TestEnd {
  enum class Status { passed, failed, error, skipped };

  Status status = Status::error;
  std::string message;
  double credit = 0;
  double seconds = 0;
  std::string output;
  std::string errors;
  std::string proof;  ///< What the plan gave for this test, and a driver tells only if it passed.
  std::vector<std::string> needs;  ///< What the main solution needed, to be allowed to others.
};

struct DriverEvents {
  bool ready = false;  ///< The framework has started, and none of the solution had run by then.
  bool done = false;
  std::vector<FoundTest> found;
  std::optional<std::string> started;           ///< The last test to start.
  std::map<std::string, TestEnd> ended;         ///< By id.
  std::map<std::string, std::string> unusable;  ///< Why a file's tests could not be loaded.
  std::string broken;                           ///< How the solution kept the driver from going on.
};

/// Reads the lines that start with `token`, up to the first that is malformed.
DriverEvents read_driver_events(std::string_view text, const std::string& token);

}  // namespace grader
