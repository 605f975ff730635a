#include "base/json_size.hpp"

#include <gtest/gtest.h>

namespace grader {
namespace {

TEST(JsonSize, CountsValuesAndDepthButNothingInStrings) {
  const JsonSize size = json_size(R"({"a": [1, {"b": "[[,\"[,"}], "c\\": [2]})");
  EXPECT_EQ(size.values, 7);
  EXPECT_EQ(size.depth, 3);
  EXPECT_EQ(json_size("]]][[").depth, 2);
}

}  // namespace
}  // namespace grader
