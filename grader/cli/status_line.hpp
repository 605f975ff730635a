#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "model/report.hpp"

namespace grader {

/// One line of live progress on standard error, if that is a terminal. For one thread at a time.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  ~StatusLine() { clear(); }

  bool visible() const { return width_ > 0; }

  /// With a `total`, a bar follows the label.
  void show(std::string_view label, int done = 0, int total = 0);
  void show(const Progress& step);
  /// Call it before printing anything else.
  void clear();

 private:
  int width_ = 0;
  std::string label_;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace grader
