#pragma once

#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace grader::web {

/// A request's body. All but small ones wait in a nameless file, so that many at once, or a large
/// upload, cost the daemon no memory of its own.
class Spool {
 public:
  explicit Spool(fs::path folder) : folder_(std::move(folder)) {}
  Spool(const Spool&) = delete;
  ~Spool();

  Bytes size() const { return size_; }
  /// Whether the body would be in a file with `more` bytes. If so, any call may block, and so may
  /// the destructor.
  bool needs_disk(Bytes more) const;
  void append(std::string_view bytes);

  /// All that was appended. Call it once, at the end.
  std::string_view finish();

 private:
  fs::path folder_;
  std::string memory_;
  Fd file_;
  Bytes size_ = 0;
  void* mapping_ = nullptr;
};

}  // namespace grader::web
