// Runs each target on its fixtures, without a fuzzer, so that none falls out of step with its
// parser.
#include <gtest/gtest.h>

#include "fuzz.hpp"
#include "support/process.hpp"

namespace grader::fuzzing {
namespace {

TEST(FuzzSeeds, EachTargetHasOneThatIsAcceptedAndNoneThatFindsAFault) {
  const fs::path fixtures = testing::source_path("tests/fuzz/fixtures");
  EXPECT_EQ(std::distance(fs::directory_iterator(fixtures), {}), std::ssize(targets));
  for (const Target& target : targets) {
    int accepted = 0;
    std::string refusal;
    for (const fs::path& seed : files_under(fixtures / target.name)) {
      SCOPED_TRACE(target.name / seed);
      try {
        target.try_input(read_file(fixtures / target.name / seed));
        ++accepted;
      } catch (const InputError& error) {
        refusal = error.what();
      }
    }
    EXPECT_GT(accepted, 0) << target.name << ": " << refusal;
  }
}

}  // namespace
}  // namespace grader::fuzzing
