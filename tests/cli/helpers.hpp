#pragma once

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "support/grader.hpp"

namespace grader::testing {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

inline fs::path reference(const std::string& name) {
  return source_path("reference") / name;
}

inline void edit(const fs::path& file, const std::string& from, const std::string& to) {
  const std::string before = read_file(file);
  ASSERT_THAT(before, HasSubstr(from));
  write_file(file, replaced(before, from, to));
}

/// A grader with the skeleton problem, "sums".
class OwnProblem : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(grader.run({"new", "sums"}).status, 0); }

  json submit_right() const { return grader.submit("sums", folder / "solutions/accepted/sum.py"); }
  bool is_stale(const std::string& id) const {
    return grader.run({"report", id, "--json"}).json()["stale"];
  }

  Grader grader;
  fs::path folder = grader.data() / "problems/sums";
};

}  // namespace grader::testing
