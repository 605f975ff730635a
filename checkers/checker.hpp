#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/marks.hpp"

namespace checkers {

/// Bytes that arrive a piece at a time, so that a checker's memory does not grow with them.
class Stream {
 public:
  virtual ~Stream() = default;
  /// The next piece, valid until the next call. Empty at the end.
  virtual std::string_view next() = 0;
};

/// Streams a regular or in-memory file from its start, or a pipe. `descriptor` stays the caller's.
std::unique_ptr<Stream> stream_file(int descriptor);
std::unique_ptr<Stream> stream_bytes(std::string_view bytes);

struct Task {
  Stream& input;
  Stream& output;
  Stream* answer = nullptr;  ///< Set if the checker needs_answer.
  std::vector<std::string> flags;
};

/// Where the output and the answer first differ in a way that counts, as offsets in each.
struct Mismatch {
  std::int64_t output = 0;
  std::int64_t answer = 0;
};

struct Result {
  bool accepted = false;
  std::string message;  ///< Printable ASCII: where, what, and what was expected.
  Marks marks;
  std::optional<Mismatch> mismatch = std::nullopt;  ///< From a checker that needs_answer.
};

/// The input, the answer or the flags are out of form. The output is not to blame.
class BadTask : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Checker {
  std::string_view name;
  int version = 1;  ///< Raised when a verdict may change, which marks earlier results stale.
  bool needs_answer = false;
  Result (*check)(const Task& task) = nullptr;
  /// Throws BadTask unless the checker takes these flags.
  void (*check_flags)(const std::vector<std::string>& flags) = nullptr;
};

/// Returns the built-in checkers, ordered by name.
const std::vector<Checker>& all_checkers();

/// Returns null if there is no checker of that name.
const Checker* find_checker(std::string_view name);

}  // namespace checkers
