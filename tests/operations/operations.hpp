#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/grader.hpp"

namespace grader::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The values of `key`, with strings unquoted.
std::vector<std::string> column(const std::vector<nlohmann::json>& objects, const std::string& key);

/// The live processes that this test started, however indirectly, orphans included.
std::vector<pid_t> descendants();
pid_t parent_of(pid_t process);

/// Waits until a run of held.py, other than `except`, is ready for release().
pid_t await_held(pid_t except = 0);
void release(pid_t held);

/// Expects exit code `status`, and `words` on standard error.
void expect_refusal(const Finished& finished, const std::string& words, int status = 2);

/// The real binary with one tiny problem, "double", and three solutions to it.
class Operations : public ::testing::Test {
 protected:
  Operations();

  void install_problem(const std::string& id = "double") const;

  /// `submit --no-wait`; returns the id.
  int queue(const fs::path& file, const std::string& user = "ada",
            const std::string& problem = "double") const;

  nlohmann::json report(int id) const;
  std::vector<nlohmann::json> listed(const Arguments& filters = {}) const;

  /// Waits until every submission is done, and returns their verdicts.
  std::vector<std::string> await_verdicts() const;

  /// No submission has an earlier result.
  void expect_each_graded_once() const;

  Grader grader;
  const fs::path right = grader.write("right.py", "print(2 * int(input()))\n");
  const fs::path wrong = grader.write("wrong.py", "print(3 * int(input()))\n");
  const fs::path held = source_path("tests/operations/fixtures/held.py");
};

}  // namespace grader::testing
