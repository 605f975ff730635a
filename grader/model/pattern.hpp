#pragma once

#include <optional>
#include <string>

#include <regex.h>

namespace grader {

/// A POSIX extended regular expression in which ^, $ and . heed line ends.
class Pattern {
 public:
  /// Throws InputError.
  explicit Pattern(const std::string& expression);
  Pattern(const Pattern&) = delete;
  ~Pattern() { ::regfree(&compiled_); }

  /// The last match. If the expression ends in `)$`, only what its last group matched.
  std::optional<std::string> last_in(const std::string& text) const;

 private:
  regex_t compiled_{};
  bool shows_group_;
};

}  // namespace grader
