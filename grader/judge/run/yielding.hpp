#pragma once

#include <exception>
#include <functional>
#include <string>
#include <utility>

#include "base/clock.hpp"
#include "model/run.hpp"

// A long job gives its worker up between two tests, and goes on later, on any machine.
namespace grader {

struct Yielding {
  std::function<bool()> is_asked;  ///< Whether another job should have the worker. May be empty.
  std::string progress;            ///< From the Yielded that ended the last attempt, if one did.
};

/// Ends an attempt that has made way.
class Yielded : public std::exception {
 public:
  explicit Yielded(std::string packed) : progress(std::move(packed)) {}
  const char* what() const noexcept override { return "the job has made way for another"; }

  std::string progress;  ///< In a type of the job's own.
};

/// The time during which a job does not yield even if others wait, so that a quick solution is
/// graded in one go.
class TimeSlice {
 public:
  TimeSlice(const Clock& clock, const Limits& limits, const Yielding& yielding)
      : clock_(clock), end_(clock.ticks() + limits.wall_time / 3), yielding_(yielding) {}

  bool should_yield() const {
    return yielding_.is_asked && clock_.ticks() >= end_ && yielding_.is_asked();
  }

 private:
  const Clock& clock_;
  Duration end_;
  const Yielding& yielding_;
};

}  // namespace grader
