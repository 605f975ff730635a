#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace grader {

struct Comment {
  std::int64_t id = 0;
  std::string author;
  std::string text;
  std::optional<int> line;  ///< Missing for a comment on the whole submission.
  std::string file;
  std::string quote;  ///< That line of the source.

  bool operator==(const Comment&) const = default;
};

/// What a course's staff have added to a submission.
struct Marking {
  bool released = false;  ///< The student sees none of this until it is released.
  std::vector<Comment> comments;
  std::optional<double> points;  ///< Given by hand for the problem, in place of what was earned.
  std::string reason;

  bool operator==(const Marking&) const = default;
};

}  // namespace grader
